package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
)

func (b *bench) footprint(ctx context.Context) ([]row, error) {
	w, err := b.readyWidgets(ctx, 100)
	if err != nil {
		return nil, err
	}
	got, err := interleave(b.runs, b.applying(ctx, metered, w.gateByManifest()), b.applying(ctx, metered, w.gateEach()))
	if err != nil {
		return nil, err
	}
	kubectl, err := b.kubectlWait(ctx, metered, w).wait()
	if err != nil {
		return nil, err
	}
	oneGate := under("Peak memory, 100 objects in one gate", size, got[0].peak, 60*mib).beside("`kubectl wait`", size(kubectl.peak))
	manyGates := under("Peak memory, 100 objects in 100 gates", size, got[1].peak, 60*mib)
	if b.slow {
		manifest, err := b.peerFootprint(ctx, w.n)
		if err != nil {
			return nil, err
		}
		manyGates = manyGates.beside("`kubernetes_manifest`", size(manifest.peak))
	}

	var sizes []float64
	for _, path := range []string{b.executable(plain, ours), b.kubectl, b.peerProvider} {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		sizes = append(sizes, float64(info.Size()))
	}
	return []row{
		oneGate, manyGates,
		under("The stripped binary", megabytes, sizes[0], 60e6).
			beside("kubectl", megabytes(sizes[1])).beside("hashicorp/kubernetes", megabytes(sizes[2])),
	}, nil
}

// peerFootprint makes each Widget ready soon after kubernetes_manifest has created it.
func (b *bench) peerFootprint(ctx context.Context, n int) (sample, error) {
	w, err := b.newWidgets(ctx, n)
	if err != nil {
		return sample{}, err
	}
	p := b.newWorkspace(metered, w.kubernetesManifest()).apply(ctx)
	marking, stop := context.WithCancel(ctx)
	defer stop()
	for i := range n {
		b.running.Go(func() {
			for b.api.setReady(marking, w, i, true) != nil && sleep(marking, peerPollPeriod) == nil {
				continue
			}
		})
	}
	return p.wait()
}

// With no readiness probe, the gate has to read the pods to learn how long they have run.
const (
	container  = `{"name": "app", "image": "example.com/app:1"}`
	deployment = `{"metadata": {"name": "web"}, "spec": {"replicas": 3, "selector": {"matchLabels": {"app": "web"}},
		"template": {"metadata": {"labels": {"app": "web"}}, "spec": {"containers": [` + container + `]}}}}`
	// No scheduler has this name, so the pods cost the cluster nothing once they are stored.
	otherPod = `{"metadata": {"name": "other-%d", "labels": {"app": "other"}},
		"spec": {"schedulerName": "none", "containers": [` + container + `]}}`
)

func (b *bench) pods(ctx context.Context) ([]row, error) {
	var trials []trial
	for _, others := range []int{0, 5000} {
		w := widgets{b.unique("pods"), 1}
		if err := errors.Join(b.api.createDeploymentAmong(ctx, w.namespace, others), b.api.createWidgets(ctx, w, true)); err != nil {
			return nil, err
		}
		trials = append(trials, b.applying(ctx, metered, w.gateEach()), b.applying(ctx, metered, w.gate(`object {
    kind = "Deployment"
    name = "web"
  }`)))
	}
	got, err := interleave(b.runs, trials...)
	if err != nil {
		return nil, err
	}
	const custom = "One custom resource among 5,000 other pods: "
	return []row{
		within("One Deployment among 5,000 other pods: peak memory", size, got[3].peak, "an empty namespace", got[1].peak, 1.5),
		within(custom+"peak memory", size, got[2].peak, "an empty namespace", got[0].peak, 2),
		compared(custom+"the whole apply", duration, got[2].seconds, "an empty namespace", got[0].seconds),
	}, nil
}

func (a *api) createDeploymentAmong(ctx context.Context, namespace string, others int) error {
	core := "/api/v1/namespaces/" + namespace
	err := errors.Join(a.createNamespace(ctx, namespace), a.create(ctx, "/apis/apps/v1/namespaces/"+namespace+"/deployments", deployment))
	if err != nil {
		return err
	}
	// No pod is admitted until the controller manager has made this.
	if err := poll(ctx, func() error { return a.call(ctx, http.MethodGet, core+"/serviceaccounts/default", "", nil) }); err != nil {
		return err
	}
	return inParallel(others, func(i int) error { return a.create(ctx, core+"/pods", fmt.Sprintf(otherPod, i)) })
}
