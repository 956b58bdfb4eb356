package clustertest

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"terraform-provider-k8s/internal/readiness/kube"
)

// description is what a CRD says of its kind.
type description struct {
	schema map[string]any
	// columns maps the name of a printer column to a dotted path.
	columns map[string]string
}

// Describe publishes the YAML of a kind's schema, and gives it printer columns.
func (s *Server) Describe(kind kube.Kind, schema string, columns map[string]string) {
	d := description{columns: columns}
	if err := yaml.Unmarshal([]byte(schema), &d.schema); err != nil {
		panic(err)
	}
	d.schema["x-kubernetes-group-version-kind"] = []metav1.GroupVersionKind{{Group: kind.Group, Version: kind.Version, Kind: kind.Kind}}
	s.edit(func() { s.described[kind.Kind] = d })
}

func serveSchemas(w http.ResponseWriter, described map[string]description) {
	schemas := map[string]any{}
	for kind, d := range described {
		schemas[kind] = d.schema
	}
	send(w, map[string]any{"components": map[string]any{"schemas": schemas}})
}

// table is the Table of some objects.
func (d description) table(version string, objects ...map[string]any) metav1.Table {
	table := metav1.Table{ListMeta: metav1.ListMeta{ResourceVersion: version}, ColumnDefinitions: []metav1.TableColumnDefinition{{Name: "Name"}}}
	names := slices.Sorted(maps.Keys(d.columns))
	for _, name := range names {
		table.ColumnDefinitions = append(table.ColumnDefinitions, metav1.TableColumnDefinition{Name: name})
	}
	for _, obj := range objects {
		row := metav1.TableRow{Cells: []any{""}, Object: runtime.RawExtension{Object: &unstructured.Unstructured{Object: map[string]any{"metadata": obj["metadata"]}}}}
		for _, name := range names {
			cell, _, _ := unstructured.NestedFieldNoCopy(obj, strings.Split(d.columns[name], ".")...)
			row.Cells = append(row.Cells, cell)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
