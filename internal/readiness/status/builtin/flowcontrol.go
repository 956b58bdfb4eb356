package builtin

import "terraform-provider-k8s/internal/readiness/status"

// A FlowSchema is not ready while the priority level that it names does not exist.
func flowSchemaStatus(schema *status.Object) status.Result {
	if dangling := condition(schema, "Dangling"); isTrue(dangling) {
		return quote(status.Progressing, dangling, "it is dangling")
	}
	return status.Exists()
}
