package crd

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/kube"
)

// conflict is a field that the manifest would change and another manager owns.
type conflict struct{ manager, field string }

var quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

func conflictsOf(err error) (conflicts []conflict) {
	for _, cause := range causesOf(err) {
		if cause.Type == metav1.CauseTypeFieldManagerConflict {
			manager, _ := strconv.Unquote(quoted.FindString(cause.Message)) // a manager with no name is not ours
			conflicts = append(conflicts, conflict{manager, strings.TrimPrefix(cause.Field, ".")})
		}
	}
	return conflicts
}

func causesOf(err error) []metav1.StatusCause {
	if e := kube.AsError(err); e != nil && e.Status.Details != nil {
		return e.Status.Details.Causes
	}
	return nil
}

func (r *Spec) isOurs(manager string) bool {
	return manager == r.FieldManager || slices.Contains(r.FormerManagers, manager)
}

func explainConflicts(conflicts []conflict, wouldChange []string) error {
	evidence := []string{"The manifest would change:"}
	for _, line := range wouldChange {
		evidence = append(evidence, "  "+line)
	}
	return permanentError("it differs from the manifest, and "+ownership(conflicts), evidence,
		"To take those fields over, set force_conflicts = true; if the other manager still runs, it may write them back. "+
			"To leave the CRD to it, use names.")
}

// ownership says who owns what: "helm" owns spec.versions.
func ownership(conflicts []conflict) string {
	var managers []string
	fields := map[string][]string{}
	for _, c := range conflicts {
		if fields[c.manager] == nil {
			managers = append(managers, c.manager)
		}
		if !slices.Contains(fields[c.manager], c.field) {
			fields[c.manager] = append(fields[c.manager], c.field)
		}
	}
	slices.Sort(managers)
	for i, manager := range managers {
		slices.Sort(fields[manager])
		managers[i] = fmt.Sprintf("field manager %q owns %s", manager, strings.Join(display.Capped(fields[manager], 3), ", "))
	}
	return strings.Join(managers, "; ")
}

// checkStoredVersions refuses, as the server would but with the way out, to drop a version in
// which objects may be stored.
func checkStoredVersions(desired, live Definition) error {
	dropped := slices.DeleteFunc(slices.Clone(live.Status.StoredVersions), func(name string) bool { return desired.version(name) != nil })
	storage := desired.info("").StorageVersion
	if len(dropped) == 0 || storage == "" {
		return nil
	}
	old := strings.Join(dropped, " and ")
	return permanentError(fmt.Sprintf("the manifest drops %s, in which objects may still be stored (status.storedVersions)", old), []string{
		"To migrate them:",
		fmt.Sprintf("1. Apply a manifest that still has %s, with %s as the storage version.", old, storage),
		"2. Write every object again, which stores it as " + storage + ":",
		fmt.Sprintf("     kubectl get %s --all-namespaces -o json | kubectl replace -f -", live.Name()),
		"3. Record that this is done:",
		fmt.Sprintf(`     kubectl patch crd %s --subresource=status --type=merge -p '{"status":{"storedVersions":[%q]}}'`,
			live.Name(), storage),
		"4. Apply this manifest again.",
	}, "")
}

var (
	// The API server answers these with a 500, though they will never heal.
	malformed = regexp.MustCompile(`(?s)failed to create typed patch object \(.*?\): (?:errors:\s*)?(.*)`)
	oversized = regexp.MustCompile(`request is too large|larger than max`)
	// goValue is a whole struct as the server prints it into a validation error.
	goValue = regexp.MustCompile(`(?s)Invalid value: (?:\[\]\S*|[\w.]*)?[{\[].*[}\]]: `)
)

// explainWrite sorts the error of a write into what is worth another try and what is not.
func explainWrite(err error) error {
	e := kube.AsError(err)
	var faults []string
	match := malformed.FindStringSubmatch(e.Status.Message)
	switch {
	case e.Status.Code == http.StatusConflict, kube.IsAbsence(err):
		return errOvertaken
	case e.Status.Code == http.StatusRequestEntityTooLarge, oversized.MatchString(e.Status.Message):
		return permanentError("it is too large for the cluster to store", []string{e.Status.Message},
			"Many projects publish their CRDs without descriptions too.")
	case match != nil:
		for line := range strings.Lines(match[1]) {
			faults = append(faults, strings.TrimPrefix(strings.TrimSpace(line), "."))
		}
	case e.Status.Reason == metav1.StatusReasonInvalid:
		for _, cause := range causesOf(err) {
			fault := display.Line(goValue.ReplaceAllString(cause.Message, ""))
			if cause.Field != "" {
				fault = cause.Field + ": " + fault
			}
			faults = append(faults, fault)
		}
	}
	if len(faults) == 0 {
		return err
	}
	return permanentError("the API server refuses it: "+faults[0], faults[1:], "")
}

// permanentError is an error that a retry will not fix.
func permanentError(why string, evidence []string, hint string) *kube.Error {
	return &kube.Error{Fault: kube.BadRequest, Message: strings.Join(append([]string{why}, evidence...), "\n"), Hint: hint}
}
