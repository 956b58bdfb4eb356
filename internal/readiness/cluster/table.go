package cluster

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"terraform-provider-k8s/internal/readiness/kube"
)

const acceptTable = "application/json;as=Table;g=meta.k8s.io;v=v1"

var errNoTable = &kube.Error{Fault: kube.BadRequest, Message: "the server does not answer with a Table"}

// tableReader turns the rows of Tables into objects. Of a watch, only the first event names the columns.
type tableReader struct {
	kind    kube.Kind
	columns []metav1.TableColumnDefinition
}

func (t *tableReader) rows(response *unstructured.Unstructured) (rows []*unstructured.Unstructured, _ error) {
	var table metav1.Table
	if runtime.DefaultUnstructuredConverter.FromUnstructured(response.Object, &table) != nil {
		return nil, errNoTable
	}
	if len(table.ColumnDefinitions) > 0 {
		t.columns = table.ColumnDefinitions
	} else if t.columns == nil {
		return nil, errNoTable
	}
	for _, row := range table.Rows {
		var fields map[string]any
		if utiljson.Unmarshal(row.Object.Raw, &fields) != nil || len(row.Cells) != len(t.columns) {
			return nil, errNoTable
		}
		cells := map[string]any{}
		for i, column := range t.columns {
			cells[column.Name] = row.Cells[i]
		}
		obj, err := adopt(t.kind, map[string]any{"metadata": fields["metadata"], kube.CellsField: cells}, true)
		if err != nil {
			return nil, errNoTable
		}
		rows = append(rows, obj)
	}
	return rows, nil
}

func listTable(ctx context.Context, c *Client, q kube.Query) ([]*unstructured.Unstructured, string, error) {
	response, err := c.Object(ctx, q.Kind, listRequest(q))
	if err != nil {
		return nil, "", err
	}
	rows, err := (&tableReader{kind: q.Kind}).rows(response)
	return rows, response.GetResourceVersion(), err
}
