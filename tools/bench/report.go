package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"terraform-provider-k8s/tools/toolchain"
)

// row holds one figure against one target.
type row struct {
	title, value, ratio, target string
	peers                       []string
	met                         bool
}

// unit writes a quantity.
type unit func(float64) string

// compared is a value beside a peer's, with no target.
func compared(title string, write unit, value float64, peer string, peerValue float64) row {
	return row{title: title, value: write(value), ratio: fmt.Sprintf("%.2fx", value/peerValue)}.beside(peer, write(peerValue))
}

// within is met by a value of at most some times a peer's.
func within(title string, write unit, value float64, peer string, peerValue, times float64) row {
	r := compared(title, write, value, peer, peerValue)
	r.target, r.met = fmt.Sprintf("at most %gx", times), value > 0 && value <= times*peerValue
	return r
}

// faster is met by a time that a peer takes at least some times over.
func faster(title string, seconds float64, peer string, peerSeconds, times float64) row {
	return row{
		title: title, value: duration(seconds), met: seconds*times <= peerSeconds,
		ratio: fmt.Sprintf("%.1fx faster", peerSeconds/seconds), target: fmt.Sprintf("at least %gx faster", times),
	}.beside(peer, duration(peerSeconds))
}

func under(title string, write unit, value, limit float64) row {
	return row{title: title, value: write(value), target: "under " + write(limit), met: value < limit}
}

func atMost(title string, n, limit int) row {
	r := row{title: title, value: count(n), target: "at most " + count(limit), met: n <= limit}
	if limit == 0 {
		r.target = "0"
	}
	return r
}

// beside adds a peer's figure. A ratio is to the first.
func (r row) beside(peer, value string) row {
	r.peers = append(slices.Clip(r.peers), peer+": "+value)
	return r
}

func table(rows []row) string {
	var text strings.Builder
	text.WriteString("| Measure | This provider | Beside | Ratio | Target | Result |\n|---|---|---|---|---|---|\n")
	for _, r := range rows {
		result := "**missed**"
		if r.met {
			result = "met"
		} else if r.target == "" {
			result = ""
		}
		fmt.Fprintf(&text, "| %s |\n", strings.Join([]string{r.title, r.value, strings.Join(r.peers, "; "), r.ratio, r.target, result}, " | "))
	}
	return text.String()
}

const (
	kib = 1 << 10
	mib = 1 << 20
)

func count(n int) string { return strconv.Itoa(n) }

func duration(seconds float64) string {
	if seconds < 1 {
		return rounded(seconds*1000) + " ms"
	}
	return rounded(seconds) + " s"
}

func size(bytes float64) string {
	if bytes < mib {
		return rounded(bytes/kib) + " KiB"
	}
	return rounded(bytes/mib) + " MiB"
}

func megabytes(bytes float64) string { return rounded(bytes/1e6) + " MB" }

// rounded keeps three digits, and never uses an exponent.
func rounded(value float64) string {
	if value >= 100 {
		return fmt.Sprintf("%.0f", value)
	}
	return fmt.Sprintf("%.3g", value)
}

// conditions describes the hardware and the versions.
func conditions(runs int) string {
	cli := toolchain.Terraform()
	return fmt.Sprintf("Measured with `-runs %d` on %d cores of %s, %s/%s, shared with the cluster. "+
		"Kubernetes and kubectl %s, %s %s, hashicorp/kubernetes %s.",
		runs, runtime.NumCPU(), hardware(), runtime.GOOS, runtime.GOARCH,
		toolchain.APIServer().Version, cli.Name, cli.Version, peer.version)
}

func hardware() string {
	processor, memory, memoryUnit := procField("cpuinfo", "model name"), procField("meminfo", "MemTotal"), float64(kib)
	if runtime.GOOS == "darwin" {
		processor, memory, memoryUnit = sysctl("machdep.cpu.brand_string"), sysctl("hw.memsize"), 1
	}
	if processor == "" {
		processor = "an unnamed processor"
	}
	var amount float64
	if _, err := fmt.Sscan(memory, &amount); err != nil {
		return processor
	}
	return fmt.Sprintf("%s with %.0f GiB of memory", processor, amount*memoryUnit/(1<<30))
}

func procField(file, name string) string {
	text, _ := os.ReadFile("/proc/" + file)
	if match := regexp.MustCompile(`(?m)^` + name + `\s*: *(.*)$`).FindSubmatch(text); match != nil {
		return string(match[1])
	}
	return ""
}

func sysctl(name string) string {
	text, _ := exec.Command("sysctl", "-n", name).Output()
	return strings.TrimSpace(string(text))
}
