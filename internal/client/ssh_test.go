package client

import (
	"strings"
	"testing"
)

func TestPuTTYIsRefusedWithTheReason(t *testing.T) {
	for _, line := range []string{"plink", "plink -batch", `"C:/Program Files/PuTTY/PLINK.EXE"`} {
		if _, err := splitProgram(line); err == nil || !strings.Contains(err.Error(), "needs OpenSSH") {
			t.Errorf("--ssh %s: the error is %v, want one that asks for OpenSSH", line, err)
		}
	}
}
