package practice

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/learn/fumen"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// maxExport is the most characters that a screen exports, which is tens of thousands of pieces.
const maxExport = 256 << 10

// ExportGame hands a recorded game over as a fumen.
func ExportGame(a *shell.App, rec game.Recording) {
	if encoder, err := fumen.NewGameEncoder(rec); a.Try(err) {
		a.Push(&exportWait{a, encoder})
	}
}

// exportWait stands in for the export until a game has been written, a step at each tick.
type exportWait struct {
	app     *shell.App
	encoder *fumen.GameEncoder
}

func (e *exportWait) Update(msg tea.Msg) {
	switch a := e.app; {
	case shell.Pressed(msg) == "q":
		a.Pop()
	case e.encoder.Len() > maxExport:
		a.Pop()
		a.Say("That game is too long to export from a screen.")
	case e.encoder.Step():
		a.Replace(newExport(a, exportChoice{"Every move", e.encoder.String()}))
	}
}

func (e *exportWait) NextTick() time.Time { return time.Now() }

func (e *exportWait) View() shell.View {
	return e.app.Dialog("FUMEN", e.app.Hints(shell.BackHint), "  "+e.app.Theme.Spell("Writing its pages…"))
}
