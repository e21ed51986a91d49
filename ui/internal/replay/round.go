package replay

import (
	"slices"
	"strings"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// roundTitle names the format of a round in a room or a royale.
func (r *replay) roundTitle() string {
	switch terms := wire.TermsOf(r.stored.Options); {
	case r.stored.Options == nil || r.stored.Game.Placing.Royale:
		return strings.ToUpper(catalog.GameName(r.stored.Game))
	case terms.NES && terms.Contest == wire.Survival:
		return "NES"
	default:
		return strings.ToUpper(terms.Contest.String())
	}
}

// hasMoreWells reports whether the window has room for some of a round's other wells, but not for all.
func (r *replay) hasMoreWells() bool {
	shown := r.hud.Layout.Shown()
	return shown > 0 && shown < len(r.stored.Others)
}

// showMoreWells moves the wells that are shown to the back of the round's list.
func (r *replay) showMoreWells() {
	if r.hasMoreWells() {
		shown, wells := r.hud.Layout.Shown(), r.rounds[0].wells[1:]
		copy(wells, slices.Concat(wells[shown:], wells[:shown]))
		r.stored.Others = slices.Concat(r.stored.Others[shown:], r.stored.Others[:shown])
		r.hud.Layout = nil // A well's effects follow one game.
	}
}

// paintRound returns the player's column of figures, which has room for one more.
func (r *replay) paintRound(b arena.Brush) arena.Figures {
	layout, own, placing := r.hud.Layout, &r.seen[0], r.stored.Game.Placing
	layout.Paint(b, own)
	layout.Title(b, arena.Say(r.title))
	figures := layout.Figures(b)
	if placing.Place > 0 && r.stored.Team == 0 {
		figures.AddIn(&b.Theme.Gold, "PLACE", arena.Number(placing.Place).Say(" / ").Number(placing.Of))
	}
	if own.Mode == game.Duel {
		play.AddAttack(&figures, own, &r.hud.Rates)
	} else {
		figures.Add("LINES", arena.Number(own.Lines))
	}
	if own.Mode.Has(game.TetrisStats) {
		figures.Add("SCORE", arena.Number(own.Score))
	}
	for i := range min(len(r.seen)-1, layout.Shown()) {
		r.paintOther(b, i)
	}
	return figures
}

func (r *replay) paintOther(b arena.Brush, i int) {
	layout, other, seen := r.hud.Layout, &r.stored.Others[i], &r.seen[1+i]
	var well interface {
		Banner(b arena.Brush, ink *theme.Ink, headline arena.Text, lines ...arena.Text)
	}
	ink := &b.Theme.Strong
	if team := wire.Team(other.Team); team == wire.Red {
		ink = &b.Theme.Pieces[game.Z]
	} else if team == wire.Blue {
		ink = &b.Theme.Pieces[game.J]
	}
	if i < len(layout.Rivals) {
		layout.Rivals[i].Paint(b, seen)
		layout.Rivals[i].Name(b, arena.Say(other.Name), ink)
		well = layout.Rivals[i]
		if figures := layout.Rivals[i].Figures(b); seen.Mode.Has(game.TetrisStats) {
			figures.Add("SCORE", arena.Number(seen.Score))
		}
	} else {
		layout.Minis[i].Paint(b, seen, "", other.Name, ink)
		well = &layout.Minis[i]
	}
	switch {
	case other.Place == 0 || r.at < r.rounds[0].wells[1+i].Length():
	case other.Place == 1:
		well.Banner(b, &b.Theme.Good, arena.Say("WINNER"))
	default:
		well.Banner(b, &b.Theme.Bad, arena.Say("#").Number(other.Place))
	}
}
