package solo

import (
	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui/internal/race"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// Race plays a stored game's pieces against its ghost.
func Race(a *shell.App, id store.ID) {
	a.OnceVisible(func() {
		shell.AwaitResult(a, &wire.OpenRace{Ghost: id}, func(opened *wire.OpenedRace) { startRace(a, opened.Race) })
	})
}

func startRace(a *shell.App, against store.Race) {
	if ghost, err := race.NewGhost(against, true); a.Try(err) {
		deal(a, ghost.Deal(), &solo{ghost: ghost})
	}
}

// racing reports whether a ghost has the game's own pieces.
func racing(ghost *race.Ghost) bool { return ghost != nil && ghost.SamePieces }

// findGhost gives a game that has just opened the ghost that it should have: that
// of the race which it resumes or, in a Sprint, the one that the player has chosen.
// The ghost joins once it has been read, and if that fails there is none.
func (s *solo) findGhost() {
	a, setup := s.App, s.Stage.Setup()
	join := func(against store.Race, samePieces bool) {
		s.ghost, _ = race.NewGhost(against, samePieces)
		a.RequestTick()
	}
	var request wire.Request
	switch best, hasBest := a.Player().Best[setup.Mode]; {
	case racing(s.ghost):
		return
	case setup.Chosen && s.Stage.Played() && a.Player().Racing(setup) != 0:
		request = &wire.OpenRace{Ghost: a.Player().Racing(setup)}
	case !catalog.IsSprint(setup.Mode):
	case a.Settings.SprintGhost == catalog.NextAbove:
		request = &wire.ReadNextAbove{Mode: setup.Mode}
	case a.Settings.SprintGhost == catalog.OwnBest && hasBest && best.ID != 0:
		request = &wire.ReadReplay{ID: best.ID}
	}
	if request == nil {
		s.ghost = nil
		return
	}
	a.Ask(request, func(result wire.Event, _ error) {
		switch result := result.(type) {
		case *wire.OpenedRace:
			join(result.Race, true)
		case *wire.Replay:
			join(store.Race{Ghost: result.Replay}, false)
		}
	})
}

// stored returns the game that has just ended. Its ID is 0 unless it has been saved.
func (r *result) stored() store.Game {
	if r.receipt != nil && r.receipt.Outcome == wire.Saved {
		return r.receipt.Saved.Game
	}
	return store.Game{Result: r.outcome}
}

// raceOwnGame races the game that has just ended. It needs nothing stored, so a guest can too.
func (r *result) raceOwnGame() {
	a := r.app
	if !r.stored().Raceable() {
		a.Say("Only a game with a score or a time can be raced.")
		return
	}
	a.Pop()
	if id := r.stored().ID; id != 0 { // The history is to call it a race. The game need not wait for that.
		a.Ask(&wire.OpenRace{Ghost: id}, func(wire.Event, error) {})
	}
	startRace(a, store.Race{Ghost: store.Replay{Game: r.stored(), Name: a.Player().Name, Rounds: []game.Recording{r.recording}}})
}

// raceStanding is standing for a race, which has no rank and wins no medal.
func (r *result) raceStanding(width int) []string {
	lines := r.ghost.Standing(r.app, r.receipt.Saved.Tally != nil)
	if r.receipt.Outcome == wire.Saved {
		lines = append(lines, r.savedLine(width))
	}
	return lines
}
