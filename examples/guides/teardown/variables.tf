variable "controller_chart" {
  description = "The chart of the controller that makes load balancers."
  type        = string
}
