package ui

import (
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui/internal/arena"
)

// pace compares a Sprint with the player's best. It outlives each game, so that
// a retry does not read the best again.
type pace struct {
	of     store.ID
	splits []time.Duration
	behind time.Duration // at the latest clear
}

func (a *App) loadPace(best store.ID) {
	if a.pace.of == best {
		return
	}
	a.pace = pace{of: best}
	load(a, func() ([]time.Duration, error) {
		replay, err := a.config.Store.Replay(best)
		if err != nil {
			return nil, err
		}
		return replay.Rounds[0].Splits()
	}, func(splits []time.Duration, _ error) { // without them there is just no pace
		if a.pace.of == best {
			a.pace.splits = splits
		}
	})
}

func (p *pace) paint(b arena.Brush, figures *arena.Figures, s *game.Snapshot) {
	if s.Lines == 0 {
		figures.Add("PACE", arena.Say("–"))
		return
	}
	if s.Last.Lines > 0 {
		p.behind = s.Last.At - p.splits[min(s.Lines, len(p.splits))-1]
	}
	if p.behind > 0 {
		figures.AddIn(&b.Theme.Bad, "PACE", arena.Say("+").Decimal(p.behind.Seconds(), 1))
	} else {
		figures.AddIn(&b.Theme.Good, "PACE", arena.Say("−").Decimal(-p.behind.Seconds(), 1))
	}
}
