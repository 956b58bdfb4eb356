apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: SubmissionError
      status: 'True'
      message: quota exceeded
    - type: MetricsError
      status: 'True'
