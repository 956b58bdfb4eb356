package provider

import (
	"fmt"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-k8s/internal/readiness/catalog"
)

// readRuleFiles reads the provider's rules argument, leaving out the texts that are not known yet.
func readRuleFiles(r reader, texts types.List) catalog.Files {
	var files catalog.Files
	for i, text := range texts.Elements() {
		file := parseElement(r, path.Root("rules").AtListIndex(i), text, func(text string) (*catalog.File, error) {
			return parseRuleFile(i, text)
		})
		if file != nil {
			files = append(files, file)
		}
	}
	return files
}

// ruleFiles holds the texts that have been compiled. A configuration may call the status function
// thousands of times with one text.
var ruleFiles sync.Map

// parseRuleFile compiles the text at an index of a list of rule texts.
func parseRuleFile(index int, text string) (*catalog.File, error) {
	type key struct {
		index int
		text  string
	}
	parse, _ := ruleFiles.LoadOrStore(key{index, text}, sync.OnceValues(func() (*catalog.File, error) {
		return catalog.Parse(fmt.Sprintf("rules[%d]", index), text)
	}))
	return parse.(func() (*catalog.File, error))()
}
