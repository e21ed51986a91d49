package versus

import (
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// wellsPage is the page of a round: the player's well among the others.
type wellsPage struct{ *match }

func (p *wellsPage) press(key string, control controls.Control) { p.pressWhileWaiting(key, control) }

func (p *wellsPage) view() shell.View {
	s := &p.room
	return p.hud.View(p.app, play.HintState{
		HintLine: p.hintLine, Playing: p.atStake(), Phase: s.Phase, Players: s.Players,
		Host: s.Own.Host, Dealt: s.Own.Dealt, Saved: s.Saved != nil, Rematch: p.canRematch(),
		Ready: s.Own.Ready, SittingOut: s.Own.SittingOut, CanEnd: s.CanEnd, Terms: s.Terms,
	}, p.hints)
}

func (p *wellsPage) paint(b arena.Brush) {
	if g := &p.live; p.playing {
		if p.painted && p.hud.Layout.Well.PaintMove(b, &g.Painted, &g.Snapshot) {
			return
		}
		p.room.Own.Snapshot, g.Painted, p.painted = g.Snapshot, g.Snapshot, true
	}
	p.hud.PaintLink(p.app, b)
	p.paintRoom(b)
}

func (p *wellsPage) hints() string {
	a, room := p.app, &p.room
	leave := a.Bound("leave", controls.Back)
	switch {
	case p.hintLine.Asking && p.atStake():
		return play.Question(a, "Leave and forfeit?")
	case p.atStake() && room.Players > wire.MinSeats && !p.hasTrack():
		return play.MatchHints(a, p.mode(), p.hintLine.Page, play.MoreHint, a.Bound("targeting", controls.Target))
	case p.atStake():
		return play.MatchHints(a, p.mode(), p.hintLine.Page, play.MoreHint, leave)
	default:
		return p.waitingHints()
	}
}
