package acctest

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

// Process is a Terraform command that is running. It is interrupted if the test ends first.
type Process struct {
	t      testing.TB
	tf     *Terraform
	cmd    *exec.Cmd
	output lockedBuffer
	done   chan struct{}
}

// Start runs any command in the background, without colour or prompts.
func (tf *Terraform) Start(command string, args ...string) *Process {
	tf.t.Helper()
	cmd := exec.CommandContext(tf.t.Context(), tf.program, append([]string{command}, args...)...)
	cmd.Dir = tf.Dir
	cmd.Env = append(os.Environ(), "TF_CLI_CONFIG_FILE="+tf.cliConfig, "TF_CLI_ARGS=-no-color",
		"TF_INPUT=0", "TF_IN_AUTOMATION=1", "CHECKPOINT_DISABLE=1", "KUBE_PROGRESS_FILE="+filepath.Join(tf.Dir, progressFile))
	cmd.Env = append(cmd.Env, tf.Env...)
	// A Terraform that is killed leaves its provider running.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 15 * time.Second

	p := &Process{t: tf.t, tf: tf, cmd: cmd, done: make(chan struct{})}
	cmd.Stdout, cmd.Stderr = &p.output, &p.output
	must(tf.t, cmd.Start())
	go func() {
		defer close(p.done)
		_ = cmd.Wait() // The exit code is read from ProcessState.
	}()
	tf.t.Cleanup(func() { <-p.done })
	return p
}

// overridesWarning comes with every command, and would hide whether the provider warned.
var overridesWarning = regexp.MustCompile(`(?s)\s*Warning: Provider development overrides are in effect.*?published\s+releases\.\n`)

// Output returns standard output and standard error so far, interleaved.
func (p *Process) Output() string {
	return overridesWarning.ReplaceAllString(p.output.String(), "\n")
}

// Running reports whether the command has yet to exit.
func (p *Process) Running() bool {
	select {
	case <-p.done:
		return false
	default:
		return true
	}
}

// AwaitOutput returns once the command has printed the text, such as "Creating...".
func (p *Process) AwaitOutput(text string) {
	p.t.Helper()
	p.await(p.Output, text)
}

// AwaitProgress returns once a gate has reported the text, so that a test can change the cluster
// at a known point of the wait.
func (p *Process) AwaitProgress(text string) {
	p.t.Helper()
	p.await(p.tf.Progress, text)
}

func (p *Process) await(read func() string, text string) {
	p.t.Helper()
	for {
		running := p.Running()
		if contains(read(), text) {
			return
		}
		if !running {
			p.t.Fatalf("Terraform exited without reporting %q:\n%s\n%s", text, p.tf.Progress(), p.Output())
		}
		time.Sleep(50 * time.Millisecond)
	}
}

// Interrupt does what Ctrl-C does.
func (p *Process) Interrupt() {
	p.t.Helper()
	must(p.t, p.cmd.Process.Signal(os.Interrupt))
}

// Wait returns once the command has exited.
func (p *Process) Wait() Result {
	<-p.done
	return Result{Output: p.Output(), ExitCode: p.cmd.ProcessState.ExitCode(), t: p.t}
}

// Result is how a Terraform command ended.
type Result struct {
	Output   string
	ExitCode int

	t testing.TB
}

// Contains reports whether the output has the text, wherever Terraform wrapped its lines.
func (r Result) Contains(text string) bool { return contains(r.Output, text) }

// Expect ends the test unless the command exited with the code and printed each of the texts.
func (r Result) Expect(code int, texts ...string) Result {
	r.t.Helper()
	if r.ExitCode != code {
		r.t.Fatalf("Terraform exited with %d, want %d:\n%s", r.ExitCode, code, r.Output)
	}
	for _, text := range texts {
		if !r.Contains(text) {
			r.t.Fatalf("Terraform did not print %q:\n%s", text, r.Output)
		}
	}
	return r
}

func contains(output, text string) bool {
	return strings.Contains(strings.Join(strings.Fields(output), " "), strings.Join(strings.Fields(text), " "))
}

type lockedBuffer struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buf.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buf.String()
}
