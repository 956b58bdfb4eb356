variable "host" {
  description = "The URL of the API server."
  type        = string
}
