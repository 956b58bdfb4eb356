package manifest

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	_ "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1" // its source is read, so go.mod must pin it
	"k8s.io/apimachinery/pkg/version"
)

var update = flag.Bool("update", false, "write shapes.txt again from the Kubernetes sources")

// The table is read from source and not by reflection, because list keys and
// defaults are written in comments.
func TestShapeTableIsCurrent(t *testing.T) {
	g := generator{t: t, packages: map[string]*apiPackage{}, modules: map[string]string{}, records: map[string]string{}}
	table := g.table()
	if *update {
		if err := os.WriteFile("shapes.txt", []byte(table), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if table != strings.ReplaceAll(shapeTable, "\r\n", "\n") {
		t.Fatal("shapes.txt is out of date: run go generate ./internal/readiness/manifest")
	}
}

// encodedAs holds the types whose JSON is not that of their Go fields.
var encodedAs = map[string]string{
	"Quantity": "quantity", "IntOrString": "string", "Time": "time", "MicroTime": "time", "Duration": "any",
	"RawExtension": "any", "FieldsV1": "any", "JSON": "json", "UID": "string", "NodeName": "string",
	"JSONSchemaPropsOrArray": "apiextensions/v1.JSONSchemaProps", "JSONSchemaPropsOrBool": "apiextensions/v1.JSONSchemaProps",
	"JSONSchemaPropsOrStringArray": "any",
	"string":                       "string", "bool": "bool", "int": "int", "int32": "int", "int64": "int", "uint64": "int", "float64": "float",
}

var (
	listKeyMarker = regexp.MustCompile(`(?m)^\+listMapKey=(\w+)`)
	defaultMarker = regexp.MustCompile(`(?m)^\+default="?([\w./-]+)"?$`)
	groupConstant = regexp.MustCompile(`const GroupName = "(.*)"`)
)

type generator struct {
	t        *testing.T
	modules  map[string]string
	packages map[string]*apiPackage
	records  map[string]string
}

type apiPackage struct {
	name    string
	types   map[string]ast.Expr
	imports map[string]string
}

func (g *generator) table() string {
	registers, err := filepath.Glob(filepath.Join(g.dir("k8s.io/api"), "*", "v*", "register.go"))
	if err != nil || len(registers) == 0 {
		g.t.Fatalf("found no API groups: %v", err)
	}
	paths := []string{"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"}
	for _, register := range registers {
		dir := filepath.Dir(register)
		paths = append(paths, path.Join("k8s.io/api", filepath.Base(filepath.Dir(dir)), filepath.Base(dir)))
	}
	// Each kind is taken from its most stable version.
	slices.SortStableFunc(paths, func(a, b string) int {
		return version.CompareKubeAwareVersionStrings(path.Base(b), path.Base(a))
	})
	kinds := map[string]string{}
	for _, importPath := range paths {
		register, err := os.ReadFile(filepath.Join(g.dir(importPath), "register.go"))
		if err != nil {
			g.t.Fatal(err)
		}
		group := string(groupConstant.FindSubmatch(register)[1])
		pkg := g.load(importPath)
		for name, definition := range pkg.types {
			if key := group + "/" + name; kinds[key] == "" && isKind(definition) && strings.Contains(string(register), "&"+name+"{}") {
				kinds[key] = g.named(pkg, name)
			}
		}
	}
	var out strings.Builder
	out.WriteString("# Generated from the Kubernetes API types by go generate. DO NOT EDIT.\n")
	for _, key := range slices.Sorted(maps.Keys(kinds)) {
		fmt.Fprintf(&out, "kind %s %s\n", key, kinds[key])
	}
	for _, name := range slices.Sorted(maps.Keys(g.records)) {
		fmt.Fprintf(&out, "%s%s\n", name, g.records[name])
	}
	return out.String()
}

func isKind(definition ast.Expr) bool {
	record, ok := definition.(*ast.StructType)
	return ok && slices.ContainsFunc(record.Fields.List, func(field *ast.Field) bool {
		selector, ok := field.Type.(*ast.SelectorExpr)
		return ok && selector.Sel.Name == "ObjectMeta"
	})
}

func (g *generator) dir(importPath string) string {
	parts := strings.Split(importPath, "/")
	module := path.Join(parts[:2]...)
	if g.modules[module] == "" {
		out, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", module).Output()
		if err != nil {
			g.t.Fatalf("finding %s: %v", module, err)
		}
		g.modules[module] = strings.TrimSpace(string(out))
	}
	return filepath.Join(g.modules[module], filepath.Join(parts[2:]...))
}

func (g *generator) load(importPath string) *apiPackage {
	if pkg := g.packages[importPath]; pkg != nil {
		return pkg
	}
	pkg := &apiPackage{path.Base(path.Dir(importPath)) + "/" + path.Base(importPath), map[string]ast.Expr{}, map[string]string{}}
	g.packages[importPath] = pkg
	files, _ := filepath.Glob(filepath.Join(g.dir(importPath), "*.go"))
	for _, name := range files {
		if base := filepath.Base(name); strings.Contains(base, "generated") || strings.HasSuffix(base, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			g.t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.TypeSpec:
				pkg.types[node.Name.Name] = node.Type
			case *ast.ImportSpec:
				imported, _ := strconv.Unquote(node.Path.Value)
				if node.Name != nil {
					pkg.imports[node.Name.Name] = imported
				} else {
					pkg.imports[path.Base(imported)] = imported
				}
			}
		}
	}
	return pkg
}

// resolve finds the package and name of a named type.
func (g *generator) resolve(pkg *apiPackage, expr ast.Expr) (*apiPackage, string) {
	switch expr := expr.(type) {
	case *ast.Ident:
		return pkg, expr.Name
	case *ast.StarExpr:
		return g.resolve(pkg, expr.X)
	case *ast.SelectorExpr:
		if encodedAs[expr.Sel.Name] != "" {
			return pkg, expr.Sel.Name
		}
		return g.load(pkg.imports[fmt.Sprint(expr.X)]), expr.Sel.Name
	}
	g.t.Fatalf("%s has a type that the table cannot hold: %T", pkg.name, expr)
	return nil, ""
}

func (g *generator) shape(pkg *apiPackage, expr ast.Expr, markers string) string {
	switch expr := expr.(type) {
	case *ast.StarExpr:
		return "*" + g.shape(pkg, expr.X, markers)
	case *ast.MapType:
		return "{}" + g.shape(pkg, expr.Value, "")
	case *ast.ArrayType:
		if fmt.Sprint(expr.Elt) == "byte" {
			return "bytes"
		}
		var keys []string
		for _, match := range listKeyMarker.FindAllStringSubmatch(markers, -1) {
			keys = append(keys, match[1])
		}
		return "[" + strings.Join(keys, ",") + "]" + g.shape(pkg, expr.Elt, "")
	default:
		return g.named(g.resolve(pkg, expr))
	}
}

func (g *generator) named(pkg *apiPackage, name string) string {
	if encoded := encodedAs[name]; encoded != "" {
		return encoded
	}
	record, ok := pkg.types[name].(*ast.StructType)
	if !ok {
		return g.shape(pkg, pkg.types[name], "")
	}
	full := pkg.name + "." + name
	if _, begun := g.records[full]; !begun {
		g.records[full] = ""
		g.records[full] = g.fields(pkg, record)
	}
	return full
}

func (g *generator) fields(pkg *apiPackage, record *ast.StructType) string {
	var out strings.Builder
	for _, field := range record.Fields.List {
		if field.Tag == nil {
			continue
		}
		name, _, _ := strings.Cut(reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("json"), ",")
		switch {
		case name == "-":
		case isKind(record) && name == "status":
			out.WriteString(" status:skip")
		case name == "":
			if owner, embedded := g.resolve(pkg, field.Type); embedded == "TypeMeta" {
				out.WriteString(" apiVersion:skip kind:skip")
			} else {
				out.WriteString(g.fields(owner, owner.types[embedded].(*ast.StructType)))
			}
		default:
			fmt.Fprintf(&out, " %s:%s", name, g.shape(pkg, field.Type, field.Doc.Text()))
			if match := defaultMarker.FindStringSubmatch(field.Doc.Text()); match != nil {
				out.WriteString("=" + match[1])
			}
		}
	}
	return out.String()
}
