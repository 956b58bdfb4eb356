package readiness

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
	"time"

	"terraform-provider-k8s/internal/readiness/report"
)

// everything returns each text that a wait hands to an error, a file or state.
func (o outcome) everything(w *world) string {
	return fmt.Sprint(o.Headline, o.Detail, o.Summary, o.Diff, o.Objects, o.Warnings, o.Differences, w.lines,
		report.JSON(o.Report, "", time.Now()), report.Markdown(o.Report, ""))
}

func TestASecretsValueIsMaskedWhereverTheClusterQuotesIt(t *testing.T) {
	const value = "plum-Tree-harbour"
	encoded := base64.StdEncoding.EncodeToString([]byte(value))
	text := `{apiVersion: v1, kind: Secret, metadata: {name: db}, data: {a: ` + encoded + `}, stringData: {flag: "true"}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: migrate}}
---
{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}}`
	for name, source := range map[string]func(*world) Spec{
		"manifest": func(w *world) Spec { return Spec{Manifest: w.parse(text)} },
		"release":  func(w *world) Spec { w.record(1, `"namespace": "default",`, "", text); return Spec{Release: "shop"} },
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				w.Put(`{kind: Secret, metadata: {name: db}, data: {a: %s, flag: dHJ1ZQ==}}`, encoded)
				w.Put(`{kind: Widget, metadata: {name: a}, status: {conditions: [{type: Ready, status: "True", message: "signed in with %s"}]}}`, value)
				w.Put(`{kind: Event, metadata: {name: e}, involvedObject: {kind: Job, name: migrate, uid: migrate}, type: Warning, reason: Refused, message: "sent %s"}`, encoded)
				// The value lies across the point at which a long line is cut.
				w.SetLog("migrate-a", "retry is true\ntried "+value+"\n"+strings.Repeat(".", 388)+value+"\nDSN=postgres://app:otherPass1@db/shop\n")
				w.job(`{active: 1}`, `{name: app, state: {terminated: {exitCode: 1, message: "no login with `+value+`"}}}`)
				w.at(5, func() { w.job(`{conditions: [{type: Failed, status: "True", message: "gave up on `+value+`"}]}`, "") })

				got := w.wait(source(w)).ended(Failed, 5, 6, "retry is true", "tried (hidden)", "sent (hidden)", "gave up on (hidden)")
				all := got.everything(w)
				for _, leak := range []string{value[:8], encoded[:10], "otherPass1"} {
					if strings.Contains(all, leak) {
						t.Errorf("%q is in:\n%s", leak, all)
					}
				}
			})
		})
	}
}
