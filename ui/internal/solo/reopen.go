package solo

// ReopenCommand implements shell.Reopener.
func (s *solo) ReopenCommand() string { return "resume " + s.Snapshot.Mode.String() }
