variable "operator_chart" {
  description = "The chart of the operator: its Deployment, Service and webhook configuration."
  type        = string
}
