package e2e

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

func TestInitialRotationAndHold(t *testing.T) {
	const xDown, xUp, cDown, cUp, space = "\x1b[120u", "\x1b[120;1:3u", "\x1b[99u", "\x1b[99;1:3u", "\x1b[32u\x1b[32;1:3u"
	// Each piece is described by whether it came in turned, and whether it came out of the hold.
	type entry struct{ turned, swapped bool }
	both := entry{true, true}
	for name, test := range map[string]struct {
		rules         string
		settings      []string
		first, second entry
	}{
		"off by default":  {"league", nil, entry{}, entry{}},
		"hold":            {"league", []string{"irs hold", "ihs hold"}, both, both},
		"tap":             {"league", []string{"irs tap", "ihs tap"}, both, entry{}},
		"rotation alone":  {"league", []string{"irs hold"}, entry{turned: true}, entry{turned: true}},
		"under Guideline": {"guideline", []string{"irs hold", "ihs hold"}, entry{}, entry{}},
	} {
		t.Run(name, func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				p := s.play(s.regular(test.settings...), "bot 1 --rules "+test.rules, sshtest.Kitty())
				piece := func() entry {
					now := p.current()
					return entry{now.Block.Turn == game.Clockwise, !now.CanHold}
				}
				p.WaitFor("get ready")
				p.press(xDown + cDown)
				p.letPass(room.Countdown + 200*time.Millisecond)
				expect.Equal(t, "the first piece", piece(), test.first)
				p.press(space)
				expect.Equal(t, "the second", piece(), test.second)
				p.press(xUp + cUp + space)
				expect.Equal(t, "once the keys are up", piece(), entry{})
			})
		})
	}
}
