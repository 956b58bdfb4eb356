package kube

import (
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
)

// Key names an object within its kind.
type Key = types.NamespacedName

// KeyOf returns an object's key.
func KeyOf(obj *unstructured.Unstructured) Key {
	return Key{Namespace: obj.GetNamespace(), Name: obj.GetName()}
}

// KeySet is a set of objects. It must not change once it is in a Query.
type KeySet map[Key]bool

// Query selects objects of one kind. Equal queries share a stream.
type Query struct {
	Kind Kind
	// Namespace is empty for all namespaces.
	Namespace string
	// Name, or else the selectors Labels and Fields, narrow it on the server.
	Name, Labels, Fields string
	// NameFilter narrows it further on arrival, if it is not nil.
	NameFilter *KeySet
	// FullObjects matters for a query that is MetadataOnly. With it, each
	// object is then fetched by name.
	FullObjects bool
	// OwnedByCustomResource narrows it on arrival to what a custom resource owns, since the server cannot select by owner.
	OwnedByCustomResource bool
	// Optional is for a query that a wait can do without. If it is refused from the start, it is not repeated.
	Optional bool
	// Table asks for each object's metadata and, under CellsField, its printer columns by name.
	Table bool
}

// CellsField holds the printer columns of an object from a Table query.
const CellsField = "cells"

// Admits applies what narrows a query on arrival.
func (q Query) Admits(obj *unstructured.Unstructured) bool {
	return (q.NameFilter == nil || (*q.NameFilter)[KeyOf(obj)]) && (!q.OwnedByCustomResource || CustomOwner(obj) != "")
}

// CustomOwner returns the first custom resource that owns an object, if any does.
func CustomOwner(obj *unstructured.Unstructured) types.UID {
	for _, owner := range obj.GetOwnerReferences() {
		if !BuiltIn(GroupOf(owner.APIVersion)) {
			return owner.UID
		}
	}
	return ""
}

// MetadataOnly reports whether its objects are listed without their bodies.
func (q Query) MetadataOnly() bool {
	return q.Kind.ListsMetadataOnly() && q.Name == ""
}

// Ref names an object.
type Ref struct {
	Group, Kind, Namespace, Name string
}

// Key is the object's key in results: Deployment/shop/web, Certificate.cert-manager.io/shop/tls.
func (r Ref) Key() string {
	return r.join("/")
}

// String is the object's name in messages: Deployment shop/web.
func (r Ref) String() string {
	return r.join(" ")
}

func (r Ref) join(separator string) string {
	var b strings.Builder
	b.WriteString(r.Kind)
	if !BuiltIn(r.Group) {
		b.WriteString("." + r.Group)
	}
	b.WriteString(separator)
	if r.Namespace != "" {
		b.WriteString(r.Namespace + "/")
	}
	b.WriteString(r.Name)
	return b.String()
}

// Ref names an object of the kind.
func (k Kind) Ref(key Key) Ref {
	return Ref{Group: k.Group, Kind: k.Kind, Namespace: key.Namespace, Name: key.Name}
}
