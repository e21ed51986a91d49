package arcade

import (
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/store"
)

// keptGames are suspended games that last only for the visit: a guest's, and
// any that the disk refused.
type keptGames map[game.Mode]store.Solo

func (s *Solo) suspend(finished store.Solo) {
	v, a := s.visitor, s.visitor.arcade
	err := ErrGuest
	if !v.Guest() {
		err = a.Explain(a.timed(func() error { return a.store.Suspend(v.session.Account, finished) }))
		a.Refresh(v.Key())
		if err != nil {
			v.tell("Your game is kept only until you leave: " + err.Error() + ".")
		}
	}
	a.locked(func() {
		delete(v.kept, s.setup.Mode)
		if err != nil {
			if v.kept == nil {
				v.kept = keptGames{}
			}
			v.kept[s.setup.Mode] = finished
		}
	})
	s.report(Receipt{Suspended: true, Err: err})
}

// Resumable lists the games that the visitor can go on with, one a mode, newest
// first. They include any that is open on another of the player's connections.
func (v *Visitor) Resumable() []store.Suspended {
	v.arcade.mu.Lock()
	defer v.arcade.mu.Unlock()
	games := slices.Clone(v.Player().Suspended)
	for _, kept := range v.kept {
		games = append(games, store.Suspended{Serial: kept.Serial, Result: kept.Result, At: kept.At})
	}
	for _, s := range v.playersSolos() {
		if result := s.published().result; !s.closed && s.resumable() {
			games = append(games, store.Suspended{Serial: s.serial, Result: result, At: time.Now()})
		}
	}
	slices.SortStableFunc(games, func(a, b store.Suspended) int { return b.At.Compare(a.At) })
	var seen []game.Mode
	return slices.DeleteFunc(games, func(g store.Suspended) bool {
		older := slices.Contains(seen, g.Mode)
		seen = append(seen, g.Mode)
		return older
	})
}

func (s *Solo) resumable() bool { return s.played.Load() && s.setup.Mode != game.Daily }

// playersSolos lists the unwritten games of all the player's connections.
func (v *Visitor) playersSolos() (solos []*Solo) {
	if v.Guest() {
		return v.solos
	}
	for _, session := range v.arcade.sessionsOf(v.Player()) {
		solos = append(solos, session.solos...)
	}
	return solos
}

// Resume continues the player's game of a mode, paused where it stood. If it is
// open on another connection, that one is ended. It waits for the disk, and
// fails with store.ErrNotFound if there is no such game.
func (v *Visitor) Resume(mode game.Mode) (resumed *Solo, err error) {
	// The attempt takes its turn among the player's writes, so two cannot
	// overlap. If a game was closed behind it, it goes to the back again.
	for resumed == nil && err == nil {
		err = v.writeAndWait(func() (err error) {
			resumed, err = v.tryResume(mode)
			return err
		})
	}
	return resumed, err
}

func (v *Visitor) tryResume(mode game.Mode) (*Solo, error) {
	var (
		from          store.Solo
		found, behind bool
	)
	v.arcade.locked(func() { from, found, behind = v.takeUnstored(mode) })
	switch {
	case behind:
		return nil, nil
	case found:
	case v.Guest():
		return nil, store.ErrNotFound
	default:
		suspended, recording, err := v.arcade.store.Resume(v.Key(), mode)
		if err != nil {
			return nil, err
		}
		from = store.Solo{Serial: suspended.Serial, Recording: recording}
	}
	stage, err := from.Recording.Play()
	if err != nil {
		return nil, err
	}
	stage.Do(stage.Now(), game.Pause)
	s := newSolo(v, stage, from.Serial)
	s.stored = true
	v.arcade.locked(func() {
		s.open()
		if v.gone {
			s.close()
		}
	})
	return s, nil
}

// takeUnstored takes the player's game of a mode from wherever in memory it is.
// behind means that one is on its way to the store.
func (v *Visitor) takeUnstored(mode game.Mode) (from store.Solo, found, behind bool) {
	for _, s := range v.playersSolos() {
		switch {
		case s.setup.Mode != mode || !s.resumable():
		case s.closed:
			return from, false, true
		default:
			s.discard()
			if s.visitor != v {
				s.visitor.session.End(errTakenOver)
			}
			return store.Solo{Serial: s.serial, Recording: s.published().bookmark.Recording()}, true, false
		}
	}
	from, found = v.kept[mode]
	delete(v.kept, mode)
	return from, found, false
}
