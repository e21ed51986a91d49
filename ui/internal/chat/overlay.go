package chat

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

const (
	// How many rows a room's page reserves for messages, and the most that are shown.
	wantedRows, mostRows = 4, 8
	// afterPlay is how long Key is ignored once a game ends, since the same key is Hold in
	// a game.
	afterPlay = 500 * time.Millisecond
	// typingPause is the gap between keys which shows that a player has noticed the input
	// field close.
	typingPause = time.Second
)

// overlay implements shell.Overlay.
type overlay struct {
	app      *shell.App
	open     bool
	input    shell.LineInput // keeps its text when a round closes the field
	openedOn shell.ChatMode
	playedAt time.Time // when the player was last seen to have a game
	// typingUntil is set when the start of a round closes the input field. Until that time,
	// keys still go to the message. Otherwise a q and an Enter in it would leave the round.
	typingUntil time.Time
	shown       uint64 // the number of the last message that was shown
}

// NewOverlay returns chat for every screen that is a [shell.Chatter].
func NewOverlay(a *shell.App) shell.Overlay { return &overlay{app: a} }

// mode returns the top screen's mode, and closes the input field if that has changed.
func (o *overlay) mode() shell.ChatMode {
	mode := o.app.ChatMode()
	if o.app.Config.NoServer {
		return shell.NoChat
	}
	if mode == shell.ChatPaused {
		o.playedAt = time.Now()
	}
	if o.open && mode != o.openedOn {
		o.open, o.typingUntil = false, time.Now().Add(typingPause)
	}
	return mode
}

func (o *overlay) active() bool {
	mode := o.mode()
	return mode == shell.ChatInLobby || mode == shell.ChatInRoom
}

func (o *overlay) Typing() bool { return o.active() && o.open }

func (o *overlay) Intercept(msg tea.Msg) bool {
	active := o.active()
	key, typed := shell.TypedKey(msg)
	switch {
	case !typed:
		return false
	case o.open || o.stillTyping(key):
		o.edit(key)
		return true
	case !active:
		return false
	}
	a := o.app
	if control := a.Control(msg, game.Duel); shell.Pressed(msg) != Key || control == controls.Back || control == controls.Retry {
		return false
	}
	if time.Since(o.playedAt) >= afterPlay {
		o.Open()
	}
	return true
}

// stillTyping reports whether a key continues a message that a round interrupted.
func (o *overlay) stillTyping(key tea.KeyPressMsg) bool {
	if o.typingUntil.IsZero() {
		return false
	}
	inTime, continues := time.Now().Before(o.typingUntil), key.Text != "" || key.Code == tea.KeyBackspace
	if o.typingUntil = (time.Time{}); inTime && continues {
		o.typingUntil = time.Now().Add(typingPause)
	}
	return inTime && (continues || key.Code == tea.KeyEnter || key.Code == tea.KeyEscape)
}

func (o *overlay) Open() {
	a := o.app
	if o.open, o.openedOn = a.Settings.Chat, a.ChatMode(); o.open {
		a.Say("")
	} else {
		a.Say("Chat is hidden. Turn it on in Settings.")
	}
}

func (o *overlay) edit(key tea.KeyPressMsg) {
	switch key.Text = strings.ReplaceAll(key.Text, string(utf8.RuneError), ""); {
	case key.Code == tea.KeyEscape:
		o.open = false
	case key.Code == tea.KeyEnter:
		o.submit()
	case !o.input.Edit(key, wire.MaxChatLength):
		o.app.Say(fmt.Sprintf("A message can have %d characters.", wire.MaxChatLength))
	}
}

