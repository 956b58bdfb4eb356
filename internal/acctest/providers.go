package acctest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// UseProviders lets the configuration use these of HashiCorp's providers, "helm" and "kubernetes",
// with no "init" and no registry.
func (tf *Terraform) UseProviders(names ...string) {
	tf.t.Helper()
	config, err := os.ReadFile(tf.cliConfig)
	must(tf.t, err)
	const opening = "dev_overrides {\n"
	overrides := opening
	for _, name := range names {
		cmd := exec.Command(requireEnv(tf.t, "K8S_TEST_CLUSTER_TOOL"), "provider", name)
		cmd.Stderr = os.Stderr
		program, err := cmd.Output()
		must(tf.t, err)
		overrides += fmt.Sprintf("    %q = %q\n", "hashicorp/"+name, filepath.Dir(strings.TrimSpace(string(program))))
	}
	tf.cliConfig = filepath.Join(tf.t.TempDir(), "terraformrc")
	must(tf.t, os.WriteFile(tf.cliConfig, []byte(strings.Replace(string(config), opening, overrides, 1)), 0o600))
}
