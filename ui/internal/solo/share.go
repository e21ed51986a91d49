package solo

import (
	"strings"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// shareRows is the line to share for a ranked Daily. It has rows to itself, with
// no border, so that selecting it takes nothing else.
func (r *result) shareRows() []string {
	if r.final.Mode != game.Daily || r.receipt == nil || !r.receipt.Saved.Game.Ranked() {
		return nil
	}
	if outcome := r.receipt.Outcome; outcome != wire.Saved && outcome != wire.GuestGame {
		return nil
	}
	a := r.app
	line := a.Config.ShareLine(a.Player(), r.receipt.Saved.Game)
	if theme.Width(line) > a.Width {
		line = strings.Replace(line, ". ", ".\n", 1) // before the command, and not within it
	}
	rows := typeset.Wrap(a.Width, line)
	for i, row := range rows {
		rows[i] = a.Theme.Gold.Render(row)
	}
	if len(rows) == 1 {
		rows[0] = typeset.Fitting(a.Width, a.Theme.Dim.Render("To share: ")+rows[0], rows[0])
	}
	return typeset.CentreAll(a.Width, rows)
}
