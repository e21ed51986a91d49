//go:build !race

package ui

import (
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/learn/lesson"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/internal/wire"
)

// The race detector makes pools drop their items, which allocates.
func TestAMoveAllocatesNothing(t *testing.T) {
	s := openSession(t, catalog.Play{Mode: game.Marathon})
	var russianTurn tea.Msg = tea.KeyPressMsg{Code: 'я', Text: "я"}
	allocations := testing.AllocsPerRun(50, func() {
		for _, move := range moves {
			if s.send(move) == 0 {
				t.Error("a move drew nothing")
			}
		}
		s.send(russianTurn)
	})
	if allocations > 0 {
		t.Errorf("two moves and a turn made %v allocations", allocations)
	}
}

func TestAMoveInARoomAllocatesNothing(t *testing.T) {
	for contest := range wire.Knockout {
		synctest.Test(t, func(t *testing.T) {
			s := openSession(t, catalog.NewRoom{Terms: &wire.Terms{Contest: contest, Rules: game.League}})
			s.press('b', 'b', 'b', tea.KeyEnter)
			time.Sleep(room.Countdown + time.Second)
			synctest.Wait()
			s.send(terminal.TickMsg{})
			allocations := testing.AllocsPerRun(5, func() {
				for _, move := range moves {
					if s.send(move) == 0 {
						t.Errorf("a move in %s drew nothing", contest)
					}
				}
			})
			if allocations > 0 {
				t.Errorf("two moves in %s made %v allocations", contest, allocations)
			}
		})
	}
}

func TestAMoveAllocatesNothingWhileLearning(t *testing.T) {
	for _, screen := range []catalog.Screen{catalog.Play{Mode: game.Marathon}, catalog.Lesson{Lesson: lesson.Find("tki")}, catalog.Drill{}} {
		s := openSession(t, screen)
		s.Settings.Faults = true
		allocations := testing.AllocsPerRun(50, func() {
			for _, move := range moves {
				if s.send(move) == 0 {
					t.Error("a move drew nothing")
				}
			}
		})
		if allocations > 0 {
			t.Errorf("%T: two moves made %v allocations", screen, allocations)
		}
	}
}
