variable "image" {
  type    = string
  default = "busybox:1.36"
}
