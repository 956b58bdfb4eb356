package main

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"
)

// api is a bare client, with no discovery, limits or retries. It sets the scene, and is the floor.
type api struct {
	server string
	ca     []byte
	client *http.Client
}

// newAPI takes a flattened kubeconfig, as JSON.
func newAPI(kubeconfig []byte) (*api, error) {
	var config struct {
		Clusters []struct {
			Cluster struct {
				Server string
				CA     []byte `json:"certificate-authority-data"`
			}
		}
		Users []struct {
			User struct {
				Cert []byte `json:"client-certificate-data"`
				Key  []byte `json:"client-key-data"`
			}
		}
	}
	if err := json.Unmarshal(kubeconfig, &config); err != nil {
		return nil, err
	}
	if len(config.Clusters) != 1 || len(config.Users) != 1 {
		return nil, errors.New("the kubeconfig does not have exactly one cluster and one user")
	}
	cluster, admin := config.Clusters[0].Cluster, config.Users[0].User
	cert, err := tls.X509KeyPair(admin.Cert, admin.Key)
	if err != nil {
		return nil, err
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(cluster.CA)
	return &api{server: cluster.Server, ca: cluster.CA, client: &http.Client{Transport: &http.Transport{
		TLSClientConfig:   &tls.Config{RootCAs: roots, Certificates: []tls.Certificate{cert}},
		ForceAttemptHTTP2: true,
	}}}, nil
}

// open returns the body of a successful response. A PATCH is a merge patch.
func (a *api) open(ctx context.Context, method, path, body string) (io.ReadCloser, error) {
	req, err := http.NewRequestWithContext(ctx, method, a.server+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	if method == http.MethodPatch {
		req.Header.Set("Content-Type", "application/merge-patch+json")
	}
	resp, err := a.client.Do(req)
	if err != nil {
		return nil, err
	}
	if resp.StatusCode >= http.StatusMultipleChoices {
		defer resp.Body.Close()
		text, _ := io.ReadAll(resp.Body)
		return nil, fmt.Errorf("%s %s: %s: %s", method, path, resp.Status, text)
	}
	return resp.Body, nil
}

// call decodes the response into result, or reads and drops it if result is nil.
func (a *api) call(ctx context.Context, method, path, body string, result any) error {
	resp, err := a.open(ctx, method, path, body)
	if err != nil {
		return err
	}
	defer resp.Close()
	if result != nil {
		return json.NewDecoder(resp).Decode(result)
	}
	_, err = io.Copy(io.Discard, resp)
	return err
}

func (a *api) create(ctx context.Context, path, object string) error {
	return a.call(ctx, http.MethodPost, path, object, nil)
}

func (a *api) createNamespace(ctx context.Context, name string) error {
	return a.create(ctx, "/api/v1/namespaces", fmt.Sprintf(`{"metadata": {"name": %q}}`, name))
}

// addUser makes a service account that may do anything, and returns its kubeconfig.
func (a *api) addUser(ctx context.Context, u user) ([]byte, error) {
	const accounts = "/api/v1/namespaces/default/serviceaccounts"
	var token struct{ Status struct{ Token string } }
	err := errors.Join(
		a.create(ctx, accounts, fmt.Sprintf(`{"metadata": {"name": %q}}`, u)),
		a.create(ctx, "/apis/rbac.authorization.k8s.io/v1/clusterrolebindings", fmt.Sprintf(`{"metadata": {"name": %q},
			"roleRef": {"kind": "ClusterRole", "name": "cluster-admin"},
			"subjects": [{"kind": "ServiceAccount", "namespace": "default", "name": %[1]q}]}`, u)),
		a.call(ctx, http.MethodPost, accounts+"/"+string(u)+"/token", `{"spec": {"expirationSeconds": 86400}}`, &token),
	)
	return fmt.Appendf(nil, `{"apiVersion": "v1", "kind": "Config", "current-context": "bench",
  "contexts": [{"name": "bench", "context": {"cluster": "bench", "user": "bench"}}],
  "clusters": [{"name": "bench", "cluster": {"server": %q, "certificate-authority-data": %q}}],
  "users": [{"name": "bench", "user": {"token": %q}}]}`, a.server, base64.StdEncoding.EncodeToString(a.ca), token.Status.Token), err
}

// inParallel calls do for each number below n, a few at a time.
func inParallel(n int, do func(i int) error) error {
	errs := make([]error, 8)
	var workers sync.WaitGroup
	for w := range errs {
		workers.Go(func() {
			for i := w; i < n && errs[w] == nil; i += len(errs) {
				errs[w] = do(i)
			}
		})
	}
	workers.Wait()
	return errors.Join(errs...)
}

// poll calls try until it succeeds, and after two minutes returns its last error.
func poll(ctx context.Context, try func() error) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	for {
		if err := try(); err == nil || sleep(ctx, 20*time.Millisecond) != nil {
			return err
		}
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
