package localcluster

import (
	"context"
	"fmt"
	"net"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestAccClusterAuditsRequestsAndLeavesNothingBehind(t *testing.T) {
	if os.Getenv("TF_ACC") == "" {
		t.Skip("This test starts a cluster: set TF_ACC.")
	}
	c, err := Start(t.Context(), Options{ControlPlaneOnly: true, Audit: true})
	if err != nil {
		t.Fatal(err)
	}
	if err := c.run(t.Context(), c.kubectl, "get", "--raw", "/api/v1/namespaces/counted/pods"); err != nil {
		t.Error(err)
	}
	if n := strings.Count(read(t, c.AuditLog), "/namespaces/counted/pods"); n != 1 {
		t.Errorf("The audit log has the request %d times, want once.", n)
	}
	address := regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(read(t, c.Kubeconfig))

	if err := c.Stop(); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(c.dir); err == nil {
		t.Errorf("%s is still there.", c.dir)
	}
	err = retry(t.Context(), func(ctx context.Context) error {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
		if err != nil {
			return nil
		}
		defer conn.Close()
		return fmt.Errorf("%s still listens", address)
	})
	if err != nil || address == "" {
		t.Errorf("The API server at %q did not stop: %v", address, err)
	}
}

func TestOtherClustersAreClearedFromTheEnvironment(t *testing.T) {
	names := []string{"KUBECONFIG", "KUBE_HOST", "KUBERNETES_SERVICE_HOST", "HELM_KUBEAPISERVER", "K8S_TEST_IMAGE"}
	for _, name := range names {
		t.Setenv(name, "marked")
	}
	kept := slices.DeleteFunc(cleanEnviron(), func(entry string) bool { return !strings.HasSuffix(entry, "=marked") })
	if want := []string{"K8S_TEST_IMAGE=marked"}; !slices.Equal(kept, want) {
		t.Errorf("Kept %q, want %q", kept, want)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Error(err)
	}
	return string(text)
}
