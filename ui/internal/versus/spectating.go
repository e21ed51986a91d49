package versus

import (
	"time"

	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/settings"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// ownWellFor is how long someone who is out still sees their own well.
const ownWellFor = 2 * time.Second

// galleryPage is the page of someone who has a seat, and is waiting out a round or a stage.
type galleryPage struct{ *match }

func (p *galleryPage) press(key string, control controls.Control) {
	switch {
	case key == "left" || control == controls.Left && key != "w" && key != "s":
		p.stepFocus(-1)
	case key == "right" || control == controls.Right && key != "w" && key != "s":
		p.stepFocus(1)
	default:
		p.pressWhileWaiting(key, control)
	}
}

func (p *galleryPage) view() shell.View { return p.galleryView(p.waitingHints()) }

func (p *galleryPage) paint(b arena.Brush) { p.paintGallery(b) }

// pressWhileWaiting handles the keys of someone who has no game in a round that is being played.
func (m *match) pressWhileWaiting(key string, control controls.Control) {
	switch a, room := m.app, &m.room; {
	case key == "w" && !room.PlaysMatches() && room.Phase != wire.Over:
		a.Push(newWarmUp(m))
	case key == "s" && !room.PlaysMatches() && room.Phase != wire.Over:
		a.Push(settings.New(a))
	case room.Format != wire.Custom:
		m.pressAfterGame(key, control)
	case key == "i":
		a.Send(&wire.ToggleSittingOut{})
	case key == "enter":
		m.pressEnter()
	case key == "tab" && room.Phase == wire.InBracket:
		m.tab = mainTab + bracketTab - m.tab
	case control == controls.Back && m.inKnockout():
		m.question = question{"Leave? You forfeit a match that you miss.", &wire.LeaveRoom{}}
		m.tab = bracketTab
	default:
		m.pressAfterGame(key, control)
	}
}

// inKnockout reports whether the player has a match to come in a knockout.
func (m *match) inKnockout() bool {
	b := m.room.Bracket
	if b == nil {
		return false
	}
	next := &b.Matches[currentMatch(b, m.room.Own.Seat)]
	return next.Has(m.room.Own.Seat) && !next.State.Decided()
}

// waitingHints is for someone who has no game in a round that is being played.
func (m *match) waitingHints() string {
	a, room := m.app, &m.room
	if room.Format != wire.Custom {
		return m.afterGameHints()
	}
	var lead string
	hints := []shell.Hint{watchHint}
	switch {
	case room.Phase == wire.InBracket:
		hints = append(hints, shell.Key("tab", "bracket"))
	case room.Phase != wire.Playing || !m.spectating():
		hints = nil
	}
	switch {
	case room.Own.Host && room.CanEnd:
		hints = append(hints, shell.Key("enter", "end the round"))
	case room.Phase == wire.InBracket:
	case room.Own.SittingOut:
		hints = append(hints, shell.Key("i", "play the next round"))
	case !room.Own.Dealt:
		lead = a.Theme.Gold.Render("You play from the next round.") + shell.HintGap
	}
	return lead + a.Hints(append(hints, warmUpHint, settingsHint, play.EmoteHint, a.Bound("leave", controls.Back))...)
}
