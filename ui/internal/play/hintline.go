package play

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

const askFor = 4 * time.Second

// A HintLine is the last row under a running game. A key that would cost the game
// asks there first and, if the game cannot pause, ? turns the line's page.
type HintLine struct {
	Page   int
	Asking bool
	About  controls.Control
	Until  time.Time
}

// The pages of the hint line.
const (
	MainKeys = iota
	otherMoves
	otherKeys
	hintPages
)

// Ask opens a question about a control, which lapses if it is not answered.
func (l *HintLine) Ask(about controls.Control) {
	l.Asking, l.About, l.Until = true, about, time.Now().Add(askFor)
}

// yesKeys confirm a question, unless they are bound to a control: a move must never cost the game.
var yesKeys = []string{"enter", "y", "backspace"}

// IsYes reports whether a key, as shell.Pressed names it, is one that confirms a question.
func IsYes(key string) bool { return slices.Contains(yesKeys, key) }

// Update reports whether the message was a yes to the open question. Keys that
// play the game leave the question open.
func (l *HintLine) Update(msg tea.Msg, control controls.Control) (yes bool) {
	key, _ := msg.(tea.KeyPressMsg)
	if key.Mod != 0 || key.IsRepeat {
		key = tea.KeyPressMsg{}
	}
	if l.Asking {
		yes = control == controls.None && IsYes(key.Keystroke())
		if yes || key.Code == 'n' && control == controls.None || !time.Now().Before(l.Until) {
			l.Asking, l.Until = false, time.Time{}
			return yes
		}
	}
	if key.Code == '?' {
		l.Page = shell.Cycle(l.Page, 1, hintPages)
	}
	return false
}

// Question is the hint line while a question is open.
func Question(a *shell.App, text string) string {
	return a.Theme.Bad.Render(text) + "  " + a.Hints(shell.Key(a.Settings.Bindings.FirstUnbound(yesKeys...), "yes"), shell.Key("n", "no"))
}

// Hints is one page of the keys for a mode; extra goes on the first.
func Hints(a *shell.App, mode game.Mode, page int, last shell.Hint, extra ...shell.Hint) string {
	return hintPage(a, mode, page, a.Bound("start again", controls.Retry), last, extra)
}

// MatchHints is Hints for a game in a match, which has emotes and cannot be started again.
func MatchHints(a *shell.App, mode game.Mode, page int, last shell.Hint, extra ...shell.Hint) string {
	return hintPage(a, mode, page, EmoteHint, last, extra)
}

func hintPage(a *shell.App, mode game.Mode, page int, other, last shell.Hint, extra []shell.Hint) string {
	var hints []shell.Hint
	switch page {
	case otherMoves:
		hints = []shell.Hint{
			a.Bound("soft drop", controls.SoftDrop), a.Bound("half turn", controls.HalfTurn),
			a.Bound("to a wall", controls.WallLeft, controls.WallRight), a.Bound("to the floor", controls.Floor),
		}
		if !mode.Allows(game.TurnHalf) {
			hints = slices.Delete(hints, 1, 2)
		}
	case otherKeys:
		hints = []shell.Hint{other, a.Bound("leave", controls.Back), a.ExitHint()}
		if a.Keyboard.TakesCtrl() {
			hints = hints[:len(hints)-1]
		}
	default:
		hints = moveHints(a, mode)
	}
	if page == MainKeys {
		if !a.Keyboard.Releases && mode.Has(game.FixedHandling) {
			hints = append(hints, a.Bound("DAS", controls.WallLeft, controls.WallRight), a.Bound("push down", controls.Floor))
		}
		hints = append(hints, extra...)
		if !a.Keyboard.Releases && mode.Has(game.Finesse) {
			hints = append(hints, a.Bound("wall", controls.WallLeft, controls.WallRight))
		}
	}
	return a.Hints(append(hints, last)...)
}

// moveHints lists the main moves that a mode has.
func moveHints(a *shell.App, mode game.Mode) []shell.Hint {
	turn, third := a.Bound("turn", controls.Clockwise), a.Bound("down", controls.SoftDrop)
	if mode.Allows(game.TurnAnticlockwise) {
		turn = a.Bound("turn", controls.Clockwise, controls.Anticlockwise)
	}
	if mode.Has(game.HoldSlot) {
		third = a.Bound("hold", controls.Hold)
	}
	hints := []shell.Hint{a.Bound("move", controls.Left, controls.Right), turn, third}
	if mode.Allows(game.HardDrop) {
		hints = append(hints, a.Bound("drop", controls.HardDrop))
	}
	return hints
}

// The hints that several game screens have.
var (
	MoreHint  = shell.Key("?", "more")
	EmoteHint = shell.Key("1-5", "emote")
)
