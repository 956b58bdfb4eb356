mock_provider "k8s" {
  mock_resource "k8s_wait_ready" {
    defaults = {
      ready   = true
      outputs = { ip = "192.0.2.1" }
    }
  }
}

run "the_address_comes_from_the_gate" {
  variables {
    release = "1.2.0"
  }

  assert {
    condition     = output.address == "http://192.0.2.1"
    error_message = "The address is not the Service's."
  }
}
