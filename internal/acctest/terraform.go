package acctest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

const (
	providerSource = "terraform.local/readiness/k8s"
	progressFile   = "progress"
)

// buildProvider builds the provider once, and returns a CLI configuration file that points to it.
var buildProvider = sync.OnceValues(func() (string, error) {
	dir := filepath.Join(scratch, "provider")
	build := exec.Command("go", "build", "-o", dir+string(filepath.Separator), "terraform-provider-k8s")
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the provider: %w\n%s", err, out)
	}
	path := filepath.Join(scratch, "terraformrc")
	config := fmt.Sprintf("provider_installation {\n  dev_overrides {\n    %q = %q\n  }\n}\n", providerSource, dir)
	return path, os.WriteFile(path, []byte(config), 0o600)
})

// Terraform drives the real CLI against the provider's binary, for what terraform-plugin-testing
// cannot express: exact output, warnings, interrupts, and the state after a failure. It needs no
// "init", and destroys nothing when the test ends.
type Terraform struct {
	// Dir is the working directory.
	Dir string
	// Env holds further NAME=value entries for the commands that follow.
	Env []string

	t         testing.TB
	program   string
	cliConfig string
}

// NewTerraform returns a working directory with this configuration in it.
func NewTerraform(t testing.TB, config string) *Terraform {
	t.Helper()
	tf := &Terraform{Dir: t.TempDir(), t: t, program: requireEnv(t, "TF_ACC_TERRAFORM_PATH")}
	var err error
	tf.cliConfig, err = buildProvider()
	must(t, err)
	tf.SetConfig(config)
	return tf
}

// SetConfig replaces main.tf, and adds required_providers if the configuration has none.
func (tf *Terraform) SetConfig(config string) {
	tf.t.Helper()
	if !strings.Contains(config, "required_providers") {
		config += fmt.Sprintf("\nterraform {\n  required_providers {\n    k8s = { source = %q }\n  }\n}\n", providerSource)
	}
	tf.WriteFile("main.tf", config)
}

// WriteFile writes a file in the working directory.
func (tf *Terraform) WriteFile(name, content string) {
	tf.t.Helper()
	must(tf.t, os.WriteFile(filepath.Join(tf.Dir, name), []byte(content), 0o600))
}

// Run runs any command to its end.
func (tf *Terraform) Run(command string, args ...string) Result {
	tf.t.Helper()
	return tf.Start(command, args...).Wait()
}

// Plan exits with 0 for an empty plan, 1 for an error and 2 for changes.
func (tf *Terraform) Plan(args ...string) Result {
	tf.t.Helper()
	return tf.Run("plan", append([]string{"-detailed-exitcode"}, args...)...)
}

// Apply applies without asking.
func (tf *Terraform) Apply(args ...string) Result {
	tf.t.Helper()
	return tf.StartApply(args...).Wait()
}

// StartApply is [Terraform.Apply] in the background.
func (tf *Terraform) StartApply(args ...string) *Process {
	tf.t.Helper()
	tf.WriteFile(progressFile, "")
	return tf.Start("apply", append([]string{"-auto-approve"}, args...)...)
}

// Destroy destroys without asking.
func (tf *Terraform) Destroy(args ...string) Result {
	tf.t.Helper()
	return tf.Apply(append([]string{"-destroy"}, args...)...)
}

// Instance is a resource as it stands in the state file.
type Instance struct {
	// Status is "tainted" or empty.
	Status     string         `json:"status"`
	Attributes map[string]any `json:"attributes"`
	Private    []byte         `json:"private"`
}

// RawState returns the text of the state file, which is empty if there is none.
func (tf *Terraform) RawState() string {
	tf.t.Helper()
	return tf.readIfThere("terraform.tfstate")
}

// Progress returns what the gates of the latest apply have written to KUBE_PROGRESS_FILE.
func (tf *Terraform) Progress() string {
	tf.t.Helper()
	return tf.readIfThere(progressFile)
}

func (tf *Terraform) readIfThere(name string) string {
	tf.t.Helper()
	text, err := os.ReadFile(filepath.Join(tf.Dir, name))
	if !errors.Is(err, fs.ErrNotExist) {
		must(tf.t, err)
	}
	return string(text)
}

// State returns the first instance at an address of the root module, such as "k8s_wait_ready.app"
// or "data.k8s_status.app", or nil if the state has none.
func (tf *Terraform) State(address string) *Instance {
	tf.t.Helper()
	text := tf.RawState()
	if text == "" {
		return nil
	}
	var state struct {
		Resources []struct {
			Module, Mode, Type, Name string
			Instances                []Instance
		}
	}
	must(tf.t, json.Unmarshal([]byte(text), &state))
	for _, r := range state.Resources {
		found := strings.TrimPrefix(r.Mode+"."+r.Type+"."+r.Name, "managed.") == address
		if found && r.Module == "" && len(r.Instances) > 0 {
			return &r.Instances[0]
		}
	}
	return nil
}

// Quote returns text as an HCL string in which nothing is interpolated.
func Quote(text string) string {
	// HCL reads JSON's escapes, but for \b and \f, and a string always marshals.
	quoted, _ := json.Marshal(text)
	return strings.NewReplacer("${", "$${", "%{", "%%{").Replace(string(quoted))
}
