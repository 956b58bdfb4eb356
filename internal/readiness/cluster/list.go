package cluster

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/url"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"terraform-provider-k8s/internal/readiness/kube"
)

const (
	acceptMetadataList = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json"
	acceptMetadata     = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1,application/json"

	parallelReads = 16
)

// needsBody reports whether an object that was listed as metadata must be fetched. A service
// account's token Secret always must: it is not ready until its body is filled in.
func needsBody(q kube.Query, obj *unstructured.Unstructured) bool {
	return q.MetadataOnly() && (q.FullObjects || obj.GetAnnotations()[corev1.ServiceAccountNameKey] != "")
}

// listRequest has no resourceVersion, which makes a list a consistent read.
func listRequest(q kube.Query) kube.Request {
	r := kube.Request{Path: q.Kind.Path(q.Namespace, ""), Params: url.Values{}, Grant: q.Kind.Grant("get, list and watch", q.Namespace)}
	if q.Name != "" {
		r.Params.Set("fieldSelector", fields.OneTermEqualSelector("metadata.name", q.Name).String())
	} else if q.Fields != "" {
		r.Params.Set("fieldSelector", q.Fields)
	}
	if q.Labels != "" {
		r.Params.Set("labelSelector", q.Labels)
	}
	if q.MetadataOnly() {
		r.Accept = acceptMetadataList
	} else if q.Table {
		r.Accept = acceptTable
	}
	return r
}

// adopt makes a decoded object fit to keep. Items of a list come without their kind.
func adopt(kind kube.Kind, raw map[string]any, metadataOnly bool) (*unstructured.Unstructured, error) {
	if raw == nil {
		return nil, io.ErrUnexpectedEOF
	}
	pruneManagedFields(kind, raw)
	if metadataOnly {
		// The annotation is a copy of the body.
		unstructured.RemoveNestedField(raw, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
	}
	raw["apiVersion"], raw["kind"] = kind.APIVersion(), kind.Kind
	return &unstructured.Unstructured{Object: raw}, utiljson.ConvertMapNumbers(raw, 0)
}

// pruneManagedFields keeps what rules read of them, since they are often half of an object: who
// owns the fields of a pod template, and when a custom resource's spec and status were written.
func pruneManagedFields(kind kube.Kind, raw map[string]any) {
	metadata, _ := raw["metadata"].(map[string]any)
	spec, _ := raw["spec"].(map[string]any)
	if (spec["template"] != nil || spec["jobTemplate"] != nil) && kind != kube.ReplicaSets {
		return
	} else if kube.BuiltIn(kind.Group) {
		delete(metadata, "managedFields")
	}
	entries, _ := metadata["managedFields"].([]any)
	for _, item := range entries {
		entry, _ := item.(map[string]any)
		fields, _ := entry["fieldsV1"].(map[string]any)
		for name := range fields {
			fields[name] = true
		}
		maps.DeleteFunc(entry, func(key string, _ any) bool { return key != "time" && key != "fieldsV1" })
	}
}

func newDecoder(r io.Reader) *json.Decoder {
	decoder := json.NewDecoder(r)
	decoder.UseNumber()
	return decoder
}

// Object sends a request whose response is one object of a kind.
func (c *Client) Object(ctx context.Context, kind kube.Kind, r kube.Request) (*unstructured.Unstructured, error) {
	body, err := c.open(ctx, r)
	if err != nil {
		return nil, err
	}
	defer body.close()
	var raw map[string]any
	if err := newDecoder(body).Decode(&raw); err != nil {
		return nil, c.garbled(err)
	}
	obj, err := adopt(kind, raw, false)
	if err != nil {
		return nil, c.garbled(err)
	}
	return obj, nil
}

// Get reads one object. It returns nil, and no error, only if the server says that this object does
// not exist: a bare 404 may come from a proxy, or mean that the kind is not served.
func (c *Client) Get(ctx context.Context, kind kube.Kind, key kube.Key) (*unstructured.Unstructured, error) {
	obj, err := c.Object(ctx, kind, kube.Request{Path: kind.Path(key.Namespace, key.Name), Grant: kind.Grant("get, list and watch", key.Namespace)})
	if kube.IsAbsence(err) {
		return nil, nil
	}
	return obj, err
}

// List reads the objects of a query once. Of some it returns metadata: see Query.MetadataOnly.
func (c *Client) List(ctx context.Context, q kube.Query) ([]*unstructured.Unstructured, error) {
	objects, _, err := c.list(ctx, q)
	return objects, err
}

// list decodes one item at a time, so that what is dropped is never all in memory at once.
func (c *Client) list(ctx context.Context, q kube.Query) (objects []*unstructured.Unstructured, version string, err error) {
	if q.Table {
		return listTable(ctx, c, q)
	}
	body, err := c.open(ctx, listRequest(q))
	if err != nil {
		return nil, "", err
	}
	defer body.close()
	version, err = decodeList(newDecoder(body), func(raw map[string]any) error {
		obj, err := adopt(q.Kind, raw, q.MetadataOnly())
		if err == nil && q.Admits(obj) {
			objects = append(objects, obj)
		}
		return err
	})
	if err != nil {
		return nil, "", c.garbled(err)
	}
	return objects, version, nil
}

func decodeList(decoder *json.Decoder, each func(map[string]any) error) (string, error) {
	if _, err := decoder.Token(); err != nil {
		return "", err
	}
	var metadata struct {
		ResourceVersion string `json:"resourceVersion"`
	}
	isList := false
	for decoder.More() {
		field, err := decoder.Token()
		if err != nil {
			return "", err
		}
		switch field {
		case "items":
			isList, err = true, decodeItems(decoder, each)
		case "metadata":
			err = decoder.Decode(&metadata)
		default:
			err = decoder.Decode(new(json.RawMessage))
		}
		if err != nil {
			return "", err
		}
	}
	// Anything short of a whole list must not be taken for an empty one.
	if _, err := decoder.Token(); err != nil || !isList {
		return "", io.ErrUnexpectedEOF
	}
	return metadata.ResourceVersion, nil
}

func decodeItems(decoder *json.Decoder, each func(map[string]any) error) error {
	if opening, err := decoder.Token(); err != nil || opening == nil {
		return err
	}
	for decoder.More() {
		var raw map[string]any
		if err := decoder.Decode(&raw); err != nil {
			return err
		}
		if err := each(raw); err != nil {
			return err
		}
	}
	_, err := decoder.Token()
	return err
}

// Names lists the names of up to limit objects of a kind, and how many there are at least.
func (c *Client) Names(ctx context.Context, kind kube.Kind, namespace string, limit int) (keys []kube.Key, total int64, err error) {
	var list struct {
		Metadata struct {
			RemainingItemCount int64 `json:"remainingItemCount"`
		} `json:"metadata"`
		Items []struct {
			Metadata struct {
				Namespace string `json:"namespace"`
				Name      string `json:"name"`
			} `json:"metadata"`
		} `json:"items"`
		Kind string `json:"kind"`
	}
	request := kube.Request{
		Path: kind.Path(namespace, ""), Params: url.Values{"limit": {strconv.Itoa(limit)}},
		Accept: acceptMetadataList, Grant: kind.Grant("list", namespace),
	}
	if err := c.DoJSON(ctx, request, &list); err != nil {
		return nil, 0, err
	}
	if list.Kind == "" {
		return nil, 0, c.garbled(nil)
	}
	for _, item := range list.Items {
		keys = append(keys, kube.Key(item.Metadata))
	}
	return keys, int64(len(keys)) + list.Metadata.RemainingItemCount, nil
}
