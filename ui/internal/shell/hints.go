package shell

import (
	"slices"
	"strings"

	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// A Hint is keys and what they do.
type Hint struct{ keys, does string }

// Key returns the hint that some keys do something.
func Key(keys, does string) Hint { return Hint{keys, does} }

// The hints that most pages have.
var (
	BackHint = Key("q", "back")
	HelpHint = Key("?", "help")
)

// HintGap parts one hint from the next, and is where a line of them may break.
const HintGap = "  "

// Hints writes a line of hints, the most needed first and last. It is fitted to
// the window when it is shown.
func (w *window) Hints(hints ...Hint) string {
	parts := make([]string, len(hints))
	for i, h := range hints {
		parts[i] = w.Theme.Strong.Render(w.Theme.Spell(h.keys)) + " " + w.Theme.Dim.Render(h.does)
	}
	return strings.Join(parts, HintGap)
}

// FlowHints breaks a line of hints into as many rows as it needs.
func FlowHints(width int, line string) (rows []string) {
	for part := range strings.SplitSeq(line, HintGap) {
		if last := len(rows) - 1; last >= 0 && theme.Width(rows[last]+HintGap+part) <= width {
			rows[last] += HintGap + part
		} else {
			rows = append(rows, typeset.Wrap(width, part)...)
		}
	}
	return rows
}

// fitHints breaks a line of hints into at most height rows. While they do not
// fit, the last but one goes.
func fitHints(width, height int, line string) []string {
	if theme.Width(line) <= width {
		return []string{line}
	}
	parts := strings.Split(line, HintGap)
	for {
		rows := FlowHints(width, strings.Join(parts, HintGap))
		if len(rows) <= height || len(parts) == 1 {
			return rows[:min(len(rows), height)]
		}
		parts = slices.Delete(parts, len(parts)-2, len(parts)-1)
	}
}

// WithHint adds a hint to a line of them, as its second.
func (w *window) WithHint(line string, hint Hint) string {
	parts := strings.Split(line, HintGap)
	return strings.Join(slices.Insert(parts, 1, w.Hints(hint)), HintGap)
}
