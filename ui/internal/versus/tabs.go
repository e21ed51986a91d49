package versus

import (
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// A tab is one of the pages that Tab goes through.
type tab uint8

const (
	mainTab tab = iota // the wells or, between rounds, the waiting room
	resultsTab
	bracketTab
	seasonTab
	tabs
)

var tabNames = [tabs]string{"the room", "results", "bracket", "season"}

// has reports whether the room has anything to show on a tab.
func (v *roomView) has(t tab) bool {
	switch s := &v.room; t {
	case resultsTab:
		return len(v.standings()) > 0
	case bracketTab:
		return s.Bracket != nil
	case seasonTab:
		return s.Season.Number > 0 && s.Phase == wire.Gathering
	default:
		return true
	}
}

func (v *roomView) tabAfter(t tab) tab {
	for t = (t + 1) % tabs; !v.has(t); {
		t = (t + 1) % tabs
	}
	return t
}

func (m *match) tabHint() shell.Hint { return shell.Key("tab", tabNames[m.tabAfter(m.tab)]) }

// pressOnTab handles the keys of a page that is shown in place of the waiting room.
func (m *match) pressOnTab(key string, control controls.Control) {
	switch {
	case control == controls.Back || key == "q":
		m.tab = mainTab
	case m.pressAsMember(key):
	case key == "t":
		m.app.Send(&wire.SwitchTeam{Seat: m.room.Own.Seat})
	}
}
