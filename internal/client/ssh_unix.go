//go:build unix

package client

import (
	"io/fs"
	"os"
	"os/exec"
	"syscall"
)

// detach gives a process no terminal, so that it cannot open /dev/tty.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// tooOpenForSSH reports whether ssh would ignore a private key for its permissions.
func tooOpenForSSH(key fs.FileInfo) bool {
	stat, ok := key.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Getuid() && key.Mode()&0o077 != 0
}

// terminate asks a process to end and, if it was detached, all that it started.
func terminate(cmd *exec.Cmd) error {
	if cmd.SysProcAttr != nil {
		return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM)
	}
	return cmd.Process.Signal(syscall.SIGTERM)
}
