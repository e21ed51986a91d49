package server

import (
	"net/netip"
	"testing"
)

func TestAnAddressGivesItsSSHCommand(t *testing.T) {
	for text, want := range map[string]string{
		"tetris.example.com":       "ssh tetris.example.com",
		"tetris.example.com:22":    "ssh tetris.example.com",
		"tetris.example.com:23234": "ssh -p 23234 tetris.example.com",
		"192.0.2.1:65535":          "ssh -p 65535 192.0.2.1",
		"2001:db8::1":              "ssh 2001:db8::1",
		"[2001:db8::1]":            "ssh 2001:db8::1",
		"[2001:db8::1]:2222":       "ssh -p 2222 2001:db8::1",
	} {
		if address, err := ParseAddress(text); err != nil || address.SSH() != want {
			t.Errorf("%s gives %q and %v, want %q", text, address.SSH(), err, want)
		}
	}
}

func TestABadAddressIsRefused(t *testing.T) {
	for _, text := range []string{"", ":22", "host:", "host:0", "host:65536", "host:ssh", "ssh://host", "me@host", "two words", "-host", "host\n"} {
		if address, err := ParseAddress(text); err == nil {
			t.Errorf("%q was taken as %q", text, address.SSH())
		}
	}
}

func TestAListenerIsNamedAsItsOwnMachineReachesIt(t *testing.T) {
	for listener, want := range map[string]string{
		"127.0.0.1:23234":         "ssh -p 23234 localhost",
		"0.0.0.0:22":              "ssh localhost",
		"[::]:23234":              "ssh -p 23234 localhost",
		"[::ffff:192.0.2.1]:2222": "ssh -p 2222 192.0.2.1",
	} {
		if got := ListeningAt(netip.MustParseAddrPort(listener)).SSH(); got != want {
			t.Errorf("%s gives %q, want %q", listener, got, want)
		}
	}
}
