package client

import (
	"io/fs"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// detach gives a process a hidden console of its own, so that it cannot read the player's.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}

// tooOpenForSSH leaves access control lists to ssh.
func tooOpenForSSH(fs.FileInfo) bool { return false }

func terminate(cmd *exec.Cmd) error { return cmd.Process.Kill() }
