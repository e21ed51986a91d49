package versus

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// A gallery of more than two wells is redrawn less often, and one of minis as minis are.
const galleryEvery = 100 * time.Millisecond

// gallery shows the wells that are still in a round, or in a knockout's matches,
// to someone who has no game in it.
type gallery struct {
	layout  *arena.Gallery
	layouts int // how many there have been
	fitted  galleryFit
	wells   []*wire.Well // on show
	seats   []wire.SeatID
	focus   wire.SeatID // shown alone, or with their opponent; 0 for everyone
	rates   [2]play.Rates
}

type galleryFit struct {
	styleVersion, wells, group int
	mode                       game.Mode
}

// groupSize is how many wells belong side by side.
func (v *roomView) groupSize() int {
	if v.room.Phase == wire.InBracket {
		return 2
	}
	return 1
}

// livingWells appends the wells to choose from. A round keeps its last two to the end.
func (v *roomView) livingWells(wells []*wire.Well) []*wire.Well {
	s := &v.room
	for i := range s.Others {
		wells = append(wells, &s.Others[i])
	}
	if s.Phase == wire.InBracket {
		return wells[:len(wells)&^1]
	}
	if s.Own.Dealt {
		wells = append(wells, &s.Own)
	}
	slices.SortStableFunc(wells, func(a, b *wire.Well) int { return cmp.Compare(a.Place, b.Place) })
	living := slices.IndexFunc(wells, func(w *wire.Well) bool { return w.Place > 0 })
	if living >= 0 {
		wells = wells[:min(max(living, 2), len(wells))]
	}
	slices.SortFunc(wells, func(a, b *wire.Well) int { return cmp.Or(cmp.Compare(a.Team, b.Team), cmp.Compare(a.Seat, b.Seat)) })
	return wells
}

// focusedGroup returns where the group in focus starts among some wells, or -1.
func (v *roomView) focusedGroup(wells []*wire.Well) int {
	i := slices.IndexFunc(wells, func(w *wire.Well) bool { return w.Seat == v.gallery.focus })
	if i < 0 {
		return -1
	}
	return i - i%v.groupSize()
}

// stepFocus goes from everyone through each well or match, and back to everyone.
func (v *roomView) stepFocus(by int) {
	wells, group := v.livingWells(nil), v.groupSize()
	at := 0
	if i := v.focusedGroup(wells); i >= 0 {
		at = 1 + i/group
	}
	v.gallery.focus = 0
	if at = shell.Cycle(at, by, 1+len(wells)/group); at > 0 {
		v.gallery.focus = wells[(at-1)*group].Seat
	}
}

// fitGallery chooses the wells to show, and lays them out if their number has changed.
func (v *roomView) fitGallery() {
	a, g := v.app, &v.gallery
	g.wells = v.livingWells(g.wells[:0])
	if i := v.focusedGroup(g.wells); i >= 0 {
		g.wells = append(g.wells[:0], g.wells[i:i+v.groupSize()]...)
	}
	want := galleryFit{a.StyleVersion, len(g.wells), v.groupSize(), v.mode()}
	// A well's effects follow one game, so another player in its place needs a new one.
	same := slices.EqualFunc(g.wells, g.seats, func(w *wire.Well, seat wire.SeatID) bool { return w.Seat == seat })
	if g.layout != nil && want == g.fitted && same {
		return
	}
	g.fitted, g.seats = want, g.seats[:0]
	for _, w := range g.wells {
		g.seats = append(g.seats, w.Seat)
	}
	g.layout = arena.NewGallery(a.Theme, max(a.Width, shell.MinWidth), max(a.Height, shell.MinHeight), want.mode, want.wells, want.group)
	// The canvas is wiped only when the frame changes, and two layouts can have the same one.
	g.layouts++
	g.layout.Frame += strings.Repeat(" ", g.layouts%8)
}

// galleryOthers is how many wells a gallery asks for.
func (v *roomView) galleryOthers() int {
	if v.room.Phase == wire.InBracket {
		return wire.MaxKnockout
	}
	return arena.GalleryCapacity(v.app.Width, v.app.Height)
}

// galleryPace is how often a gallery asks for them.
func (v *roomView) galleryPace() time.Duration {
	switch layout := v.gallery.layout; {
	case layout == nil || len(layout.Full) > 0:
		return wellEvery
	case len(layout.Wells) > 0:
		return galleryEvery
	default:
		return miniEvery
	}
}

func (v *roomView) galleryView(hints string) shell.View {
	v.fitGallery()
	return shell.View{Body: v.gallery.layout.Frame, Hints: hints}
}

