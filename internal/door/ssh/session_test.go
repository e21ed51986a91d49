package ssh

import (
	"io"
	"strings"
	"testing"

	gossh "golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/keys"
)

// A typist is a channel that always has a key to read.
type typist struct{ gossh.Channel }

func (typist) Read([]byte) (int, error) { return 1, nil }

func detachedSession() *Session {
	d, _ := door.New(door.Config{MaxConnections: 1})
	d.SetPolicy(door.Policy{Admins: func(keys.Fingerprint) bool { return true }}) // so that nothing waits
	c := d.Accept(func() {})
	c.LogIn(door.Client{Key: "admin"}, "")
	return newSession(&connection{Conn: c, server: &Server{}})
}

// BenchmarkKey measures what a Session adds to reading a key and answering it.
func BenchmarkKey(b *testing.B) {
	s := detachedSession()
	s.channel, s.stdout.to, s.hasTerminal = typist{}, io.Discard, true
	buffer := make([]byte, 64)
	b.ReportAllocs()
	for b.Loop() {
		_, _ = s.Read(buffer)
		_, _ = s.Write(buffer)
	}
}

func FuzzRequests(f *testing.F) {
	f.Add("pty-req", []byte("\x00\x00\x00\x02\x1b\n\xff\xff\xff\xff\x00\x00\x00\x00"))
	f.Add("env", gossh.Marshal(struct{ Name, Value string }{"NO_COLOR", "\u009b\xff"}))
	f.Add("window-change", []byte("\xff\xff\xff\xff\xff\xff\xff\xff"))
	f.Fuzz(func(t *testing.T, kind string, payload []byte) {
		s := detachedSession()
		s.hasTerminal = kind == "window-change"
		s.grant(&gossh.Request{Type: kind, Payload: payload})
		if width, height, _ := s.Terminal(); int32(width) < 0 || int32(height) < 0 {
			t.Errorf("the size is %d×%d", width, height)
		}
		for _, v := range s.Environ() {
			if len(v) > len("COLORTERM=")+maxValueLength || strings.ContainsFunc(v, func(r rune) bool { return r < ' ' || r > '~' }) {
				t.Errorf("kept %q", v)
			}
		}
	})
}
