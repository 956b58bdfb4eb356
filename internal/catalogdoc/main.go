// Command catalogdoc prints the manual's page that lists the rule catalog. "make docs" runs it.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"

	"terraform-provider-k8s/internal/readiness/catalog"
)

const introduction = `---
page_title: "Rule catalog"
subcategory: "Reference"
description: |-
  The custom resources that have a rule of their own, and how each rule was checked.
---

# Rule catalog

These %d projects have rules of their own. Any other custom resource is judged by
[the conventions](readiness.md), unless you [write a rule](rules.md). Each project's rules are in
` + "`internal/readiness/catalog/PROJECT/rules.yaml`" + `, with the commit and the function that they follow.

The rules were written by language models from each project's source. Kinds in **bold** were also run against the real
controller. The others were only read, so report any verdict that looks wrong.

| Project | Checked | Kinds, by API group |
|---|---|---|
`

func main() {
	if err := write(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func write(out io.Writer) error {
	projects := catalog.Projects()
	page := fmt.Sprintf(introduction, len(projects))
	for _, project := range projects {
		file, err := catalog.Parse(project, catalog.ProjectText(project))
		if err != nil {
			return fmt.Errorf("%s: %w", project, err)
		}
		checked := "Read"
		if slices.ContainsFunc(file.Rules, func(rule *catalog.Rule) bool { return rule.Source.Ran }) {
			checked = "Run"
		}
		repository := file.Rules[0].Source.Repository
		page += fmt.Sprintf("| [%s](https://%s) | %s | %s |\n", project, repository, checked, kindsByGroup(file.Rules))
	}
	_, err := io.WriteString(out, page)
	return err
}

// kindsByGroup gives one line for each group, in the order of the file.
func kindsByGroup(rules []*catalog.Rule) string {
	var groups []string
	kinds := map[string][]string{}
	for _, rule := range rules {
		if kinds[rule.Group] == nil {
			groups = append(groups, rule.Group)
		}
		kinds[rule.Group] = append(kinds[rule.Group], kindsOf(rule))
	}
	lines := make([]string, len(groups))
	for i, group := range groups {
		lines[i] = fmt.Sprintf("`%s`: %s", group, strings.Join(kinds[group], ", "))
	}
	return strings.Join(lines, "<br>")
}

func kindsOf(rule *catalog.Rule) string {
	text := strings.ReplaceAll(strings.Join(rule.Kinds, ", "), "*", `\*`)
	if text == "" {
		text = "any kind"
	}
	if rule.Source.Ran {
		return "**" + text + "**"
	}
	return text
}
