package shell

import (
	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// maxTyped is in characters, and has room for an invitation inside a message.
const maxTyped = 500

// Prompt asks for one line, and keeps it as it was typed.
type Prompt struct {
	// Optional means that Enter on an empty line closes it, as Esc does.
	Optional bool

	app          *App
	title, about string
	input        LineInput
	problem      string
	submit       func(p *Prompt, typed string)
}

// NewPrompt returns a prompt that calls submit at Enter.
func NewPrompt(a *App, title, about string, submit func(p *Prompt, typed string)) *Prompt {
	return &Prompt{app: a, title: title, about: about, submit: submit}
}

// Accepted shows what is wrong with the line, if anything is, and reports success.
func (p *Prompt) Accepted(err error) bool {
	if err != nil {
		p.problem = typeset.Sentence(err.Error())
	}
	return err == nil
}

// Typing implements [Typist].
func (p *Prompt) Typing() bool { return true }

// Update implements [Screen].
func (p *Prompt) Update(msg tea.Msg) {
	key, ok := TypedKey(msg)
	if !ok {
		return
	}
	p.problem = ""
	switch {
	case key.Code == tea.KeyEscape && key.Mod == 0, key.Code == tea.KeyEnter && p.input.Text == "" && p.Optional:
		p.app.Pop()
	case key.Code == tea.KeyEnter && p.input.Text != "":
		p.submit(p, p.input.Text)
	case !p.input.Edit(key, maxTyped):
		p.problem = "That is too long to take. Ctrl+U clears the line."
	}
}

// View implements [Screen].
func (p *Prompt) View() View {
	a, t := p.app, p.app.Theme
	room := a.DialogRoom()
	ink, note := &t.Dim, p.about
	if p.problem != "" {
		ink, note = &t.Bad, p.problem
	}
	lines := []string{"  " + p.input.Render(t, room-4), ""}
	noted := typeset.Paragraph(room, 2, note)
	for _, line := range typeset.Exactly(max(len(noted), 2), noted) {
		lines = append(lines, ink.Render(line))
	}
	escape := Key("esc", "cancel")
	if p.Optional {
		escape = Key("esc", "skip")
	}
	return a.Dialog(p.title, a.Hints(Key("enter", "done"), Key("ctrl+u", "clear"), escape), lines...)
}
