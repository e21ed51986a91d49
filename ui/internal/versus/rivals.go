package versus

import (
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// paintRivals draws the other wells, and counts those that do not fit.
func (v *roomView) paintRivals(b arena.Brush, main *wire.Well, rivals []wire.Well) {
	s, layout := &v.room, v.hud.Layout
	if len(v.rivalRates) != len(layout.Rivals) {
		v.rivalRates = make([]play.Rates, len(layout.Rivals))
	}
	unshown := s.Alive - alive(main) // Those who are out are not missed.
	for i := range min(len(rivals), layout.Shown()) {
		rival := &rivals[i]
		unshown -= alive(rival)
		if i < len(layout.Rivals) {
			v.paintRival(b, layout.Rivals[i], rival, &v.rivalRates[i])
		} else if !v.keepsMinis {
			v.paintMini(b, &layout.Minis[i], rival)
		}
	}
	var news arena.Text
	if len(s.News) > 0 {
		news = arena.Say(v.news.Text)
	}
	if s.Players <= wire.MinSeats || s.Phase != wire.Playing || len(rivals) < layout.Shown() {
		unshown = 0
	}
	layout.Unshown(b, unshown, news, v.heardAt.Sub(v.newsAt))
}

// alive is 1 for a well that is still in the round, and otherwise 0.
func alive(w *wire.Well) int {
	if w.Dealt && w.Place == 0 {
		return 1
	}
	return 0
}

func (v *roomView) paintRival(b arena.Brush, well arena.Well, w *wire.Well, rates *play.Rates) {
	well.Paint(b, &w.Snapshot)
	mark, ink := v.marker(w, b.Theme)
	well.Name(b, arena.Say(mark).Say(w.Name), ink)
	f := well.Figures(b)
	f.Add("WINS", v.wins(w))
	if v.scored() {
		f.Add("SCORE", arena.Number(w.Snapshot.Score))
		addProgress(&f, &w.Snapshot)
	} else {
		play.AddAttack(&f, &w.Snapshot, rates)
	}
	v.addRating(&f, w)
	switch {
	case w.Gone:
		well.Banner(b, &b.Theme.Dim, arena.Say("HAS LEFT"))
	case w.HeldFor > 0 && (w.Place == 0 || v.room.PlaysMatches()):
		count, _ := play.Countdown(v.heardAt.Add(w.HeldFor), time.Second)
		well.Banner(b, &b.Theme.Bad, arena.Say("DISCONNECTED"), arena.Say("forfeits in ").Number(count))
	case w.Ready && v.room.PlaysMatches():
		well.Banner(b, &b.Theme.Gold, arena.Say("WANTS A REMATCH"))
	case w.Hidden:
		well.Banner(b, &b.Theme.Dim, arena.Say("PRIVATE"))
	case v.scored() && w.Snapshot.End == game.ToppedOut:
		well.Banner(b, &b.Theme.Gold, arena.Say("TOPPED OUT"), arena.Number(w.Snapshot.Score).Say(" points"))
	case w.Place > 1 && w.Team != wire.NoTeam:
		well.Banner(b, &b.Theme.Bad, arena.Say("OUT"))
	case w.Place > 1 && !v.playsPairs():
		well.Banner(b, &b.Theme.Bad, arena.Say("OUT"), arena.Say("place ").Number(w.Place))
	}
}

func (v *roomView) paintMini(b arena.Brush, mini *arena.Mini, w *wire.Well) {
	mark, ink := v.marker(w, b.Theme)
	mini.Paint(b, &w.Snapshot, mark, w.Name, ink)
	switch duel := v.playsPairs(); {
	case duel && w.Gone:
		mini.Banner(b, &b.Theme.Dim, arena.Say("HAS LEFT"))
	case v.room.PlaysMatches() && w.Ready:
		mini.Banner(b, &b.Theme.Gold, arena.Say("WANTS A REMATCH"))
	case v.scored() && w.Snapshot.End == game.ToppedOut:
		mini.Banner(b, &b.Theme.Gold, arena.Say("OUT"), arena.Number(w.Snapshot.Score))
	case duel && w.Place > 0:
	case w.Place == 1:
		mini.Banner(b, &b.Theme.Good, arena.Say("WINNER"))
	case w.Place > 1 && w.Team != wire.NoTeam:
		mini.Banner(b, &b.Theme.Bad, arena.Say("OUT"))
	case w.Place > 1:
		mini.Banner(b, &b.Theme.Bad, arena.Say("OUT #").Number(w.Place))
	case w.HeldFor > 0:
		mini.Banner(b, &b.Theme.Bad, arena.Say("AWAY"))
	case w.Hidden:
		mini.Banner(b, &b.Theme.Dim, arena.Say("PRIVATE"))
	}
}

// marker sets apart the player's target, their attackers and their team, by
// glyph as well as by colour.
func (v *roomView) marker(w *wire.Well, t *theme.Theme) (string, *theme.Ink) {
	switch {
	case v.room.Players == wire.MinSeats:
		return "", &t.Strong
	case w.Target:
		return "›", &t.Selected
	case w.Attacker && w.Team != wire.NoTeam:
		return "!", teamInk(t, w.Team)
	case w.Attacker:
		return "!", &t.Bad
	case w.Team != wire.NoTeam && w.Team == v.room.Own.Team:
		return "+", teamInk(t, w.Team)
	case w.Team != wire.NoTeam:
		return "", teamInk(t, w.Team)
	case w.Level == 0:
		return "", &t.Strong
	default:
		return "", &t.Dim
	}
}