// submit closes the input field and sends the message. A refused message stays in the
// field.
func (o *overlay) submit() {
	a, text := o.app, strings.TrimSpace(o.input.Text)
	o.open, o.input.Text = false, ""
	switch command, name, _ := strings.Cut(text, " "); strings.ToLower(command) {
	case "":
	case "/mute", "/unmute":
		if name = strings.TrimSpace(name); name == "" {
			a.Say("Name someone, as in: " + command + " ann")
		} else {
			Mute(a, name, strings.EqualFold(command, "/mute"))
		}
	case "/hide":
		a.ChangeSettings(func(s *catalog.Settings) { s.Chat = false })
		a.Say("Chat is hidden. Turn it on again in Settings.")
	default:
		a.Ask(&wire.PostChat{Text: text, InRoom: o.openedOn == shell.ChatInRoom}, func(_ wire.Event, refusal error) {
			if !a.Try(refusal) && o.input.Text == "" {
				o.input.Text = text
			}
		})
	}
}

// Mute hides a player's messages, challenges and races, or shows them again.
func Mute(a *shell.App, name string, muted bool) {
	a.Ask(&wire.MuteChat{Name: name, Unmute: !muted}, func(_ wire.Event, refusal error) {
		switch {
		case !a.Try(refusal):
		case muted:
			a.Say("You have muted " + name + ". To undo that, type /unmute " + name + " in chat.")
		default:
			a.Say("You have unmuted " + name + ".")
		}
	})
}

func (o *overlay) WantsRows() int {
	if mode := o.mode(); (mode == shell.ChatInRoom || mode == shell.ChatPaused) && o.app.Chat.InRoom && len(o.app.Chat.Lines) > 0 {
		return wantedRows
	}
	return 0
}

func (o *overlay) Decorate(v shell.View, free int) shell.View {
	a := o.app
	if !o.active() || !a.Settings.Chat || v.Asking && !o.open {
		return v
	}
	width, _ := a.PageSize()
	if o.open {
		free += a.PageHintRows() - 1
	}
	inRoom := a.ChatMode() == shell.ChatInRoom
	if inRoom {
		v.Below = o.messages(width, min(free, mostRows))
	}
	switch {
	case o.open:
		v.Hints, v.Input, v.Asking, v.Playing = a.Hints(sendHint, cancelHint), o.line(width, inRoom && v.Below == ""), false, false
	case inRoom:
		v.Hints = a.WithHint(v.Hints, Hint)
	}
	return v
}

// messages returns a block of the given height. If the newest message does not fit, it
// is also a toast.
func (o *overlay) messages(width, rows int) string {
	a, lines := o.app, o.app.Chat.Lines
	if len(lines) == 0 {
		return ""
	}
	last := lines[len(lines)-1]
	if fits := len(typeset.Wrap(width-4, Plain(a, last))) <= rows; last.Number != o.shown && (fits || !o.open) {
		if o.shown = last.Number; !fits {
			a.Say(Plain(a, last))
		}
	}
	if rows <= 0 {
		return ""
	}
	return typeset.JoinLines(typeset.Indent((a.Width-width)/2+1, typeset.Exactly(rows, Rows(a, width-2, rows))))
}

var sendHint, cancelHint = shell.Key("enter", "send"), shell.Key("esc", "close")

// line returns the row on which the message is typed. While nothing is typed, it shows
// the last message if there is no other room for that, and otherwise a hint.
func (o *overlay) line(width int, withLast bool) string {
	a, t := o.app, o.app.Theme
	row, lines := " "+o.input.Render(t, width-2), a.Chat.Lines
	hints := a.Hints(sendHint, cancelHint) + " "
	switch room := width - theme.Width(row) - 1; {
	case o.input.Text == "" && withLast && len(lines) > 0:
		row += " " + t.Dim.Render(t.Truncate(Plain(a, lines[len(lines)-1]), room))
	case o.input.Text == "" && !a.Narrow():
		row += " " + t.Dim.Render("a message, or /mute NAME, /unmute NAME, /hide")
	}
	if theme.Width(row+hints)+2 <= width {
		row = typeset.Spread(width, row, hints)
	}
	return typeset.Pad(width, row)
}
