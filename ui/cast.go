package ui

import (
	"io"

	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui/internal/replay"
)

// Cast writes a stored game's replay screen as an asciicast v2 file. It calls
// pause between the steps of long work, and stops if that fails.
func Cast(w io.Writer, stored store.Replay, pause func() error) error {
	return replay.Cast(w, stored, pause)
}
