package shell

// signals is what a session sends to the terminal besides cells.
type signals struct {
	copied string // until the terminal takes it
}

// Copy offers a printable line to the player's clipboard.
func (s *signals) Copy(line string) { s.copied = line }

// TakeCopy implements terminal.Copier.
func (s *signals) TakeCopy() (line string) {
	line, s.copied = s.copied, ""
	return line
}
