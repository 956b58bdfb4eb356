package manifest

import (
	"fmt"
	"strings"
	"testing"
)

// manifestOf repeats the objects of the wide manifest under new names.
func manifestOf(b *testing.B, count int) string {
	b.Helper()
	var documents []string
	for _, document := range strings.Split(readFile(b, "wide.yaml"), "\n---\n")[2:] {
		if !strings.Contains(document, "kind: List") {
			documents = append(documents, document)
		}
	}
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "---\n%s\n", strings.Replace(documents[i%len(documents)], "name: ", fmt.Sprintf("name: n%d-", i), 1))
	}
	return text.String()
}

func eachSize(b *testing.B, run func(b *testing.B, text string)) {
	b.Helper()
	for _, count := range []int{500, 5000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			b.ReportAllocs()
			run(b, manifestOf(b, count))
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/object")
		})
	}
}

func BenchmarkParse(b *testing.B) {
	eachSize(b, func(b *testing.B, text string) {
		for b.Loop() {
			mustParse(b, text)
		}
	})
}

func BenchmarkCompare(b *testing.B) {
	eachSize(b, func(b *testing.B, text string) {
		desired, live := mustParse(b, text), mustParse(b, text)
		for b.Loop() {
			for i := range desired {
				if got := Compare(desired[i].Unstructured, live[i].Unstructured, Options{}); got != nil {
					b.Fatal(got)
				}
			}
		}
	})
}
