// Package acctest is what acceptance tests stand on: a namespace of their own on the test
// cluster, workloads that misbehave on purpose, private control planes, and the Terraform CLI.
// Only tests import it.
//
// Acceptance tests are named TestAcc*, call t.Parallel themselves, and are run by "make test",
// which sets TF_ACC and supplies the cluster and the tools:
//
//	make test TESTARGS='-run TestAccName' PKGS=./internal/provider
//
// Every helper ends the test if it fails.
package acctest

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

// scratch holds the files that tests share. [Main] makes and removes it.
var scratch string

// Main is the body of TestMain for a package that uses this one. It clears every variable that
// could lead a test to a cluster it was not given.
func Main(m *testing.M) {
	code, err := runIsolated(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, "acctest:", err)
		os.Exit(1)
	}
	os.Exit(code)
}

func runIsolated(m *testing.M) (code int, err error) {
	for _, entry := range os.Environ() {
		for _, prefix := range []string{"KUBECONFIG=", "KUBE_", "KUBERNETES_", "HELM_", "TF_CLI_ARGS", "TF_VAR_", "TF_DATA_DIR="} {
			if !strings.HasPrefix(entry, prefix) {
				continue
			}
			name, _, _ := strings.Cut(entry, "=")
			if err := os.Unsetenv(name); err != nil {
				return 0, err
			}
		}
	}
	if scratch, err = os.MkdirTemp("", "k8s-acctest-"); err != nil {
		return 0, err
	}
	code = m.Run()
	return code, os.RemoveAll(scratch)
}

// Require skips the test unless TF_ACC is set. From there on, anything missing is an error.
func Require(t testing.TB) {
	t.Helper()
	if os.Getenv("TF_ACC") == "" {
		t.Skip(`This is an acceptance test: run it with "make test".`)
	}
	if scratch == "" {
		t.Fatal("The package's TestMain must call acctest.Main.")
	}
}

// Eventually calls check until it returns nil, and fails with its last error after the timeout.
func Eventually(t testing.TB, timeout time.Duration, check func() error) {
	t.Helper()
	deadline := time.Now().Add(timeout)
	for err := check(); err != nil; err = check() {
		if time.Now().After(deadline) {
			t.Fatalf("After %s: %v", timeout, err)
		}
		time.Sleep(500 * time.Millisecond)
	}
}

// After calls do in the background after the delay, to change the cluster while Terraform waits.
// A test that ends sooner cancels the call.
func After(t testing.TB, delay time.Duration, do func()) {
	done := make(chan struct{})
	t.Cleanup(func() { <-done })
	go func() {
		defer close(done)
		select {
		case <-time.After(delay):
			do()
		case <-t.Context().Done():
		}
	}()
}

func requireEnv(t testing.TB, name string) string {
	t.Helper()
	Require(t)
	value := os.Getenv(name)
	if value == "" {
		t.Fatalf(`TF_ACC is set but %s is not. "make test" sets both.`, name)
	}
	return value
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
