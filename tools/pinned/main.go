// Command pinned runs a development tool at its pinned version, installing it first if need be.
//
//	pinned NAME [ARG...]
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"

	"terraform-provider-k8s/tools/toolchain"
)

// tools lists each command's program, followed by the programs that it looks for on PATH.
var tools = [][]toolchain.Tool{
	{toolchain.Actionlint},
	{toolchain.GolangciLint},
	{toolchain.Goreleaser},
	{toolchain.Tfplugindocs, toolchain.Terraform()},
	{toolchain.Terraform()},
}

func main() {
	fmt.Fprintln(os.Stderr, "pinned:", become(os.Args[1:]))
	os.Exit(1)
}

// become replaces this process with the tool, so it returns only on failure.
func become(args []string) error {
	if len(args) == 0 {
		return errors.New("usage: pinned NAME [ARG...]")
	}
	for _, needed := range tools {
		if needed[0].Name != args[0] {
			continue
		}
		paths, err := toolchain.Paths(context.Background(), needed...)
		if err != nil {
			return err
		}
		if err := os.Setenv("PATH", toolchain.SearchPath(paths)); err != nil {
			return err
		}
		return syscall.Exec(paths[0], args, os.Environ())
	}
	return fmt.Errorf("no version of %q is pinned", args[0])
}
