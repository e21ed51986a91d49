package versus

import (
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
)

// paintFigures fills the panel beside the large well. unseen is the only rival, if
// there is no room for their well.
func (v *roomView) paintFigures(b arena.Brush, w *wire.Well, rivals []wire.Well, unseen *wire.Well) {
	s, f := &v.room, v.hud.Layout.Figures(b)
	switch {
	case s.Players > wire.MinSeats:
		if w.Team == wire.NoTeam {
			f.Add("ALIVE", arena.Number(s.Alive).Say(" / ").Number(s.Players))
		} else {
			f.AddIn(teamInk(b.Theme, w.Team), "ALIVE", arena.Number(s.TeamAlive[w.Team]).Say(" v ").Number(s.TeamAlive[w.Team.Other()]))
		}
		f.Add(f.Label("KNOCKOUTS", "KOS"), arena.Number(w.Knockouts))
		switch {
		case alive(&s.Own) > 0:
			f.AddIn(&b.Theme.Accent, f.Label("TARGETING", "TARGET"), arena.Say(s.Targeting.String()))
		case s.Own.Dealt && s.Own.Team == wire.NoTeam:
			label := "THEY CAME"
			if !v.outsider {
				label = "YOU CAME"
			}
			f.AddIn(&b.Theme.Gold, label, arena.Number(s.Own.Place).Say(" / ").Number(s.Players))
		default:
			f.Add("WINS", v.wins(w))
		}
	default:
		v.addWins(&f, w, rivals)
	}
	play.AddAttack(&f, &w.Snapshot, &v.hud.Rates)
	if unseen != nil {
		play.AddRivalStack(&f, &unseen.Snapshot)
	} else if s.Players == wire.MinSeats {
		f.Add("TIME", arena.Text{}.Clock(w.Snapshot.Time))
	}
	v.addRating(&f, w)
}

// addWins is for a round of two. It adds the rival's wins too if they have no figures of their own.
func (v *roomView) addWins(f *arena.Figures, w *wire.Well, rivals []wire.Well) {
	if len(v.hud.Layout.Rivals) == 0 && len(rivals) > 0 {
		f.Add("WINS", arena.Number(w.Wins).Say(" – ").Number(rivals[0].Wins))
	} else {
		f.Add("WINS", v.wins(w))
	}
}

// wins is a count or, in a match, a pip for each round that it takes to win.
func (v *roomView) wins(w *wire.Well) (text arena.Text) {
	if !v.room.PlaysMatches() {
		return arena.Number(w.Wins)
	}
	for round := range v.room.RoundsToWin {
		if round < w.Wins {
			text = text.Say("● ")
		} else {
			text = text.Say("○ ")
		}
	}
	return text
}

func (v *roomView) addRating(f *arena.Figures, w *wire.Well) {
	switch {
	case v.room.Rated:
		f.Add("RATING", withRating(arena.Text{}, w.Rating, w.Provisional))
	case v.room.SameAddress:
		f.Add("RATING", arena.Say("unrated"))
	}
}

func withRating(text arena.Text, rating int, provisional bool) arena.Text {
	if text = text.Number(rating); provisional {
		return text.Say(catalog.ProvisionalMark)
	}
	return text
}
