# Stands for a cloud's cluster and node pool. Like theirs, its outputs are unknown until it is applied.

resource "terraform_data" "cluster" {
  input = { name = "prod", endpoint = "https://cluster.invalid", ca_certificate = "" }
}

resource "terraform_data" "node_pool" {
  input = terraform_data.cluster.output.name
}

output "name" {
  value = terraform_data.cluster.output.name
}

output "endpoint" {
  value = terraform_data.cluster.output.endpoint
}

output "ca_certificate" {
  value = terraform_data.cluster.output.ca_certificate
}

output "node_pool_id" {
  value = terraform_data.node_pool.id
}
