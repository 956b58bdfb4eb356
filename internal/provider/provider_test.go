package provider

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"terraform-provider-k8s/internal/acctest"
)

func TestMain(m *testing.M) { acctest.Main(m) }

// factories serves the provider in the test's process, for terraform-plugin-testing.
var factories = map[string]func() (tfprotov6.ProviderServer, error){
	"k8s": func() (tfprotov6.ProviderServer, error) { return NewServer("test"), nil },
}

func providerSchema(t *testing.T) *tfprotov6.GetProviderSchemaResponse {
	t.Helper()
	resp, err := NewServer("test").GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
	if err != nil {
		t.Fatal(err)
	}
	return resp
}

func TestSchemasAreValidAndDescribed(t *testing.T) {
	resp := providerSchema(t)
	for _, d := range resp.Diagnostics {
		t.Errorf("%s: %s", d.Summary, d.Detail)
	}
	var check func(name string, block *tfprotov6.SchemaBlock)
	check = func(name string, block *tfprotov6.SchemaBlock) {
		if block.Description == "" {
			t.Errorf("%s has no description", name)
		}
		for _, a := range block.Attributes {
			if a.Description == "" {
				t.Errorf("%s.%s has no description", name, a.Name)
			}
		}
		for _, nested := range block.BlockTypes {
			check(name+"."+nested.TypeName, nested.Block)
		}
	}
	check("provider", resp.Provider.Block)
	for name, s := range resp.ResourceSchemas {
		check(name, s.Block)
	}
	check("data.k8s_status", resp.DataSourceSchemas["k8s_status"].Block)
	check("ephemeral.k8s_secret", resp.EphemeralResourceSchemas["k8s_secret"].Block)
	check("action.k8s_wait_ready", resp.ActionSchemas["k8s_wait_ready"].Schema.Block)
}
