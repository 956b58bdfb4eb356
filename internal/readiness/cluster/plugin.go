package cluster

import (
	"fmt"
	"strings"

	"terraform-provider-k8s/internal/readiness/kube"
)

// credentialPlugin is the command of an exec plugin, which client-go runs. It is empty if there is none.
type credentialPlugin string

// silence describes a plugin that is still running.
func (p credentialPlugin) silence() string {
	return fmt.Sprintf("the credential plugin %q has not answered", p)
}

// failure returns nil unless err is the plugin's. client-go reports the exit code alone.
func (p credentialPlugin) failure(err error) *kube.Error {
	_, cause, ok := strings.Cut(err.Error(), "getting credentials: ")
	if !ok {
		return nil
	}
	cause, _, _ = strings.Cut(cause, "\n")
	return &kube.Error{
		Fault:   kube.Unauthorized,
		Message: fmt.Sprintf("the credential plugin %q failed: %s", p, cause),
		Hint:    "Run the plugin by hand, with the same arguments and environment, to see its output.",
	}
}
