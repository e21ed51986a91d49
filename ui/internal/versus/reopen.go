package versus

// ReopenCommand implements shell.Reopener.
func (m *match) ReopenCommand() string {
	if m.room.Code == "" {
		return "resume match"
	}
	return "room " + m.room.Code
}

// ReopenCommand implements shell.Reopener.
func (w *watch) ReopenCommand() string { return "watch " + w.name }
