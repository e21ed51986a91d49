package sshtest

import "testing"

func TestOtherKindsOfTerminal(t *testing.T) {
	const output = "aä█"
	var w widener
	if got := string(w.recode([]byte(output[:4]))) + string(w.recode([]byte(output[4:]))); got != "aä█ " {
		t.Errorf("with wide glyphs it shows %q", got)
	}
	if got := string(fromLatin1([]byte(output))); got != "aÃ¤â" {
		t.Errorf("in Latin-1 it shows %q", got)
	}
}
