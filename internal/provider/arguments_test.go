package provider

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

func TestOneObjectWithAndWithoutItsNamespaceMustAgree(t *testing.T) {
	const first = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {k: x}\n---\napiVersion: v1\nkind: ConfigMap\n"
	for second, refused := range map[string]bool{
		"metadata: {name: a, namespace: default}\ndata: {k: z}": true,
		"metadata: {name: a, namespace: default}\ndata: {k: x}": false,
		"metadata: {name: a, namespace: other}\ndata: {k: z}":   false,
	} {
		var diags diag.Diagnostics
		selectSpec[selectBlock](reader{t.Context(), &diags}, selectArguments{Manifest: types.StringValue(first + second)}, defaultTimeout)
		if diags.HasError() != refused {
			t.Errorf("%q: got %v", second, diags)
		}
	}
}
