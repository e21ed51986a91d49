package bot

import (
	"bytes"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func newDuel() *game.Stage { return game.New(game.Setup{Mode: game.Duel, Seed: 1}) }

func TestKeepsItsPace(t *testing.T) {
	const span = 3 * time.Minute
	for level := MinLevel; level <= lastSimple; level++ {
		s := newDuel()
		New(level, 1).Play(s, span)
		got, want := float64(s.Stats().Pieces)/s.Now().Seconds(), level.Pace().PiecesPerSecond()
		if math.Abs(got/want-1) > 0.05 {
			t.Errorf("level %d: %.2f pieces a second, want %.2f", level, got, want)
		}
	}
}

func TestLevelsBeyondTheLimitsPlayAsTheNearest(t *testing.T) {
	for level, want := range map[Level]float64{-1: 0.5, 0: 0.5, MinLevel: 0.5, MaxLevel: 3, 99: 3} {
		if got := level.Pace().PiecesPerSecond(); got != want {
			t.Errorf("level %d: %v pieces a second, want %v", level, got, want)
		}
	}
}

func TestCallingLateChangesNothing(t *testing.T) {
	expect.Slow(t)
	const attackEvery = 6 * time.Second
	record := func(level Level, call func(now, next time.Duration) time.Duration) game.Recording {
		s, b := newDuel(), New(level, 7)
		for now := time.Duration(0); now < time.Minute; {
			next := b.Play(s, now)
			if next <= now || !s.Over() && s.Now() != now {
				t.Fatalf("Play(%v) = %v, with the stage at %v", now, next, s.Now())
			}
			if now%attackEvery == 0 {
				s.Receive(now, 1)
			}
			now = min(call(now, next), now.Truncate(attackEvery)+attackEvery)
		}
		b.Play(s, time.Minute)
		return s.Recording()
	}
	for level := MinLevel; level <= 6; level++ {
		prompt := record(level, func(_, next time.Duration) time.Duration { return next })
		for _, gap := range []time.Duration{tick, 3 * time.Second} {
			if !bytes.Equal(prompt, record(level, func(now, _ time.Duration) time.Duration { return now + gap })) {
				t.Errorf("level %d plays differently when called every %v", level, gap)
			}
		}
	}
}

func TestKeepsItsPaceWhenTheStageIsAdvancedFirst(t *testing.T) {
	s, b := newDuel(), New(lastSimple, 1)
	for now := tick; now <= time.Minute; now += tick {
		s.Advance(now)
		b.Play(s, now)
	}
	if got := s.Stats().Pieces; got < 170 || got > 190 {
		t.Errorf("%d pieces in a minute, want about 180", got)
	}
}

func TestPressesAreSpreadOut(t *testing.T) {
	s, b := newDuel(), New(lastSimple, 1)
	for now := time.Duration(0); now < 20*time.Second; {
		before := len(s.Recording())
		now = b.Play(s, now)
		// A press takes two bytes of a recording.
		if grown := len(s.Recording()) - before; grown > 2 {
			t.Fatalf("the recording grew by %d bytes at %v: more than one press", grown, s.Now())
		}
	}
}

func TestBotsWithTheSamePiecesBuildDifferentWells(t *testing.T) {
	expect.Slow(t)
	for level := MinLevel; level <= lastSimple; level++ {
		const bots = 30
		wells := map[string]bool{}
		for seed := range uint64(bots) {
			s := newDuel()
			New(level, seed).Play(s, 15*time.Second)
			wells[strings.Join(s.Board(), "/")] = true
		}
		if len(wells) < bots*4/5 {
			t.Errorf("level %d: %d different wells among %d bots", level, len(wells), bots)
		}
	}
}

func TestTakesUpAGameWithoutRushing(t *testing.T) {
	s, b := newDuel(), New(lastSimple, 1)
	// First when it has never seen the game, then after a long absence.
	for range 2 {
		s.Do(s.Now(), game.WallLeft)
		s.Advance(s.Now() + 25*time.Second)
		before := s.Stats()
		b.Play(s, s.Now()+20*time.Second)
		after := s.Stats()
		if pieces, lines := after.Pieces-before.Pieces, after.Lines-before.Lines; pieces < 55 || pieces > 65 || lines < 16 {
			t.Errorf("%d pieces and %d lines in 20 s, want about 60 and 24", pieces, lines)
		}
	}
}

func TestCopesWhenThePieceIsMoved(t *testing.T) {
	s, b := newDuel(), New(lastSimple, 1)
	nudges := []game.Action{game.WallLeft, game.TurnClockwise, game.Right, game.TurnHalf}
	for i := range 200 {
		now := time.Duration(i) * 430 * time.Millisecond
		b.Play(s, now)
		s.Do(now, nudges[i%len(nudges)])
	}
	if stats := s.Stats(); s.Over() || stats.Clears[4] < 15 {
		t.Errorf("over: %v, with %d quads in %d pieces", s.Over(), stats.Clears[4], stats.Pieces)
	}
}

func TestDigsWhenInDanger(t *testing.T) {
	const rows = 14
	s := newDuel()
	for range rows {
		s.Receive(0, 1)
	}
	New(lastSimple, 1).Play(s, time.Minute)
	if stats := s.Stats(); s.Over() || stats.Dug+stats.Cancelled < rows {
		t.Errorf("over: %v, with %d of %d rows dug", s.Over(), stats.Dug, rows)
	}
}

func TestLeavesClassicAndFinishedGamesAlone(t *testing.T) {
	stopped := newDuel()
	stopped.Do(0, game.Stop)
	for _, s := range []*game.Stage{game.New(game.Setup{Mode: game.Classic}), stopped} {
		next, view := New(lastSimple, 1).Play(s, time.Second), s.Snapshot()
		if plan := Plan(&view, MaxLevel); s.Played() || next <= time.Second || plan != nil {
			t.Errorf("%v: played %v, next %v, plan %v", view.Mode, s.Played(), next, plan)
		}
	}
}

func TestPlaysByLeagueRules(t *testing.T) {
	for level := MinLevel; level <= 6; level++ {
		s := game.New(game.Setup{Mode: game.Duel, Rules: game.League, Seed: 1})
		New(level, 1).Play(s, 150*time.Second)
		stats := s.Stats()
		if pace := float64(stats.Pieces) / 150; s.Over() || math.Abs(pace/level.Pace().PiecesPerSecond()-1) > 0.1 || stats.Lines < stats.Pieces/4 {
			t.Errorf("level %d: over: %v, with %d pieces and %d lines", level, s.Over(), stats.Pieces, stats.Lines)
		}
		if replayed, err := s.Recording().Play(); err != nil || replayed.Snapshot() != s.Snapshot() {
			t.Errorf("level %d: the recording gives another game, or %v", level, err)
		}
	}
}
