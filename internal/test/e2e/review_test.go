package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

type printedReview struct {
	Finesse []struct {
		Piece, Pressed, Fewest int
		PressedKeys            []string `json:"pressed_keys"`
	}
	Mistakes []struct {
		Piece          int
		Played, Better [][2]int
		Why            string
	}
}

// playBadly plays a Sprint whose fourth piece is a fault, and which then tops out.
func (p *player) playBadly() {
	p.place(3)
	p.letPass(200 * time.Millisecond)
	p.press("\x1b[D\x1b[C ")
	p.topOut()
	p.letPass(time.Second)
}

func TestGoldenReview(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := fixedKey(t)
		p := s.play(key, "play sprint --seed 1")
		p.playBadly()
		p.press("\t")
		p.sees("Keys/piece", "per 10 lines", "e review")
		p.press("e")
		p.sees("PLAYED", "BETTER", "Finesse faults 1")
		p.looksLike("review")

		id := s.lastGame(key).Replay
		printed := ask[printedReview](s, nil, "review "+id)
		expect.Equal(t, "finesse", fmt.Sprint(printed.Finesse), "[{4 2 0 [left right]}]")
		worst := printed.Mistakes[0]
		expect.Equal(t, "cells", [2]int{len(worst.Played), len(worst.Better)}, [2]int{4, 4})
		expect.Equal(t, "the reason", worst.Why, "This left two holes. The better move fills a hole.")
		p.sees(fmt.Sprint("Piece ", worst.Piece, " "), "This left two holes.")

		p.press("\t")
		p.looksLike("review-finesse")
		p.press("\r")
		p.sees("PRACTICE")
		// Practice has the three pieces before the fault, and perhaps the falling one.
		if n := strings.Count(strings.Join(stackShown(p.Text()), ""), "#"); n < 12 || n > 16 {
			t.Errorf("Practice opens with %d cells:\n%s", n, p.Text())
		}

		small := s.play(nil, "review "+id, sshtest.Size(40, 20))
		small.letPass(time.Second)
		small.press("\t") // It opens on the habits.
		small.sees("PLAYED", "BETTER", "1 of ")
		s.refuse(nil, "review nonsense --json", "ID")
	})
}

func TestAGuestCanReviewAGameThatWasNotStored(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		p := s.play(nil, "play sprint --seed 1")
		p.press(strings.Repeat(" \x1b[B", 20))
		p.letPass(time.Second)
		p.press("e")
		p.sees("PLAYED", "BETTER")
		p.press("q")
		p.sees("GAME OVER")
	})
}

func TestADuelsRoundsAreReviewedFromItsResult(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "bot 1 --rules league")
		for range 2 {
			p.letPass(8 * time.Second)
			p.lose()
		}
		p.letPass(4 * time.Second)
		p.sees("e review")
		p.press("e")
		p.sees("Round ", "PLAYED", "BETTER")
		p.letPass(4 * time.Minute)
		p.sees("PLAYED")
	})
}

func TestAReplayStepsByPieceAndByMark(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play sprint --seed 1")
		p.playBadly()
		p.press("v")
		p.press(" 0")
		cells := func() int { return strings.Count(strings.Join(stackShown(p.Text()), ""), "#") }
		p.press(".") // The first piece locked as the clock started.
		two := cells()
		p.press("..")
		p.sees("paused", "KEYS", "← → space", "×", "●")
		expect.Equal(t, "cells after two more pieces", cells(), two+8)
		p.press(",,")
		expect.Equal(t, "cells after two steps back", cells(), two)
		p.press("]")
		if !strings.Contains(p.Text(), "Finesse: 2 keys") && !strings.Contains(p.Text(), "This left") {
			t.Errorf("the next mark is not explained:\n%s", p.Text())
		}
		p.press("e")
		p.sees("PLAYED", "BETTER")
	})
}
