package main

import (
	"context"
	"fmt"
	"net/http"
	"strings"
)

// A Widget is a custom resource with no controller, so the benchmark decides when it is ready.
const (
	widgetGroup    = "bench.example.com"
	widgetResource = "widgets." + widgetGroup
)

// widgets is the Widgets w-0, w-1 and so on, which are all that their namespace holds.
type widgets struct {
	namespace string
	n         int
}

func (w widgets) path() string {
	return "/apis/" + widgetGroup + "/v1/namespaces/" + w.namespace + "/widgets"
}

// newWidgets makes the namespace alone.
func (b *bench) newWidgets(ctx context.Context, n int) (widgets, error) {
	w := widgets{b.unique("widgets"), n}
	return w, b.api.createNamespace(ctx, w.namespace)
}

func (b *bench) unreadyWidgets(ctx context.Context, n int) (widgets, error) {
	w, err := b.newWidgets(ctx, n)
	if err != nil {
		return w, err
	}
	return w, b.api.createWidgets(ctx, w, false)
}

// readyWidgets are shared between measures, which must not change them.
func (b *bench) readyWidgets(ctx context.Context, n int) (widgets, error) {
	w := widgets{fmt.Sprintf("ready-%d", n), n}
	if b.filled[w.namespace] {
		return w, nil
	}
	err := b.api.createNamespace(ctx, w.namespace)
	if err == nil {
		err = b.api.createWidgets(ctx, w, true)
	}
	b.filled[w.namespace] = err == nil
	return w, err
}

func (a *api) createWidgets(ctx context.Context, w widgets, ready bool) error {
	return inParallel(w.n, func(i int) error {
		err := a.create(ctx, w.path(), fmt.Sprintf(`{"apiVersion": "%s/v1", "kind": "Widget",
			"metadata": {"name": "w-%d", "labels": {"app": "bench"}},
			"spec": {"size": 3, "colour": "green"}}`, widgetGroup, i))
		if err != nil {
			return err
		}
		return a.setReady(ctx, w, i, ready)
	})
}

func (a *api) setReady(ctx context.Context, w widgets, i int, ready bool) error {
	status, reason := "False", "Reconciling"
	if ready {
		status, reason = "True", "Reconciled"
	}
	return a.call(ctx, http.MethodPatch, fmt.Sprintf("%s/w-%d/status", w.path(), i), fmt.Sprintf(
		`{"status": {"observedGeneration": 1, "conditions": [{"type": "Ready", "status": %q, "reason": %q}]}}`, status, reason), nil)
}

func (a *api) setAllReady(ctx context.Context, w widgets, ready bool) error {
	return inParallel(w.n, func(i int) error { return a.setReady(ctx, w, i, ready) })
}

func (w widgets) gate(arguments string) module {
	return module{plugin: ours, objects: w.n, hcl: fmt.Sprintf(`
resource "k8s_wait_ready" "bench" {
  triggers  = { run = "once" }
  namespace = %q
  %s
}`, w.namespace, arguments)}
}

func (w widgets) gateBySelector() module {
	return w.gate(`object {
    kind           = "Widget"
    label_selector = "app=bench"
  }`)
}

func (w widgets) gateOnCondition() module {
	gate := w.gate(`object {
    kind           = "Widget"
    label_selector = "app=bench"
    conditions     = { Ready = "True" }
  }`)
	gate.plugin.user = asCondition
	return gate
}

func (w widgets) gateByManifest() module {
	var manifest strings.Builder
	for i := range w.n {
		fmt.Fprintf(&manifest, `---
apiVersion: %s/v1
kind: Widget
metadata:
  name: w-%d
  labels:
    app: bench
spec:
  size: 3
  colour: green
`, widgetGroup, i)
	}
	mod := w.gate(`manifest = file("manifest.yaml")`)
	mod.manifest = manifest.String()
	return mod
}

func (w widgets) gateEach() module {
	return w.gate(fmt.Sprintf(`count = %d
  object {
    kind = "Widget"
    name = "w-${count.index}"
  }`, w.n))
}

// gateForms are the two ways to put many objects in one gate.
var gateForms = []struct {
	name string
	gate func(widgets) module
}{
	{"by selector", widgets.gateBySelector},
	{"by manifest", widgets.gateByManifest},
}

// kubernetesManifest creates the Widgets too, since that resource cannot wait for what exists.
func (w widgets) kubernetesManifest() module {
	return module{plugin: peer, objects: w.n, hcl: fmt.Sprintf(`
resource "kubernetes_manifest" "bench" {
  count = %d
  manifest = {
    apiVersion = "%s/v1"
    kind       = "Widget"
    metadata   = { namespace = %q, name = "w-${count.index}", labels = { app = "bench" } }
    spec       = { size = 3, colour = "green" }
  }
  wait {
    condition {
      type   = "Ready"
      status = "True"
    }
  }
}`, w.n, widgetGroup, w.namespace)}
}

func terraformData(n int) module {
	return module{objects: n, hcl: fmt.Sprintf(`
resource "terraform_data" "bench" {
  count = %d
  input = "w-${count.index}"
}`, n)}
}

func (b *bench) kubectlWait(ctx context.Context, m mode, w widgets) *process {
	return b.startKubectl(ctx, m, "wait", widgetResource, "--namespace", w.namespace, "--selector=app=bench",
		"--for=condition=Ready", "--timeout=5m").expect(w.n, "condition met")
}
