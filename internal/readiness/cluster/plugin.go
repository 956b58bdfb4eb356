package cluster

import (
	"context"
	"encoding/json"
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

// complaint is what a failing credential plugin says. client-go reports the exit code alone, and
// sends the plugin's standard error where Terraform drops it, so the plugin is run once more.
type complaint struct {
	config *rest.Config

	mu    sync.Mutex
	text  string
	heard time.Time
}

// hear returns the last lines of the plugin's standard error, or "" if it does not fail again in time.
func (c *complaint) hear(ctx context.Context) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.heard) > complaintLife {
		c.text, c.heard = c.run(ctx), time.Now()
	}
	return c.text
}

func (c *complaint) run(ctx context.Context) string {
	info, err := execInfo(c.config)
	if err != nil {
		return ""
	}
	ctx, cancel := context.WithTimeout(ctx, complaintTimeout)
	defer cancel()
	plugin := c.config.ExecProvider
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
