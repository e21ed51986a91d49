package ui

import (
	tea "charm.land/bubbletea/v2"
)

const maxTyped = 16

// prompt asks for one short word.
type prompt struct {
	app          *App
	title, about string
	typed        string
	problem      string
	waiting      bool
	submit       func()
}

func (a *App) askName() {
	if a.visitor.Guest() {
		a.say("A guest has no name to keep. Connect with an SSH key to choose one.")
		return
	}
	p := &prompt{app: a, title: "CHANGE NAME", about: "2 to 16 letters, digits, - or _.\nYou are " + a.visitor.Player().Name + "."}
	p.submit = func() {
		name := p.typed
		p.waiting = true
		load(a, func() (string, error) { return name, a.visitor.Rename(name) }, func(name string, err error) {
			p.waiting = false
			if p.accepted(err) {
				a.pop()
				a.say("You are now " + name + ".")
			}
		})
	}
	a.push(p)
}

func newCodePrompt(a *App) *prompt {
	p := &prompt{app: a, title: "JOIN A ROOM", about: "Type the room's code."}
	p.submit = func() {
		if p.accepted(a.visitor.JoinRoom(p.typed)) {
			a.replace(newMatch(a))
		}
	}
	return p
}

func (p *prompt) accepted(err error) bool {
	if err != nil {
		p.problem = sentence(err)
	}
	return err == nil
}

func (p *prompt) update(msg tea.Msg) {
	key, ok := msg.(tea.KeyPressMsg)
	if paste, pasted := msg.(tea.PasteMsg); pasted {
		key.Text, ok = paste.Content, true
	}
	if !ok || p.waiting {
		return
	}
	p.problem = ""
	switch {
	case key.Code == tea.KeyEscape:
		p.app.pop()
	case key.Code == tea.KeyEnter && p.typed != "":
		p.submit()
	case key.Code == tea.KeyBackspace:
		p.typed = p.typed[:max(len(p.typed)-1, 0)]
	default:
		for _, r := range key.Text {
			if r > ' ' && r <= '~' && len(p.typed) < maxTyped {
				p.typed += string(r)
			}
		}
	}
}

func (p *prompt) view() view {
	a, t := p.app, p.app.theme
	note := t.Dim.Padding(0, 2).Width(dialogWidth - 2).Height(2).Render(p.about)
	if p.problem != "" {
		note = t.Bad.Padding(0, 2).Width(dialogWidth - 2).Height(2).Render(p.problem)
	}
	lines := append([]string{"  " + t.Accent.Render("› ") + t.Strong.Render(p.typed) + t.Selected.Render(" "), ""}, splitLines(note)...)
	return a.dialog(p.title, a.hints(hint{"enter", "done"}, hint{"esc", "cancel"}), lines...)
}
