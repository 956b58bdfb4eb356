variable "health_url" {
  description = "Such as https://www.example.com/healthz."
  type        = string
}
