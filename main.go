// Command terraform-provider-k8s holds a terraform apply until things in Kubernetes are really ready.
package main

import (
	"context"
	"flag"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"terraform-provider-k8s/internal/provider"
)

// version is set by the release build.
var version = "dev"

func main() {
	debug := flag.Bool("debug", false, "run under a debugger, and print how Terraform can attach")
	flag.Parse()

	options := providerserver.ServeOpts{Address: "terraform.local/readiness/k8s", Debug: *debug}
	if err := providerserver.Serve(context.Background(), provider.New(version), options); err != nil {
		log.Fatal(err)
	}
}
