package play

import (
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// noticeableTrip is the shortest round trip that a player can feel: about two frames.
const noticeableTrip = 30 * time.Millisecond

// PaintLink shows a player who is watching, and whatever about their keyboard or
// connection affects their play. It says nothing of either while all is well.
func (h *HUD) PaintLink(a *shell.App, b arena.Brush) {
	h.Layout.Status(b, h.keysStatus(a), h.linkStatus(a))
	var viewers arena.Text
	if n := a.Viewers; n > 0 {
		viewers = h.Layout.Wording(arena.Number(n).Say(" watching"), arena.Say("seen ×").Number(n))
	}
	h.Layout.Corner(b, viewers)
}

// keysStatus says why a held key does not repeat as the player might expect.
func (h *HUD) keysStatus(a *shell.App) arena.Text {
	fixed := h.fitted.mode.Has(game.FixedHandling)
	switch slack := int(a.Handling().TapSlack.Milliseconds()); {
	case !a.Keyboard.Releases && fixed:
		return h.Layout.Wording(arena.Say("taps: no DAS"), arena.Say("no DAS"))
	case !a.Keyboard.Releases:
		return arena.Say("tap keys")
	case slack > 0 && !fixed:
		added := arena.Say("DAS +").Number(slack)
		return h.Layout.Wording(added.Say(" ms"), added)
	default:
		return arena.Text{}
	}
}

func (h *HUD) linkStatus(a *shell.App) arena.Text {
	layout, trip := h.Layout, a.Config.RoundTrip()
	switch {
	case a.Offline:
		return arena.Say("OFFLINE")
	case trip < noticeableTrip:
		return arena.Text{}
	}
	ms := int(min(trip.Milliseconds(), 9999))
	ping := layout.Wording(arena.Say("ping ").Number(ms).Say(" ms"), arena.Number(ms).Say(" ms"))
	if region := a.Config.Region; region != "" {
		named := arena.Say(region).Say(" ").Number(ms)
		return layout.Wording(named.Say(" ms"), layout.Wording(named.Say("ms"), ping))
	}
	return ping
}
