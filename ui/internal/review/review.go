// Package review shows what the coach makes of a game: the player's habits, each
// costly placement beside a better one, and the faults of finesse. It also follows
// those habits across the player's recent games.
package review

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/learn/coach"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui/internal/practice"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// Key opens the review from a result or a replay, and Hint says so.
const Key = "e"

// Hint is the hint for [Key].
var Hint = shell.Key(Key, "review")

type tab int

const (
	habitsTab tab = iota // only in a window with no room for the habits beside the others
	mistakesTab
	finesseTab
	tabs
)

// screen lists the moments of a review, and shows the one under the cursor.
type screen struct {
	app    *shell.App
	job    *Job
	name   string
	mode   game.Mode
	rounds int
	chosen tab
	lists  [tabs]shell.List
}

// Open reviews a stored game.
func Open(a *shell.App, id store.ID) {
	shell.AwaitResult(a, &wire.ReadReplay{ID: id}, func(read *wire.Replay) { Show(a, &read.Replay, NewJob(read.Replay.Rounds)) })
}

// OpenPlayed reviews rounds that this session has just played, stored or not.
func OpenPlayed(a *shell.App, mode game.Mode, rounds ...game.Recording) {
	a.Push(&screen{app: a, job: NewJob(rounds), mode: mode, rounds: len(rounds)})
}

// Show reviews a stored game by a job that may be under way.
func Show(a *shell.App, stored *store.Replay, job *Job) {
	a.Push(&screen{app: a, job: job, name: stored.Name, mode: stored.Game.Mode, rounds: len(stored.Rounds)})
}

func (s *screen) Update(msg tea.Msg) {
	a, key := s.app, shell.Pressed(msg)
	s.job.Update(msg)
	switch {
	case s.job.Review == nil:
		a.Navigate(key)
	case shell.Sideways(key) != 0:
		s.turnTab(shell.Sideways(key))
	case practiseHabit(a, key, s.job.Review.Counts.Summary()):
	case key == "enter" && s.tab() == habitsTab:
		s.turnTab(1)
	case key == "enter" && s.count() > 0:
		practice.Open(a, practice.PositionOf(&s.move(s.cursor()).Before))
	default:
		s.lists[s.tab()].Move(key, s.count())
		a.Navigate(key)
	}
}

func (s *screen) NextTick() time.Time { return s.job.NextTick() }

// tabs returns those that this review has in this window.
func (s *screen) tabs() []tab {
	var all []tab
	if _, listed := s.cellWidth(); !listed && len(s.job.Review.Counts.Summary()) > 0 {
		all = append(all, habitsTab)
	}
	if all = append(all, mistakesTab); s.mode.Has(game.Finesse) {
		all = append(all, finesseTab)
	}
	return all
}

// tabAt returns the tab that is some steps on from the one shown.
func (s *screen) tabAt(by int) tab {
	all := s.tabs()
	return all[shell.Cycle(max(slices.Index(all, s.chosen), 0), by, len(all))]
}

func (s *screen) tab() tab       { return s.tabAt(0) }
func (s *screen) turnTab(by int) { s.chosen = s.tabAt(by) }
func (s *screen) cursor() int    { return s.lists[s.tab()].Cursor }

// count returns how many moments the tab has.
func (s *screen) count() int {
	return [...]int{mistakesTab: len(s.job.Review.Mistakes), finesseTab: len(s.job.Review.Faults)}[s.tab()]
}

func (s *screen) move(i int) *coach.Move {
	if s.tab() == finesseTab {
		return &s.job.Review.Faults[i].Move
	}
	return &s.job.Review.Mistakes[i].Move
}
