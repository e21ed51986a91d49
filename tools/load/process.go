package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// A process is a child of ours.
type process struct {
	cmd    *exec.Cmd
	addr   string     // that it listens on
	beside []*process // which stop with it
}

func (p *process) stop() {
	_ = p.cmd.Process.Kill() // it may have ended already
	_ = p.cmd.Wait()
	for _, other := range p.beside {
		other.stop()
	}
}

// usage is CPU time so far, and memory with shared pages divided among their sharers.
type usage struct {
	cpu time.Duration
	kib int
}

// usage adds up the process and all its descendants, from /proc.
func (p *process) usage() (total usage) {
	children := map[int][]int{}
	all, _ := filepath.Glob("/proc/[0-9]*") // the pattern is sound
	for _, dir := range all {
		pid, _ := strconv.Atoi(filepath.Base(dir))
		parent := numberAfter(dir+"/status", "\nPPid:")
		children[parent] = append(children[parent], pid)
	}
	for family := []int{p.cmd.Process.Pid}; len(family) > 0; family = append(family[1:], children[family[0]]...) {
		dir := fmt.Sprint("/proc/", family[0])
		total.kib += numberAfter(dir+"/smaps_rollup", "\nPss:")
		threads, _ := filepath.Glob(dir + "/task/*/schedstat")
		for _, thread := range threads {
			total.cpu += time.Duration(numberAfter(thread, ""))
		}
	}
	return total
}

// numberAfter reads the number that follows a label in a file, or 0 if its
// process has ended.
func numberAfter(path, label string) (n int) {
	text, _ := os.ReadFile(path)
	_, rest, _ := strings.Cut(string(text), label)
	_, _ = fmt.Sscan(rest, &n)
	return n
}
