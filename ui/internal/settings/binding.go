package settings

import (
	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/internal/controls"
)

// await takes the key to bind. Shift may be that key or the start of Shift+Left,
// so it is bound only if it comes up with no other key pressed.
func (s *screen) await(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		event := msg.Key()
		switch key, _ := controls.KeyOf(event); {
		case event.IsRepeat:
		case key.IsModifier():
			s.modifier = &event
		default:
			s.modifier = nil
			s.bind(event)
		}
	case tea.KeyReleaseMsg:
		if s.modifier != nil && s.modifier.Code == msg.Code {
			s.bind(*s.modifier)
		}
	}
}

func (s *screen) bind(event tea.Key) {
	s.problem = ""
	if event.Code == tea.KeyEscape && event.Mod == 0 {
		s.awaiting = false
		return
	}
	bindings := &s.app.Settings.Bindings
	key, ok := controls.KeyOf(event)
	if _, err := controls.ParseKey(key.String()); err != nil || !ok {
		s.problem = "That key cannot be bound. Press another."
		return
	}
	if err := bindings.Clash(s.control(), key); err != nil && (s.clashed == nil || *s.clashed != key) {
		s.clashed, s.problem = &key, err.Error()+". Press it again to move it here."
		return
	}
	s.app.Try(bindings.Take(s.control(), key))
	s.app.ApplySettings()
	s.awaiting = false
}
