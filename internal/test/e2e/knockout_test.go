package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

// Everyone has the same rating, so p01 is the first seed and p13 the last. The
// better seed wins each round that is played.
func TestAKnockoutOf13SurvivesANoShowADropAndARestart(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		var names []string
		present := map[string]*player{}
		for i := range 13 {
			name, command := fmt.Sprintf("p%02d", i+1), "room friday"
			if i == 0 {
				command = "room --name friday --format knockout --first-to 2"
			}
			names, present[name] = append(names, name), s.play(s.keyNamed(name), command)
		}
		// playUntil has the worse seed of each match lose its rounds, until so many matches are decided.
		playUntil := func(decided int) (room printedLastingRoom) {
			for began := time.Now(); time.Since(began) < 5*time.Minute; time.Sleep(4 * time.Second) {
				room = s.room("friday")
				left := decided
				for _, m := range room.Bracket {
					if m.Winner != "" {
						left--
					}
				}
				if left <= 0 {
					return room
				}
				for _, m := range room.Bracket {
					if p := present[slices.Max(m.Players[:])]; m.State == "running" && p != nil && present[slices.Min(m.Players[:])] != nil {
						if _, playing := p.game(); playing {
							p.press(tooManyDrops)
						}
					}
				}
			}
			t.Fatalf("the knockout has stalled: %+v", room.Bracket)
			return room
		}

		present["p01"].press(enter)
		present["p13"].sees("STAGE 1 OF 4", "starts in")
		present["p04"].hangUp() // The no-show.
		delete(present, "p04")
		playUntil(4)
		present["p01"].sees("p04 is not here, and forfeits in")
		present["p12"].hangUp()
		present["p12"].sees("You reached stage 1 of 4 of the knockout in room friday.")
		delete(present, "p12")
		playUntil(5)

		present["p02"].WaitFor("get ready")
		present["p02"].letPass(4 * time.Second)
		present["p02"].client.Cut() // The drop.
		present["p02"] = s.play(present["p02"].key, "")
		present["p02"].isAnswered()
		present["p08"].lose()

		s.restart()
		for _, name := range names {
			if p := present[name]; p != nil {
				present[name] = s.play(p.key, "")
			}
		}
		present["p01"].seesLine(`(?s)KNOCKOUT.*get ready.*round 2|round 2.*KNOCKOUT`)
		projector := s.play(sshtest.NewKey(t), "room friday --watch")
		projector.sees("STAGE 2 OF 4")

		var order []string
		for _, place := range playUntil(12).Results {
			order = append(order, place.Name)
		}
		expect.Equal(t, "the order", strings.Join(order, " "), "p01 p02 p03 p05 p06 p07 p08 p13 p09 p10 p11 p12 p04")
		projector.WaitFor("p01 wins the knockout")
		s.prints(nil, "room friday --standings", " 1  p01       12      6 of 6")
		s.prints(nil, "room friday --results", "MATCHES WON", "A bye is not a match won.")
		present["p13"].hangUp()
		present["p13"].sees("You came 8th of 13 in room friday.")
	})
}