func (v *roomView) paintGallery(b arena.Brush) {
	g := &v.gallery
	for i, w := range g.wells[:min(len(g.wells), g.layout.Shown())] {
		ink := teamInk(b.Theme, w.Team)
		if w.Team == wire.NoTeam {
			ink = &b.Theme.Strong
		}
		switch {
		case len(g.layout.Full) > 0:
			v.paintFull(b, g.layout.Full[i], w, &g.rates[i])
			g.layout.Full[i].Well.Name(b, arena.Say(w.Name), ink)
			v.paintState(b, g.layout.Full[i].Well, w)
		case len(g.layout.Wells) > 0:
			g.layout.Wells[i].Paint(b, &w.Snapshot)
			g.layout.Wells[i].Name(b, v.caption(w), ink)
			v.paintState(b, g.layout.Wells[i], w)
		default:
			g.layout.Minis[i].Paint(b, &w.Snapshot, "", w.Name, ink)
			v.paintState(b, &g.layout.Minis[i], w)
		}
	}
	g.layout.Heading(b, v.galleryTitle(), arena.Say(v.news.Text))
}

func (v *roomView) paintFull(b arena.Brush, layout *arena.Layout, w *wire.Well, rates *play.Rates) {
	layout.Paint(b, &w.Snapshot)
	layout.Title(b, arena.Say("WATCHING"))
	f := layout.Figures(b)
	f.Add("WINS", v.wins(w))
	switch s := &w.Snapshot; {
	case v.races():
		f.Add("LINES", arena.Number(s.Lines).Say(" / ").Number(s.Mode.Goal().Lines))
		f.Add("PIECES/S", arena.Text{}.Decimal(rates.Of(s).PPS, 2))
	case v.scored():
		addScoreAndLead(b, &f, w)
		addProgress(&f, s)
		return
	default:
		play.AddAttack(&f, s, rates)
	}
	f.Add("TIME", arena.Text{}.Clock(w.Snapshot.Time))
	if own := &v.room.Own; own.Place > 0 && own.Team == wire.NoTeam && !v.outsider {
		f.AddIn(&b.Theme.Gold, "YOU CAME", arena.Number(own.Place).Say(" / ").Number(v.room.Players))
	}
}

// caption is a well's name, with the one figure that says how it is doing.
func (v *roomView) caption(w *wire.Well) arena.Text {
	name := arena.Say(w.Name)
	switch s := &w.Snapshot; {
	case v.scored(): // The score goes first, since a long name may be cut.
		return arena.Number(s.Score).Say(" ").Say(w.Name)
	case v.races():
		return name.Say(" ").Number(s.Lines)
	case w.Wins > 0 || v.room.Phase == wire.InBracket:
		return name.Say(" ★").Number(w.Wins)
	default:
		return name
	}
}

// A bannered is a well of any size.
type bannered interface {
	Banner(b arena.Brush, ink *theme.Ink, headline arena.Text, lines ...arena.Text)
}

// paintState says across a well of any size why it is not being played.
func (v *roomView) paintState(b arena.Brush, well bannered, w *wire.Well) {
	switch t, say := b.Theme, arena.Say; {
	case v.scored() && w.Snapshot.End == game.ToppedOut && (w.Place > 1 || v.room.Phase != wire.Between):
		well.Banner(b, &t.Gold, say("TOPPED OUT"), arena.Number(w.Snapshot.Score))
	case w.Place == 1:
		well.Banner(b, &t.Good, say("WINNER"))
	case w.Place > 1 && w.Snapshot.End == game.Finished:
		well.Banner(b, &t.Good, say("FINISHED"))
	case w.Place > 1:
		well.Banner(b, &t.Bad, say("OUT"))
	case w.HeldFor > 0:
		well.Banner(b, &t.Bad, say("AWAY"))
	case w.Hidden:
		well.Banner(b, &t.Dim, say("PRIVATE"))
	}
}

func (v *roomView) galleryTitle() arena.Text {
	s := &v.room
	if s.Bracket != nil {
		return arena.Say(stageName(s.Bracket))
	}
	var title arena.Text
	switch {
	case s.Phase != wire.Playing && s.Winner != "":
		return arena.Say(winnerName(s)).Say(" wins")
	case s.EndsIn > 0:
		count, _ := play.Countdown(v.heardAt.Add(s.EndsIn), time.Second)
		title = arena.Say("ENDS IN ").Number(count).Say(" s")
	default:
		title = arena.Number(s.Alive).Say(" OF ").Number(s.Players).Say(" LEFT")
	}
	if s.Own.Place > 0 && v.scored() { // The others can still pass their score.
		return title.Say(" · ").Say(s.Own.Name).Say(" is #").Number(s.Own.Place)
	}
	if s.Own.Place > 0 && s.Own.Team == wire.NoTeam {
		return title.Say(" · ").Say(s.Own.Name).Say(" came #").Number(s.Own.Place)
	}
	return title
}
