// Command terraform-provider-k8s holds a terraform apply until things in Kubernetes are really ready.
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"terraform-provider-k8s/internal/provider"
)

// version is set by the release build.
var version = "dev"

func main() {
	debug := flag.Bool("debug", false, "run under a debugger, and print how Terraform can attach")
	flag.Parse()

	quietUnlessLogging()
	options := providerserver.ServeOpts{Address: "terraform.local/readiness/k8s", Debug: *debug}
	if err := providerserver.Serve(context.Background(), provider.New(version), options); err != nil {
		log.Fatal(err)
	}
}

// quietUnlessLogging turns the SDK's own log off if nobody has asked for a log. Otherwise it sends
// every trace line to Terraform to be dropped, which is a third of the cost of a gate.
func quietUnlessLogging() {
	asks := func(variable string) bool {
		return strings.HasPrefix(variable, "TF_LOG") && !strings.HasSuffix(variable, "=")
	}
	if !slices.ContainsFunc(os.Environ(), asks) {
		_ = os.Setenv("TF_LOG_SDK", "off") // it only saves time
	}
}
