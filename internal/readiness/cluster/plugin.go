package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clientauthv1 "k8s.io/client-go/pkg/apis/clientauthentication/v1"
	"k8s.io/client-go/rest"
)

const (
	complaintTimeout = 3 * time.Second
	// complaintLife keeps the extra runs of a plugin that goes on failing to a few in each window.
	complaintLife  = 10 * time.Second
	complaintLines = 3
	complaintBytes = 4 << 10
)

// credentialPlugin words what goes wrong with an exec plugin, which client-go runs.
type credentialPlugin struct {
	config *rest.Config

	mu    sync.Mutex
	said  string
	heard time.Time
}

func (p *credentialPlugin) command() string { return p.config.ExecProvider.Command }

func (p *credentialPlugin) silence() string {
	return fmt.Sprintf("the credential plugin %q has not answered", p.command())
}

// failure returns nil unless err is the plugin's.
func (p *credentialPlugin) failure(ctx context.Context, err error) *Error {
	cause, ok := strings.CutPrefix(err.Error(), "getting credentials: ")
	if !ok {
		return nil
	}
	cause, _, _ = strings.Cut(cause, "\n")
	e := &Error{
		Fault: Untrusted, Message: fmt.Sprintf("the credential plugin %q failed: %s", p.command(), cause),
		Hint: "Run the plugin by hand, with the same arguments and environment, to see its output.",
	}
	// Its words are a hint, since a message can go into state.
	if said := p.complaint(ctx); said != "" {
		e.Hint = "The plugin said: " + said
	}
	return e
}

// complaint returns the last lines of the plugin's standard error, or "" if it does not fail again in
// time. client-go reports the exit code alone, and sends standard error where Terraform drops it, so
// the plugin is run once more.
func (p *credentialPlugin) complaint(ctx context.Context) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Since(p.heard) > complaintLife {
		p.said, p.heard = p.rerun(ctx), time.Now()
	}
	return p.said
}

func (p *credentialPlugin) rerun(ctx context.Context) string {
	info, err := execInfo(p.config)
	if err != nil {
		return ""
	}
	ctx, cancel := context.WithTimeout(ctx, complaintTimeout)
	defer cancel()
	plugin := p.config.ExecProvider
	cmd := exec.CommandContext(ctx, plugin.Command, plugin.Args...)
	cmd.Env = os.Environ()
	for _, variable := range plugin.Env {
		cmd.Env = append(cmd.Env, variable.Name+"="+variable.Value)
	}
	cmd.Env = append(cmd.Env, "KUBERNETES_EXEC_INFO="+string(info))
	// Standard output is where the credential would be, and is never read.
	var stderr tail
	cmd.Stderr, cmd.WaitDelay = &stderr, 500*time.Millisecond
	if _ = cmd.Run(); cmd.ProcessState == nil || cmd.ProcessState.Success() || ctx.Err() != nil {
		return ""
	}
	return withoutKeys(stderr.lastLines(complaintLines))
}

// execInfo is what client-go tells a plugin. The two versions of the protocol have the same fields.
func execInfo(config *rest.Config) ([]byte, error) {
	info := clientauthv1.ExecCredential{TypeMeta: metav1.TypeMeta{APIVersion: config.ExecProvider.APIVersion, Kind: "ExecCredential"}}
	if config.ExecProvider.ProvideClusterInfo {
		cluster, err := rest.ConfigToExecCluster(config)
		if err != nil {
			return nil, err
		}
		info.Spec.Cluster = new(clientauthv1.Cluster)
		if err := clientauthv1.Convert_clientauthentication_Cluster_To_v1_Cluster(cluster, info.Spec.Cluster, nil); err != nil {
			return nil, err
		}
	}
	return json.Marshal(info)
}

var longWord = regexp.MustCompile(`[\w+/=-]{32,}`)

// withoutKeys masks what looks like a key or a token, which a plugin may trace or quote.
func withoutKeys(text string) string {
	return longWord.ReplaceAllStringFunc(text, func(word string) string {
		if strings.ContainsAny(word, "0123456789") {
			return "(masked)"
		}
		return word
	})
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	*t = append(*t, p...)
	*t = (*t)[max(0, len(*t)-complaintBytes):]
	return len(p), nil
}

// lastLines joins the last lines that are not blank into one.
func (t *tail) lastLines(n int) string {
	var lines []string
	for line := range strings.Lines(strings.ToValidUTF8(string(*t), "")) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines[max(0, len(lines)-n):], " ")
}
