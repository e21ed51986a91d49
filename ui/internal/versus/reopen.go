package versus

// ReopenCommand implements shell.Reopener. A match with no code needs no command,
// since the menu returns to a seat that has just been dropped.
func (m *match) ReopenCommand() string {
	if m.room.Code == "" {
		return ""
	}
	return "room " + m.room.Code
}

// ReopenCommand implements shell.Reopener.
func (w *watch) ReopenCommand() string { return "watch " + w.name }
