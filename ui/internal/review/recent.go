package review

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/internal/learn/puzzle"
	"github.com/sshtris/sshtris/internal/learn/trend"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// leastPieces is the shortest game that says anything about a player.
const leastPieces = 10

// recentGames returns the IDs of the games that the player's habits are drawn from, newest first.
func recentGames(a *shell.App) (ids []uint64) {
	for _, g := range a.Player().Recent {
		if g.Pieces >= leastPieces && !g.NoReplay && len(ids) < trend.MaxGames {
			ids = append(ids, uint64(g.ID))
		}
	}
	return ids
}

// HasGames reports whether the player has a game in which to look for habits.
func HasGames(a *shell.App) bool { return len(recentGames(a)) > 0 }

// sortRecent parts the recent games into those that have been reviewed and those that have not.
func sortRecent(a *shell.App) (reviewed []trend.Game, waiting []uint64) {
	log := trend.Load(a.Progress)
	for _, id := range recentGames(a) {
		if g, ok := log.Find(id); ok {
			reviewed = append(reviewed, g)
		} else {
			waiting = append(waiting, id)
		}
	}
	return reviewed, waiting
}

// A CatchUp reviews the player's recent games, each once, and stores their habits
// and puzzles with the player's progress. It works on the ticks of a screen.
type CatchUp struct {
	game  uint64 // that is being fetched or reviewed, or 0
	job   *Job   // nil until that has been fetched
	tried []uint64
}

// Update does a little of the work, and reports whether it stored anything.
func (c *CatchUp) Update(a *shell.App, msg tea.Msg) (stored bool) {
	if c.job != nil {
		if c.job.Update(msg); !c.job.NextTick().IsZero() {
			return false
		}
		stored = c.store(a)
		c.game, c.job = 0, nil
	}
	if c.game == 0 {
		c.fetchNext(a)
	}
	return stored
}

// fetchNext asks for the oldest game that waits, so that the newest puzzles are the ones kept.
func (c *CatchUp) fetchNext(a *shell.App) {
	_, waiting := sortRecent(a)
	waiting = slices.DeleteFunc(waiting, func(id uint64) bool { return slices.Contains(c.tried, id) })
	if len(waiting) == 0 {
		return
	}
	c.game = waiting[len(waiting)-1]
	c.tried = append(c.tried, c.game)
	a.Ask(&wire.ReadReplay{ID: store.ID(c.game)}, func(result wire.Event, refusal error) {
		if read, ok := result.(*wire.Replay); ok {
			c.job = NewJob(read.Replay.Rounds)
		} else { // The game waits for the player's next visit.
			c.job = &Job{Err: refusal}
		}
	})
}

func (c *CatchUp) store(a *shell.App) bool {
	// Another screen or session may have reviewed the game meanwhile.
	if _, waiting := sortRecent(a); c.job.Review == nil || !slices.Contains(waiting, c.game) {
		return false
	}
	review, log, deck := c.job.Review, trend.Load(a.Progress), puzzle.Load(a.Progress)
	changes := deck.Add(review.Mistakes, time.Now())
	name, value := log.Add(trend.Game{ID: c.game, Pieces: review.Pieces, Habits: review.Counts}, recentGames(a))
	changes[name] = value
	a.ChangeProgress(changes)
	return true
}

// NextTick is now while a fetched game is being reviewed, and otherwise zero.
func (c *CatchUp) NextTick() time.Time {
	if c.job == nil {
		return time.Time{}
	}
	return time.Now()
}

// catchingUp is the screen that waits for a CatchUp.
type catchingUp struct {
	CatchUp
	app   *shell.App
	games int
	then  func()
}

// AfterCatchingUp calls then once every recent game has been reviewed, and shows the progress meanwhile.
func AfterCatchingUp(a *shell.App, then func()) {
	if _, waiting := sortRecent(a); len(waiting) > 0 {
		a.Push(&catchingUp{app: a, games: len(waiting), then: then})
	} else {
		then()
	}
}

func (s *catchingUp) Update(msg tea.Msg) {
	if s.CatchUp.Update(s.app, msg); s.game != 0 {
		s.app.Navigate(shell.Pressed(msg))
		return
	}
	s.app.Pop()
	s.then()
}

func (s *catchingUp) View() shell.View {
	return progressView(s.app, "Going over your recent games…", float64(max(len(s.tried)-1, 0))/float64(max(s.games, len(s.tried))))
}
