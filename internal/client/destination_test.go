package client

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestDestinationsAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct{ typed, port, want string }{
		{"tetris.example.com", "", "-- tetris.example.com"},
		{" my_alias ", "23234", "-p 23234 -- my_alias"},
		{"me@host:2222", "", "-p 2222 -- me@host"},
		{"host:2222", "2222", "-p 2222 -- host"},
		{"SSH://me@work@host:2222/", "", "-p 2222 -- me@work@host"},
		{"ssh://host", "7", "-p 7 -- host"},
		{"2001:db8::1", "", "-- 2001:db8::1"},
		{"[::1]", "", "-- ::1"},
		{"me@[fe80::1%eth0]:22", "", "-p 22 -- me@fe80::1%eth0"},
	} {
		d, err := parseDestination(c.typed, c.port)
		expect.NoError(t, err)
		expect.Equal(t, c.typed, strings.Join(d.words(nil), " "), c.want)
	}
	for _, typed := range []string{"", "-v", "me@-v", "-v@host", "ssh://-v", "@host", "me@", "two words", "https://host", "host/path", "a:b:c", "host\x1b"} {
		_, err := parseDestination(typed, "")
		expect.Error(t, err, "is not a host")
	}
	for typed, port := range map[string]string{"host:0": "", "host:ssh": "", "a": "65536", "b": "-1"} {
		_, err := parseDestination(typed, port)
		expect.Error(t, err, "is not a port")
	}
	_, err := parseDestination("host:1", "2")
	expect.Error(t, err, "give only one")
}

func FuzzDestination(f *testing.F) {
	f.Add("ssh://me@[::1]:22/")
	f.Fuzz(func(t *testing.T, typed string) {
		if d, err := parseDestination(typed, ""); err == nil {
			if host := d.host[strings.LastIndex(d.host, "@")+1:]; d.host[0] == '-' || host[0] == '-' || strings.ContainsFunc(d.host, unicode.IsControl) {
				t.Errorf("%q gives the host %q", typed, d.host)
			}
		}
	})
}

func TestTheSSHCommandIsSplitAsAShellWould(t *testing.T) {
	self, err := os.Executable()
	expect.NoError(t, err)
	home, err := os.UserHomeDir()
	expect.NoError(t, err)
	words, err := splitProgram(shellWords(self) + ` -o "User=a b" -F ~/config ` + shellWords("it's"))
	expect.NoError(t, err)
	expect.Equal(t, "options", words[1:], []string{"-o", "User=a b", "-F", filepath.Join(home, "config"), "it's"})
	for line, want := range map[string]string{"": "a whole command", `ssh -i "key`: "quotes closed", "no-such-ssh -v": "install OpenSSH", "tools/PLINK.EXE -batch": "needs OpenSSH"} {
		_, err := splitProgram(line)
		expect.Error(t, err, want)
	}
}
