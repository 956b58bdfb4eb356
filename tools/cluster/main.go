// Command cluster gives tests and demos a local cluster, and removes it afterwards.
//
//	cluster run [-audit] -- COMMAND [ARG...]
//	cluster serve [-audit] [-control-plane-only]
//	cluster provider NAME
//
// run exits as its command does. The command finds the cluster in K8S_TEST_KUBECONFIG and the
// pinned tools on PATH. If K8S_TEST_KUBECONFIG is already set, no cluster is started.
//
// serve prints the path of a kubeconfig, and keeps the cluster until its standard input closes.
// It answers the input lines "stop-apiserver" and "start-apiserver" with "ok" once they are done.
//
// provider prints the path of one of HashiCorp's providers, for tests that use it beside this one.
package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"terraform-provider-k8s/tools/localcluster"
	"terraform-provider-k8s/tools/toolchain"
)

var errUsage = errors.New("usage: cluster run [FLAG...] -- COMMAND [ARG...], cluster serve [FLAG...], or cluster provider NAME")

func main() {
	err := dispatch(os.Args[1:])
	if exit, ok := errors.AsType[commandExit](err); ok {
		os.Exit(int(exit))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "cluster:", err)
		os.Exit(1)
	}
}

// commandExit is the exit code of a command that has had its own say about why it failed.
type commandExit int

func (e commandExit) Error() string { return fmt.Sprintf("exit code %d", int(e)) }

func dispatch(args []string) error {
	if len(args) == 0 {
		return errUsage
	}
	var opts localcluster.Options
	flags := flag.NewFlagSet("cluster "+args[0], flag.ExitOnError)
	flags.BoolVar(&opts.Audit, "audit", false, "keep an audit log; run names it in K8S_TEST_AUDIT_LOG")
	flags.BoolVar(&opts.ControlPlaneOnly, "control-plane-only", false, "start etcd and the API server alone")
	if err := flags.Parse(args[1:]); err != nil {
		return err
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	switch {
	case args[0] == "run" && flags.NArg() > 0:
		return run(ctx, opts, flags.Args())
	case args[0] == "serve" && flags.NArg() == 0:
		return serve(ctx, opts)
	case args[0] == "provider" && flags.NArg() == 1:
		path, err := toolchain.Provider(ctx, flags.Arg(0))
		if err == nil {
			fmt.Println(path)
		}
		return err
	default:
		return errUsage
	}
}

func run(ctx context.Context, opts localcluster.Options, command []string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	extra := []string{"K8S_TEST_CLUSTER_TOOL=" + self}
	kubeconfig := os.Getenv("K8S_TEST_KUBECONFIG")
	if kubeconfig == "" {
		cluster, err := localcluster.Start(ctx, opts)
		if err != nil {
			return err
		}
		defer stop(cluster)
		kubeconfig = cluster.Kubeconfig
		extra = append(extra, "K8S_TEST_AUDIT_LOG="+cluster.AuditLog)
	}
	// Each package's tests run in that package's directory.
	if kubeconfig, err = filepath.Abs(kubeconfig); err != nil {
		return err
	}
	env, err := localcluster.Environ(ctx, kubeconfig)
	if err != nil {
		return err
	}

	// Going through env looks the command up on the new PATH.
	cmd := exec.CommandContext(ctx, "env", command...)
	cmd.Env = append(env, extra...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 10 * time.Second
	err = cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return commandExit(max(exit.ExitCode(), 1))
	}
	return err
}

func serve(ctx context.Context, opts localcluster.Options) error {
	cluster, err := localcluster.Start(ctx, opts)
	if err != nil {
		return err
	}
	defer stop(cluster)
	// Nothing interrupts a read of standard input, so let signals end the process from here on.
	// The cluster does not outlive it.
	signal.Reset()
	fmt.Println(cluster.Kubeconfig)

	requests := map[string]func(context.Context) error{
		"stop-apiserver":  cluster.StopAPIServer,
		"start-apiserver": cluster.StartAPIServer,
	}
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		do, ok := requests[lines.Text()]
		if !ok {
			return fmt.Errorf("%q is neither stop-apiserver nor start-apiserver", lines.Text())
		}
		if err := do(ctx); err != nil {
			return err
		}
		fmt.Println("ok")
	}
	return lines.Err()
}

func stop(cluster *localcluster.Cluster) {
	if err := cluster.Stop(); err != nil {
		fmt.Fprintf(os.Stderr, "cluster: could not remove the cluster in %s: %v\n", filepath.Dir(cluster.Kubeconfig), err)
	}
}
