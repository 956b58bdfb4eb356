variable "release" {
  description = "Any value that changes with each rollout."
  type        = string
  default     = "1.0.0"
}
