# Kubeflow Notebooks: https://github.com/kubeflow/notebooks
#
# A Notebook's conditions are a copy of its pod's, and are False while it starts.
group: kubeflow.org
kinds: [Notebook]
source:
  repository: github.com/kubeflow/notebooks
  commit: 177b09865626
  function: components/notebook-controller/controllers/notebook_controller.go createNotebookStatus
workloads: owned
states:
  - state: suspended
    when: "'kubeflow-resource-stopped' in metadata.annotations"
    message: "'it is stopped'"
  - state: ready
    when: status.readyReplicas > 0
