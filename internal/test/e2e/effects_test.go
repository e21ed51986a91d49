package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
)

// quadLetters is the top row of a large QUAD.
const quadLetters = "▄▀▀▄ █ █ ▄▀▄ █▀▄"

func TestAQuadIsAMomentForThePlayerAViewerAndAReplay(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, catKey := s.play(s.keyNamed("ann"), "play sprint --seed 1"), s.keyNamed("cat")
		s.run(catKey, "settings effects off")
		bob, cat := s.play(s.keyNamed("bob"), "watch ann"), s.play(catKey, "watch ann")
		for ann.current().Clears[4] == 0 {
			ann.placePiece()
		}
		at := ann.current().Time
		ann.letPass(600 * time.Millisecond)
		ann.sees(quadLetters)
		bob.sees(quadLetters)
		cat.sees("QUAD")
		cat.seesNo(quadLetters)
		ann.letPass(time.Second)
		ann.seesNo(quadLetters)
		bob.seesNo(quadLetters)

		ann.finish()
		ann.letPass(time.Second)
		ann.press("v")
		ann.letPass(at + 400*time.Millisecond)
		ann.sees(quadLetters)
		if cast := s.run(nil, "replay 0001 --cast"); !strings.Contains(cast, "▄▀▀▄") {
			t.Error("the cast has no large letters")
		}
	})
}

func TestDangerShowsUnlessEffectsAreOff(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		for name, effects := range map[string]string{"ann": "on", "bob": "off"} {
			key := s.keyNamed(name)
			s.run(key, "settings effects "+effects)
			p := s.play(key, "play marathon --seed 1")
			for game := p.current(); game.Field.Top() < 16; game = p.current() {
				p.seesNo("!")
				p.letPass(200 * time.Millisecond)
				p.press(" ")
			}
			expect.Equal(t, "danger with effects "+effects, strings.Contains(p.Text(), "!"), effects == "on")
		}
	})
}
