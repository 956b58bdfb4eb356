package main

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// roundTrip is long enough for the provider's own work to be a small part of it.
const roundTrip = 200 * time.Millisecond

const (
	configMap = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "c-%d"}, "data": {"colour": "green"}}`
	service   = `{"apiVersion": "v1", "kind": "Service", "metadata": {"name": "s-%d"}, "spec": {"clusterIP": "None"}}`
	account   = `{"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "a-%d"}}`
	probed    = `{"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web-%d"},
		"spec": {"selector": {"matchLabels": {"app": "web-%[1]d"}}, "template": {"metadata": {"labels": {"app": "web-%[1]d"}},
		"spec": {"containers": [{"name": "app", "image": "example.com/app:1", "readinessProbe": {"tcpSocket": {"port": 80}}}]}}}}`
)

// link counts round trips: how long a gate on ready objects takes through a relay that delays every byte.
func (b *bench) link(ctx context.Context) ([]row, error) {
	release, err := b.newWidgets(ctx, 45)
	if err != nil {
		return nil, err
	}
	if err := b.api.installRelease(ctx, release.namespace); err != nil {
		return nil, err
	}
	releaseGate := release.gate(`helm_release = "shop"`)
	deploymentGate := widgets{release.namespace, 1}.gate("object {\n kind = \"Deployment\"\n name = \"web-0\"\n}")
	// This apply returns when the release is ready.
	if _, err := b.newWorkspace(plain, releaseGate).apply(ctx).wait(); err != nil {
		return nil, err
	}
	if err := b.startRelay(ctx); err != nil {
		return nil, err
	}

	remote := ours
	remote.user = asRemote
	throughRelay := func(gate module) trial {
		return func(int) (sample, error) {
			w := b.newWorkspace(plain, gate.with(remote))
			if _, err := w.apply(ctx).wait(); err != nil {
				return sample{}, err
			}
			return w.gateDuration()
		}
	}
	got, err := interleave(b.runs, throughRelay(deploymentGate), throughRelay(releaseGate))
	if err != nil {
		return nil, err
	}
	trips := func(s sample) int { return int(s.seconds / roundTrip.Seconds()) }
	return []row{
		atMost("Round trips on a slow link, a ready Deployment", trips(got[0]), 4).beside("the wait", duration(got[0].seconds)),
		atMost("Round trips on a slow link, a Helm release of 45 objects", trips(got[1]), 5).beside("the wait", duration(got[1].seconds)),
	}, nil
}

// gateDuration returns how long the workspace's one gate waited, by its own account.
func (w *workspace) gateDuration() (sample, error) {
	text, err := os.ReadFile(filepath.Join(w.dir, "terraform.tfstate"))
	if err != nil {
		return sample{}, err
	}
	var state struct {
		Resources [1]struct {
			Instances [1]struct {
				Attributes struct {
					Seconds float64 `json:"duration_seconds"`
				}
			}
		}
	}
	err = json.Unmarshal(text, &state)
	return sample{seconds: state.Resources[0].Instances[0].Attributes.Seconds}, err
}

// installRelease creates 45 objects, and the record of a Helm release "shop" that holds them.
func (a *api) installRelease(ctx context.Context, namespace string) error {
	core := "/api/v1/namespaces/" + namespace
	var documents []string
	for _, kind := range []struct {
		path, format string
		count        int
	}{
		{"/apis/apps/v1/namespaces/" + namespace + "/deployments", probed, 6},
		{core + "/configmaps", configMap, 5},
		{core + "/services", service, 17},
		{core + "/serviceaccounts", account, 17},
	} {
		for i := range kind.count {
			document := fmt.Sprintf(kind.format, i)
			documents = append(documents, strings.Join(strings.Fields(document), " "))
			if err := a.create(ctx, kind.path, document); err != nil {
				return err
			}
		}
	}
	release := fmt.Sprintf(`{"name": "shop", "namespace": %q, "version": 1, "info": {"status": "deployed"}, "manifest": %q}`,
		namespace, strings.Join(documents, "\n---\n"))
	return a.create(ctx, core+"/secrets", fmt.Sprintf(`{"type": "helm.sh/release.v1", "stringData": {"release": %q},
		"metadata": {"name": "sh.helm.release.v1.shop.v1", "labels": {"owner": "helm", "name": "shop", "version": "1", "status": "deployed"}}}`,
		base64.StdEncoding.EncodeToString([]byte(release))))
}

// startRelay serves the API on another loopback port until ctx ends, and writes asRemote's kubeconfig for it.
func (b *bench) startRelay(ctx context.Context) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { listener.Close() })
	target := strings.TrimPrefix(b.api.server, "https://")
	b.running.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			b.running.Go(func() { relay(client, target) })
		}
	})
	config, err := b.api.addUser(ctx, asRemote)
	config = bytes.Replace(config, []byte(target), []byte(listener.Addr().String()), 1)
	return errors.Join(err, os.WriteFile(b.kubeconfig(asRemote), config, 0o600))
}

func relay(client net.Conn, target string) {
	defer client.Close()
	time.Sleep(roundTrip) // for the handshake of TCP
	server, err := net.Dial("tcp", target)
	if err != nil {
		return // the apply fails, and says so
	}
	go func() {
		defer server.Close()
		copyLate(server, client)
	}()
	copyLate(client, server)
}

// copyLate writes each chunk half a round trip after it was read.
func copyLate(to io.Writer, from io.Reader) {
	type chunk struct {
		data []byte
		due  time.Time
	}
	chunks := make(chan chunk, 1024)
	go func() {
		defer close(chunks)
		for {
			data := make([]byte, 32<<10)
			n, err := from.Read(data)
			if err != nil {
				return
			}
			chunks <- chunk{data[:n], time.Now().Add(roundTrip / 2)}
		}
	}()
	for c := range chunks {
		time.Sleep(time.Until(c.due))
		_, _ = to.Write(c.data) // a closed connection ends the reads too
	}
}
