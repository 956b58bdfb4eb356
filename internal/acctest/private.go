package acctest

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"
)

// PrivateCluster is a cluster that one test has to itself, so the test may break it. It starts in
// a few seconds on loopback, whatever K8S_TEST_KUBECONFIG names, and ends with the test.
type PrivateCluster struct {
	*Cluster
	requests io.Writer
	replies  *bufio.Scanner
}

// NewControlPlane starts etcd and an API server. With no controllers, the test writes statuses.
func NewControlPlane(t testing.TB) *PrivateCluster {
	t.Helper()
	return serve(t, "-control-plane-only")
}

// NewPrivateCluster starts a whole cluster, with controllers and a simulated node. After an outage
// the controllers back off, and can take half a minute to resume.
func NewPrivateCluster(t testing.TB) *PrivateCluster {
	t.Helper()
	return serve(t)
}

func serve(t testing.TB, flags ...string) *PrivateCluster {
	t.Helper()
	cmd := exec.Command(requireEnv(t, "K8S_TEST_CLUSTER_TOOL"), append([]string{"serve"}, flags...)...)
	cmd.Stderr = os.Stderr
	stdin, err := cmd.StdinPipe()
	must(t, err)
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() {
		must(t, stdin.Close())
		must(t, cmd.Wait())
	})

	replies := bufio.NewScanner(stdout)
	if !replies.Scan() {
		t.Fatal("The private cluster did not start; the reason is on standard error.")
	}
	return &PrivateCluster{Cluster: connect(t, replies.Text()), requests: stdin, replies: replies}
}

// StopAPIServer kills the API server and keeps its data.
func (p *PrivateCluster) StopAPIServer() {
	p.t.Helper()
	p.request("stop-apiserver")
}

// StartAPIServer starts the API server again at the same address, and returns once it is ready.
func (p *PrivateCluster) StartAPIServer() {
	p.t.Helper()
	p.request("start-apiserver")
}

func (p *PrivateCluster) request(line string) {
	p.t.Helper()
	_, err := fmt.Fprintln(p.requests, line)
	must(p.t, err)
	if !p.replies.Scan() {
		p.t.Fatalf("%s failed; the reason is on standard error.", line)
	}
}
