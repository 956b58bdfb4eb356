// Command terraform-provider-k8s holds a terraform apply until things in Kubernetes are really ready.
package main

import (
	"flag"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"terraform-provider-k8s/internal/provider"
)

// version is set by the release build.
var version = "dev"

func main() {
	debug := flag.Bool("debug", false, "run under a debugger, and print how Terraform can attach")
	flag.Parse()

	quietUnlessLogging()
	var options []tf6server.ServeOpt
	if *debug {
		options = append(options, tf6server.WithManagedDebug())
	}
	server := func() tfprotov6.ProviderServer { return provider.NewServer(version) }
	if err := tf6server.Serve("terraform.local/readiness/k8s", server, options...); err != nil {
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
