package learn

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// These are the keys that ask for a hint and for the solution. Each has several,
// because a key that the player has bound to a control is theirs.
var hintKeys, solutionKeys = []string{"h", "i", "f1"}, []string{"s", "o", "f2"}

// spareKeyHint offers the first of some keys that is free. If none is, it offers nothing.
func spareKeyHint(a *shell.App, names []string, does string) []shell.Hint {
	if key := a.Settings.Bindings.FirstUnbound(names...); key != "" {
		return []shell.Hint{shell.Key(key, does)}
	}
	return nil
}

// steeringHints offers the keys that move, turn and drop a piece.
func steeringHints(a *shell.App) []shell.Hint {
	return []shell.Hint{
		a.Bound("move", controls.Left, controls.Right),
		a.Bound("turn", controls.Clockwise, controls.Anticlockwise),
		a.Bound("drop", controls.HardDrop),
	}
}

// unboundKey names a key that was pressed and is bound to no control, or is "".
func unboundKey(a *shell.App, msg tea.Msg) string {
	pressed, ok := msg.(tea.KeyPressMsg)
	if !ok || pressed.IsRepeat || a.Control(msg, game.Zen) != controls.None {
		return ""
	}
	if key, plain := controls.KeyOf(pressed.Key()); plain {
		return key.String()
	}
	return ""
}

// asPlayed returns a move as this player makes it. With held keys, a direction
// that is kept down takes the place of a wall key.
func asPlayed(a *shell.App, move game.Action) game.Action {
	switch {
	case a.Keyboard.Releases && move == game.WallLeft:
		return game.PressLeft
	case a.Keyboard.Releases && move == game.WallRight:
		return game.PressRight
	default:
		return move
	}
}

func allAsPlayed(a *shell.App, moves []game.Action) (played []game.Action) {
	for _, move := range moves {
		played = append(played, asPlayed(a, move))
	}
	return played
}

// keyInProse names a move's key within a sentence.
func keyInProse(a *shell.App, move game.Action) string {
	control, held := controls.Of(asPlayed(a, move))
	if held {
		return "hold " + controlInProse(a, control)
	}
	return controlInProse(a, control)
}

// controlInProse quotes a key that could be read as part of the sentence.
func controlInProse(a *shell.App, c controls.Control) string {
	key := a.Settings.Bindings.Hint(c)
	if len(key) == 1 {
		key = `"` + key + `"`
	}
	return a.Theme.Accent.Render(a.Theme.Spell(key))
}

// keyRows gives each press a row, with its key and what it does. The one at
// current stands out, and a run of the same press shares a row.
func keyRows(a *shell.App, moves []game.Action, current int) (rows []string) {
	column := 0
	for i := range moves {
		column = max(column, theme.Width(play.KeyNames(a, moves[i:i+1]))+1)
	}
	i := 0
	for _, run := range controls.Runs(moves) {
		key, does, ink := play.KeyNames(a, moves[i:i+1]), play.KeyMeanings(moves[i:i+1]), &a.Theme.Dim
		if run > 1 {
			does += fmt.Sprint(" ×", run)
		}
		if current >= i && current < i+run {
			ink = &a.Theme.Gold
		}
		rows = append(rows, typeset.Pad(column, a.Theme.Accent.Render(key))+ink.Render(does))
		i += run
	}
	return rows
}

// keysInCard lists some presses as this player makes them: in words, if they are few.
func keysInCard(a *shell.App, moves []game.Action) []string {
	const few = 5
	if len(moves) <= few {
		return keyRows(a, allAsPlayed(a, moves), -1)
	}
	return []string{keysInLine(a, moves)}
}

func keysInLine(a *shell.App, moves []game.Action) string {
	return a.Theme.Dim.Render("Keys: ") + a.Theme.Accent.Render(play.KeyRuns(a, allAsPlayed(a, moves)))
}
