// Package settings is the screens on which a player changes their settings and their name.
package settings

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// screen lists the options beside the keys. Changes show at once, and are stored on leaving.
type screen struct {
	app           *shell.App
	before        catalog.Settings
	onKeys        bool // the cursor is among the bindings
	options, keys shell.List
	awaiting      bool          // the next key is bound to the chosen control
	clashed       *controls.Key // the key whose clash has been explained
	modifier      *tea.Key      // Shift or Ctrl, while it is down
	problem       string
}

// New returns the settings screen.
func New(a *shell.App) shell.Screen {
	a.EditingSettings = true
	return &screen{app: a, before: a.Settings}
}

func (s *screen) Close() {
	s.app.EditingSettings = false
	s.app.Send(&wire.SaveSettings{Changes: s.app.Settings.Changes(&s.before)})
}

func (s *screen) control() controls.Control { return controls.Control(s.keys.Cursor) }

// onTrial reports whether the cursor is on the row, under the options, that opens the well.
func (s *screen) onTrial() bool { return s.options.Cursor == len(catalog.Options) }

func (s *screen) Typing() bool { return s.awaiting }

// optionSteps has how far each key moves an option along its values.
var optionSteps = map[string]int{"left": -1, "right": 1, "enter": 1, "shift+left": -10, "shift+right": 10}

func (s *screen) Update(msg tea.Msg) {
	a, key := s.app, shell.Pressed(msg)
	if s.awaiting {
		s.await(msg)
		return
	}
	if key == "" {
		return
	}
	s.problem = ""
	step := optionSteps[key]
	switch {
	case key == "t", key == "enter" && !s.onKeys && s.onTrial():
		a.Push(newTrial(a))
	case key == "tab" || key == "shift+tab" || s.onKeys && key == "left":
		s.onKeys = !s.onKeys
	case s.onKeys && key == "enter":
		s.awaiting, s.clashed, s.modifier = true, nil, nil
	case s.onKeys:
		s.keys.Move(key, int(controls.Count))
		a.Navigate(key)
	case step != 0 && !s.onTrial():
		catalog.Options[s.options.Cursor].Step(&a.Settings, step)
	default:
		s.options.Move(key, len(catalog.Options)+1)
		a.Navigate(key)
	}
	a.ApplySettings()
}

func (s *screen) View() shell.View {
	a, t := s.app, s.app.Theme
	width, _ := a.PageSize()
	about, aboutRows := typeset.Paragraph(width, 1, s.about()), 1
	if a.Narrow() {
		aboutRows = 3
	}
	about = typeset.Exactly(max(len(about), aboutRows), about)
	const headingRows, borderRows, optionsWidth = 2, 2, 36
	// A usual page is a row too short for the options, the trial and the sample.
	wanted := max(len(catalog.Options)+1+len(s.sample()), int(controls.Count)) + borderRows
	height := min(wanted, a.FullHeight()-headingRows-len(about))

	var panes string
	switch {
	case !a.Narrow():
		panes = typeset.Beside(s.optionsBox(optionsWidth, height), s.keysBox(width-optionsWidth, height))
	case s.onKeys:
		panes = s.keysBox(width, height)
	default:
		panes = s.optionsBox(width, height)
	}
	aside := "They follow your key."
	switch {
	case a.Config.NoServer:
		aside = "They are kept on this computer."
	case a.Status.Guest():
		aside = "A guest's last until they leave."
	}
	rows := append(typeset.SplitLines(a.Heading("Settings", t.Dim.Render(aside))+"\n"+panes), about...)
	// The page keeps room for a long explanation, so that it holds still as the cursor moves.
	v := a.FullPage(s.hints(), width, typeset.Exactly(max(len(rows), headingRows+wanted+aboutRows+1), rows))
	v.Playing = s.awaiting
	return v
}

