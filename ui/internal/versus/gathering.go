package versus

import (
	"fmt"
	"slices"
	"time"

	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/lettering"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

const (
	// royaleRoster is how many others a royale that is filling asks to list.
	royaleRoster = 20
	// A window of tallWindow rows has room for large lettering above the rest.
	tallWindow = 32
	// The boxes of a waiting room grow with it, to hold a full one of the usual size in teams.
	usualBoxRows, mostBoxRows = 18, 20
	optionsWidth              = 30
)

func (p *waitingRoom) view() shell.View {
	a, t, room := p.app, p.app.Theme, &p.room
	leave := a.Bound("leave", controls.Back)
	if room.Format == wire.Royale {
		count, _ := play.Countdown(p.heardAt.Add(room.GathersFor), time.Second)
		above := append(typeset.SplitLines(a.Heading("Royale", t.Dim.Render("Last one standing wins."))),
			p.flow(t.Gold.Render(fmt.Sprint("Starting in ", count))+shell.HintGap+"Bots will fill the empty seats.")...)
		return p.gatheringPage(a.Hints(shell.Key("enter", "ready: start once everyone is"), play.EmoteHint, leave), "ROYALE", above, nil, p.rosterBox)
	}

	sitOut := "sit out"
	if room.Own.SittingOut {
		sitOut = "play"
	}
	hints := a.Hints(p.startHint("start"), warmUpHint, shell.Key("n", "name"), settingsHint,
		shell.Key("?", "keys"), shell.Key("i", sitOut), leave)
	if p.question.request != nil {
		hints = play.Question(a, p.question.text)
	}
	large, title, invitation := room.Address(), "Room "+room.Address(), p.invitation("Invite a friend:", "Invite to ")
	if a.Config.NoServer {
		large, title, invitation = "BOTS", "Room of bots", "Add some bots, and then start."
	}
	above := slices.DeleteFunc(typeset.SplitLines(a.Heading(title, t.Dim.Render(room.Terms.Summary()))), func(row string) bool { return row == "" })
	view := p.gatheringPage(hints, large, append(above, p.flow(invitation)...), p.flow(p.roomHints()), p.roomBoxes)
	view.Asking = p.question.request != nil
	return view
}

func (p *waitingRoom) flow(line string) []string {
	width, _ := p.app.PageSize()
	return typeset.Indent(1, shell.FlowHints(width-1, line))
}

// gatheringPage gives the boxes what room the rest leaves. A tall window has a word in large letters on top.
func (p *waitingRoom) gatheringPage(hints, large string, above, below []string, boxes func(width, height int) string) shell.View {
	a := p.app
	width, _ := a.PageSize()
	newsRows := 2
	if a.Height >= tallWindow {
		above, newsRows = slices.Concat(lettering.Words(a.Theme, large, lettering.Rainbow, width, a.Height), []string{""}, above, []string{""}), 3
	} else if a.Narrow() {
		newsRows = 1
	}
	var news []string
	for _, n := range slices.Backward(p.room.News) {
		lines := typeset.Paragraph(width, 1, a.Theme.Dim.Render(n.Text))
		if len(lines)+len(news) > newsRows && len(news) > 0 {
			break
		}
		news = append(lines, news...)
	}
	news = typeset.Exactly(max(newsRows, len(news)), news)
	height := min(max(a.HeightAboveOverlay()-len(above)-len(below)-len(news), 4), max(min(p.room.Seats+4, mostBoxRows), usualBoxRows))
	return a.FullPage(hints, width, slices.Concat(above, typeset.SplitLines(boxes(width, height)), below, news))
}

// roomBoxes shows the settings beside the players or, in a narrow window, whichever has the cursor.
func (p *waitingRoom) roomBoxes(width, height int) string {
	switch {
	case !p.app.Narrow():
		return typeset.Beside(p.optionsBox(optionsWidth, height), p.rosterBox(width-optionsWidth, height))
	case p.room.Own.Host && p.chosenPlayer() == nil:
		return p.optionsBox(width, height)
	default:
		return p.rosterBox(width, height)
	}
}

// optionsBox lists the settings, and explains the one under the cursor.
func (p *waitingRoom) optionsBox(width, height int) string {
	const labelWidth = 10
	a, t, room, options, chosen := p.app, p.app.Theme, &p.room, p.options(), p.chosenPlayer()
	p.option = min(p.option, len(options)-1)
	focused := room.Own.Host && chosen == nil
	var rows []string
	for i, o := range options {
		value := "  " + t.Strong.Render(o.value)
		if focused && i == p.option {
			value = "‹ " + o.value + " ›"
		}
		rows = append(rows, typeset.Pad(labelWidth, t.Dim.Render(o.label))+value)
	}
	list := shell.List{Cursor: p.option}
	rows = list.Lines(a, rows, width-2, height-2, focused)
	var about []string
	switch {
	case chosen != nil:
		about = []string{aboutHandicap(room.Terms, chosen)}
	case focused:
		about = []string{options[p.option].about}
	case room.Own.Handicap > 0:
		about = []string{options[0].about, aboutHandicap(room.Terms, &room.Own)}
	default:
		about = []string{options[0].about, options[1].about}
	}
	for _, text := range about {
		if lines := typeset.Paragraph(width-2, 2, t.Dim.Render(text)); len(rows)+1+len(lines) <= height-2 {
			rows = slices.Concat(rows, []string{""}, lines)
		}
	}
	title := "THE GAME"
	if a.Narrow() {
		title += t.Spell(fmt.Sprintf(" · ↓ %d OF %d SEATS", room.Seats, room.Capacity))
	}
	return t.Box(title, width, height, rows...)
}

// roomHints is the keys that act on the room, which for a host follow the cursor.
func (p *waitingRoom) roomHints() string {
	room, chosen := &p.room, p.chosenPlayer()
	var hints []shell.Hint
	switch {
	case chosen != nil:
		hints = append(hints, shell.Key("← →", "handicap"))
		if chosen.Seat != room.Own.Seat && chosen.Level == 0 {
			hints = append(hints, shell.Key("m", "make host"))
		}
		if chosen.Seat != room.Own.Seat {
			hints = append(hints, shell.Key("x", "remove"))
		}
	case room.Own.Host:
		hints = append(hints, shell.Key("↑ ↓ ← →", "set up"), shell.Key("b", "add a bot"), shell.Key("x", "remove one"))
		if p.canKeep() {
			hints = append(hints, shell.Key(keepKey, "keep room"))
		}
	}
	if room.Terms.Contest == wire.Teams {
		hints = append(hints, shell.Key("t", "team"))
	}
	if p.tabAfter(mainTab) != mainTab {
		hints = append(hints, p.tabHint())
	}
	if !p.app.Config.NoServer {
		hints = append(hints, play.EmoteHint)
	}
	if !room.Own.Host {
		return p.app.Theme.Dim.Render("The host starts the next round.") + shell.HintGap + p.app.Hints(hints...)
	}
	return p.app.Hints(hints...)
}
