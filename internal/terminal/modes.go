package terminal

import (
	"github.com/charmbracelet/x/ansi"
)

const (
	// With fewer than all five flags, a letter's repeats look like presses, and
	// neither Shift nor a key's place on the keyboard is reported.
	pushFlags = "\x1b[>31u"
	// Each screen has its own stack of flags. The alternate screen's is ours to
	// empty, and may hold entries from a connection that dropped.
	emptyFlags = "\x1b[<99u"

	askFlags      = "\x1b[?u"
	askBackground = "\x1b]11;?\x1b\\"
	askAttributes = "\x1b[c"

	drawingModes = ansi.ResetModeTextCursorEnable + ansi.ResetModeAutoWrap

	// The first Flush follows, and clears whatever a terminal that does not
	// understand the questions has printed of them.
	enterModes = ansi.SetModeAltScreenSaveCursor + emptyFlags + drawingModes +
		ansi.SetModeFocusEvent + ansi.SetModeBracketedPaste + askFlags + askBackground

	// The clearing is for terminals that have no alternate screen.
	leaveModes = emptyFlags + clearScreen + ansi.ResetModeBracketedPaste + ansi.ResetModeFocusEvent + ansi.SetModeAutoWrap +
		ansi.ResetModeAltScreenSaveCursor + ansi.SetModeTextCursorEnable
)

// Reset undoes the modes of a program that was cut off. It first goes to the
// alternate screen, so that it does no harm if there are none to undo.
const Reset = ansi.SetModeAltScreenSaveCursor + leaveModes