func (s *screen) hints() string {
	switch a, done := s.app, shell.Key("q", "done"); {
	case s.awaiting:
		return a.Hints(shell.Key("any key", "bind it"), shell.Key("esc", "cancel"))
	case s.onKeys:
		return a.Hints(shell.Key("↑ ↓", "choose"), shell.Key("enter", "set the key"), shell.Key("tab", "options"), shell.Key("t", "try"), done)
	default:
		return a.Hints(shell.Key("↑ ↓", "choose"), shell.Key("← →", "change"), shell.Key("tab", "keys"), shell.Key("t", "try"), shell.Key("shift+← →", "by ten"), done)
	}
}

// about explains the row under the cursor.
func (s *screen) about() string {
	a, t := s.app, s.app.Theme
	noModifiers := "Your terminal does not report Shift or Ctrl as keys."
	if a.ReportsReleases {
		noModifiers = "Shift and Ctrl are not keys while held keys are off."
	}
	switch {
	case s.problem != "":
		return t.Bad.Render(t.Spell(s.problem))
	case s.awaiting && a.Keyboard.Releases:
		return t.Dim.Render("Shift, Ctrl, Ctrl with a letter and the function keys will do too.")
	case s.awaiting:
		return t.Dim.Render("Ctrl with a letter will do. " + noModifiers)
	case s.onKeys && s.unusable(s.control()):
		return t.Bad.Render(noModifiers + " Choose another.")
	case s.onKeys && a.Config.NoServer:
		return t.Dim.Render("Press Enter, and then the new key.")
	case s.onKeys:
		return t.Dim.Render(fmt.Sprintf("For up to %d keys, use the settings command over SSH.", controls.MaxKeys))
	case s.onTrial():
		return t.Dim.Render("A well in which to change DAS, ARR and soft drop as you play.")
	}
	for c := range controls.Count {
		if s.unusable(c) && s.options.Cursor == 0 { // The screen opens on this row.
			return t.Bad.Render(fmt.Sprintf("%s See %q.", noModifiers, typeset.Capital(c.Does())))
		}
	}
	return t.Dim.Render(typeset.Capital(catalog.Options[s.options.Cursor].About) + ".")
}

// unusable reports whether a control has no key that this terminal sends.
func (s *screen) unusable(c controls.Control) bool {
	return !s.app.Keyboard.Releases && s.app.Settings.Bindings.NeedsHeldKeys(c)
}

func (s *screen) optionsBox(width, height int) string {
	a, t := s.app, s.app.Theme
	var rows []string
	for _, option := range catalog.Options {
		rows = append(rows, typeset.Spread(width-5, option.Label, t.Strong.Render("‹ "+option.Get(&a.Settings)+" ›")))
	}
	rows = append(rows, "Try your handling")
	sample := s.sample()
	room := height - 2 - len(sample)
	lines := typeset.Exactly(room, s.options.Lines(a, rows, width-2, room, !s.onKeys))
	return t.Box("OPTIONS", width, height, append(lines, sample...)...)
}

func (s *screen) keysBox(width, height int) string {
	a, t := s.app, s.app.Theme
	var rows []string
	for c := range controls.Count {
		ink, bound := &t.Strong, t.Spell(a.Settings.Bindings.Labels(c))
		if s.awaiting && c == s.control() {
			bound = "press a key"
		} else if s.unusable(c) {
			ink, bound = &t.Bad, bound+" (unusable)"
		}
		rows = append(rows, typeset.Spread(width-5, typeset.Capital(c.Does()), ink.Render(bound)))
	}
	return t.Box("KEYS", width, height, s.keys.Lines(a, rows, width-2, height-2, s.onKeys)...)
}

// sample shows the theme's tiles, and whether the handling settings apply.
func (s *screen) sample() []string {
	t := s.app.Theme
	var tiles strings.Builder
	for kind := game.I; kind <= game.L; kind++ {
		tiles.WriteString(t.Blocks[kind].Render() + t.Ghosts[kind].Render())
	}
	tiles.WriteString(t.Blocks[game.Garbage].Render())
	keys := "Tap keys: handling is not used."
	if s.app.Keyboard.Releases {
		keys = "Your terminal has held keys."
	}
	return []string{"  " + tiles.String(), "  " + t.Dim.Render(keys)}
}
