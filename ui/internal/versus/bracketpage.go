package versus

import (
	"cmp"
	"slices"

	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// bracketPage is the page of a knockout's bracket, for someone who has a seat.
type bracketPage struct {
	*match
	cursor *slot // nil until an arrow is pressed
}

// chosen returns the slot under the cursor, or nil if there is none or its match no longer has its players.
func (p *bracketPage) chosen() *slot {
	if p.cursor != nil && !slices.Contains(p.slots(), *p.cursor) {
		p.cursor = nil
	}
	return p.cursor
}

// slots lists the sides of the matches whose players are known, stage by stage.
func (p *bracketPage) slots() (slots []slot) {
	matches := p.room.Bracket.Matches
	for i, m := range matches {
		if m.Sides[0].Seat != 0 && m.Sides[1].Seat != 0 {
			slots = append(slots, slot{i, 0}, slot{i, 1})
		}
	}
	slices.SortStableFunc(slots, func(a, b slot) int { return cmp.Compare(matches[a.match].Stage, matches[b.match].Stage) })
	return slots
}

func (p *bracketPage) moveCursor(by int) {
	slots := p.slots()
	switch {
	case len(slots) == 0:
	case p.chosen() == nil:
		p.cursor = &slots[max(slices.Index(slots, slot{match: currentMatch(p.room.Bracket, p.room.Own.Seat)}), 0)]
	default:
		p.cursor = &slots[shell.Cycle(slices.Index(slots, *p.cursor), by, len(slots))]
	}
}

func (p *bracketPage) press(key string, control controls.Control) {
	switch at := p.chosen(); {
	case key == "up" || key == "left":
		p.moveCursor(-1)
	case key == "down" || key == "right":
		p.moveCursor(1)
	case key == "enter" && p.canWatch():
		p.gallery.focus, p.tab = p.room.Bracket.Matches[at.match].Sides[0].Seat, mainTab
	case p.room.Own.Host && p.pressAsHost(key, at):
	case p.room.Phase == wire.Gathering:
		p.pressOnTab(key, control)
	default:
		p.pressWhileWaiting(key, control)
	}
}

func (p *bracketPage) canWatch() bool {
	return p.chosen() != nil && p.room.Bracket.Matches[p.cursor.match].State == wire.Running && len(p.room.Others) > 0
}

// pressAsHost handles the keys that change the bracket, and reports whether this was one.
func (p *bracketPage) pressAsHost(key string, at *slot) bool {
	switch {
	case key == "x" && p.room.Phase == wire.InBracket:
		p.question = question{"Cancel the whole knockout?", &wire.CancelKnockout{}}
	case key != "a" && key != "r":
		return false
	case at == nil:
		p.app.Say("Choose a player with the arrows first.")
	case key == "a":
		name := p.room.Bracket.Matches[at.match].Sides[at.side].Name
		p.question = question{"Give this match to " + name + "?", &wire.AwardMatch{Match: at.match, Side: at.side}}
	default:
		sides := p.room.Bracket.Matches[at.match].Sides
		p.question = question{"Replay " + sides[0].Name + " v " + sides[1].Name + ", and all that followed?", &wire.ReplayMatch{Match: at.match}}
	}
	return true
}

func (p *bracketPage) view() shell.View {
	if p.question.request != nil {
		view := p.bracketView(play.Question(p.app, p.question.text), p.chosen())
		view.Asking = true
		return view
	}
	return p.bracketView(p.hints(), p.chosen())
}

func (p *bracketPage) hints() string {
	a, room := p.app, &p.room
	var hints []shell.Hint
	switch {
	case p.canWatch():
		hints = append(hints, shell.Key("enter", "watch"))
	case room.Own.Host && room.Bracket.NextIn > 0:
		hints = append(hints, shell.Key("enter", "start now"))
	}
	if room.Own.Host && p.chosen() != nil {
		hints = append(hints, shell.Key("a", "award"), shell.Key("r", "replay"))
	}
	hints = append(hints, shell.Key("↑ ↓", "match"), warmUpHint)
	if room.Phase == wire.Gathering {
		return a.Hints(append(hints, p.tabHint())...)
	}
	if len(room.Others) > 0 {
		hints = append(hints, shell.Key("tab", "wells"))
	}
	if room.Own.Host {
		hints = append(hints, shell.Key("x", "cancel"))
	}
	return a.Hints(append(hints, settingsHint, a.Bound("leave", controls.Back))...)
}
