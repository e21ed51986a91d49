package replay

import (
	"io"
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/store"
)

// A server that sshtris connect reaches can answer with any replay at all.
func TestAReplayWithNoRoundsIsRefused(t *testing.T) {
	expect.Error(t, Cast(io.Discard, store.Replay{}, nil), "has no recording")
}
