package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
)

const meterCommand = "meter"

// mode says whether a program runs under the meter, which adds a few milliseconds to its start.
type mode string

const (
	plain   mode = "plain"
	metered mode = "metered"
)

// meter runs a command, appends the kernel's account of its CPU time and peak memory to a file, and
// returns its exit code. It is a process of its own because only a parent gets that account, and
// because Linux starts a child's peak at the size of its parent.
func meter(path string, command []string) int {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	defer file.Close()
	fmt.Fprintln(file, "started")
	if err := cmd.Run(); cmd.ProcessState == nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	state := cmd.ProcessState
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak *= kib
	}
	fmt.Fprintln(file, (state.UserTime() + state.SystemTime()).Seconds(), peak)
	return state.ExitCode()
}

// readMeter returns the total CPU seconds and the highest peak of the processes in a meter's file.
// Terraform starts a provider several times in one apply.
func readMeter(path string) (cpu, peak float64, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return 0, 0, err
	}
	unfinished := 0
	for line := range strings.Lines(string(text)) {
		if line == "started\n" {
			unfinished++
			continue
		}
		var seconds, bytes float64
		if _, err := fmt.Sscan(line, &seconds, &bytes); err != nil {
			return 0, 0, err
		}
		unfinished--
		cpu, peak = cpu+seconds, max(peak, bytes)
	}
	if unfinished != 0 {
		return 0, 0, fmt.Errorf("%d processes were killed before their use of memory was recorded", unfinished)
	}
	return cpu, peak, nil
}
