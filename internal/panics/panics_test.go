package panics

import (
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestAPanicIsLoggedWithItsStackAndCountedOnce(t *testing.T) {
	var (
		logged strings.Builder
		count  atomic.Int64
	)
	log := Counting(slog.New(slog.NewTextHandler(&logged, nil)), &count).With("key", "ann").WithGroup("room")
	log.Error("cannot save")
	expect.Equal(t, "quiet work returned", Guard(log, "a bot", func() {}), true)
	expect.Equal(t, "failing work returned", Guard(log, "a bot", failingWork), false)
	expect.Equal(t, "panics", count.Load(), 1)
	expect.Contains(t, logged.String(), "msg=panic", `in="a bot"`, "no such piece", "panics.failingWork")
}

func failingWork() { panic("no such piece") }
