package versus

import (
	"fmt"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// slideFor is how long a projector shows each of a room's pages between rounds.
const slideFor = 12 * time.Second

// projector shows a whole room without taking a seat, and needs no keys.
type projector struct {
	roomView
	ended    bool
	tab      tab
	tabSince time.Time
}

// Project shows the room that has a name or a code.
func Project(a *shell.App, room string) {
	shell.AwaitResult(a, &wire.WatchRoom{Room: room}, func(first *wire.Watched) {
		p := &projector{roomView: roomView{app: a, outsider: true}}
		a.Push(p)
		p.Hear(first)
	})
}

func (p *projector) Close() { p.app.Send(&wire.Unwatch{}) }

// ReopenCommand implements shell.Reopener.
func (p *projector) ReopenCommand() string { return "room " + p.room.Code + " --watch" }

func (p *projector) Hear(event wire.Event) {
	switch event := event.(type) {
	case *wire.Connection:
		if event.Up {
			p.app.Ask(&wire.WatchRoom{Room: p.room.Code}, func(first wire.Event, refusal error) {
				if refusal != nil {
					first = &wire.Watched{}
				}
				p.Hear(first)
			})
		}
	case *wire.Watched:
		if p.ended = event.Room == nil; !p.ended {
			if event.Room.Phase != p.room.Phase {
				p.tab, p.tabSince = resultsTab, time.Now()
			}
			p.take(event.Room)
		}
		p.app.RequestTick()
	}
}

func (p *projector) Update(msg tea.Msg) {
	a := p.app
	if p.ended {
		a.Say("Room " + p.room.Address() + " has closed.")
		a.Pop()
		return
	}
	if p.room.Seats > 0 {
		p.keepAlive()
	}
	switch key := shell.Pressed(msg); {
	case key == "left" || key == "right":
		p.stepFocus(shell.Sideways(key))
	case key == "tab" && p.room.Phase == wire.InBracket && p.tab != bracketTab:
		p.tab = bracketTab
	case key == "tab", p.room.Phase == wire.Gathering && time.Since(p.tabSince) >= slideFor:
		p.nextSlide()
	case p.scroll(key):
		p.tabSince = time.Now()
	case key != "":
		a.Navigate(key)
		return
	}
	if p.due(p.NextTick(), p.wanted()) {
		a.Send(&wire.ReadWatched{Others: p.askedFor})
	}
}

// nextSlide moves on to the next page. The season is on the main one.
func (p *projector) nextSlide() {
	if p.tab, p.tabSince, p.tableOffset = p.tabAfter(p.tab), time.Now(), 0; p.tab == seasonTab {
		p.tab = mainTab
	}
}

func (p *projector) showsWells() bool {
	return p.room.Phase != wire.Gathering && len(p.room.Others) > 0 && p.tab != bracketTab
}

func (p *projector) wanted() int {
	if p.room.Phase == wire.Gathering {
		return wire.MaxKnockout
	}
	return p.galleryOthers()
}

func (p *projector) NextTick() time.Time {
	if p.showsWells() {
		return p.askedAt.Add(max(p.galleryPace(), liveEvery))
	}
	return p.askedAt.Add(idleEvery / 2)
}

func (p *projector) View() shell.View {
	a := p.app
	// The invitation is one hint, so that it is never split. If it is too long, the link is enough.
	whole := strings.ReplaceAll(p.invitation("Join:", "Join at "), shell.HintGap, " ")
	invitation := whole
	if url := a.Config.WebURL; url != "" {
		invitation = typeset.Fitting(a.Width, whole, "Join: "+a.Theme.Strong.Render(url+"/room/"+p.room.Address()))
	}
	switch {
	case p.showsWells():
		return p.galleryView(typeset.Fitting(a.Width, invitation+shell.HintGap+a.Hints(watchHint, shell.BackHint), invitation))
	case p.has(bracketTab) && (p.tab == bracketTab || p.room.Phase == wire.InBracket):
		return p.bracketView(invitation, nil)
	case p.tab == resultsTab && p.has(resultsTab):
		return p.resultsView(invitation)
	default:
		return p.seasonView(a.Hints(shell.BackHint), whole, a.Theme.Dim.Render(p.room.Terms.Summary()), "", p.company())
	}
}

// company names those who are in the room.
func (p *projector) company() string {
	t, room := p.app.Theme, &p.room
	if room.Seats == 0 {
		return t.Dim.Render("Nobody is here yet.")
	}
	names := []string{t.Dim.Render(fmt.Sprint(room.Seats, " here:"))}
	for i := range room.Others {
		if w := &room.Others[i]; !w.Hidden {
			names = append(names, teamInk(t, w.Team).Render(w.Name))
		}
	}
	return strings.Join(names, shell.HintGap)
}

func (p *projector) Paint(b arena.Brush) {
	if p.showsWells() {
		p.paintGallery(b)
	}
}
