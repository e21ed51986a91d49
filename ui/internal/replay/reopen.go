package replay

// ReopenCommand implements shell.Reopener.
func (r *replay) ReopenCommand() string { return "replay " + r.stored.Game.ID.String() }
