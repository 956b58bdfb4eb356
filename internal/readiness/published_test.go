package readiness

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"terraform-provider-k8s/internal/readiness/report"
)

// The JSON is a published format, so these are its exact bytes.
func TestTheJSONReport(t *testing.T) {
	inWorld(t, func(w *world) {
		w.readyWidget("a")
		const passed = `{"title":"t","namespace":"default","time":"2000-01-01T00:00:00Z","ready":true,"status":"ready","duration_seconds":0,"headline":"","counts":{"ready":1},` +
			`"objects":[],"logs":[],"events":[],"differences":[],"warnings":[]}` + "\n"
		if got := report.JSON(w.wait(named("Widget", "a")).Report, "t", time.Now()); got != passed {
			t.Errorf("got  %swant %s", got, passed)
		}

		w.SetLog("migrate-a", "no such column")
		w.Put(`{kind: Event, metadata: {name: e}, involvedObject: {apiVersion: batch/v1, kind: Job, namespace: default, name: migrate, uid: migrate}, type: Warning, reason: Limit, message: reached, count: 2}`)
		w.job(jobFailed, `{name: app, state: {terminated: {exitCode: 1}}}`)
		spec := Spec{Manifest: w.parse(`{apiVersion: batch/v1, kind: Job, metadata: {name: migrate, labels: {tier: db, password: hunter2}}}`)}
		spec.OnDiff = "report"
		const failed = `{"title":"t","namespace":"default","time":"2000-01-01T00:00:00Z","ready":false,"status":"failed","duration_seconds":0,` +
			`"headline":"Job default/migrate has failed: BackoffLimitExceeded; container \"app\" crashed (exit code 1)","counts":{"failed":1},` +
			`"objects":[{"object":"Job/default/migrate","state":"failed","reason":"BackoffLimitExceeded",` +
			`"message":"BackoffLimitExceeded; container \"app\" crashed (exit code 1)","children":[` +
			`{"object":"Pod/default/migrate-a","state":"failing","reason":"Crashed","message":"container \"app\" crashed (exit code 1)","children":[]}]}],` +
			`"logs":[{"object":"Job/default/migrate","pod":"migrate-a","container":"app","lines":["no such column"]}],` +
			`"events":[{"object":"Job/default/migrate","reason":"Limit","message":"reached","count":2}],` +
			`"differences":[{"object":"Job/default/migrate","path":"metadata.labels.password","desired":"(hidden)","live":"(absent)"},` +
			`{"object":"Job/default/migrate","path":"metadata.labels.tier","desired":"db","live":"(absent)"}],"warnings":[]}` + "\n"
		if got := report.JSON(w.wait(spec).Report, "t", time.Now()); got != failed {
			t.Errorf("got  %swant %s", got, failed)
		}
	})
}

func TestInMarkdownTextFromTheClusterStaysText(t *testing.T) {
	const markup = "``` @team <img src=x> [a](b) ````"
	inWorld(t, func(w *world) {
		w.SetLog("migrate-a", "````\n"+markup)
		w.job(`{conditions: [{type: Failed, status: "True", message: "`+markup+`"}]}`, `{name: app, state: {terminated: {exitCode: 1}}}`)
		text := report.Markdown(w.wait(named("Job", "migrate")).Report, "a\n# "+markup)
		if strings.Count(text, "@team") < 4 {
			t.Errorf("the title, the headline, the table or the log is not in:\n%s", text)
		}
		outside := regexp.MustCompile("(?s)`{5}.*?`{5}").ReplaceAllString(text, "")
		if got := strings.Join(strings.Fields(outside), " "); got != "### Did not pass: (0.0s)" {
			t.Errorf("outside code stands %q, in:\n%s", got, text)
		}
	})
}
