package provider

import (
	"crypto/sha256"
	"sync"

	"terraform-provider-k8s/internal/readiness/manifest"
)

// parseCache holds the result of parsing each text. Terraform validates a resource again before it
// plans and before it applies, and a manifest can be megabytes. Callers must not modify a result.
type parseCache[T any] struct {
	parse func(text string) (T, error)
	// results holds a func() (T, error) for the hash of each text.
	results sync.Map
}

func (c *parseCache[T]) get(text string) (T, error) {
	parseOnce := sync.OnceValues(func() (T, error) { return c.parse(text) })
	result, _ := c.results.LoadOrStore(sha256.Sum256([]byte(text)), parseOnce)
	return result.(func() (T, error))()
}

var manifests = parseCache[[]manifest.Object]{parse: manifest.Parse}

func parseManifest(text string) ([]manifest.Object, error) {
	return manifests.get(text)
}
