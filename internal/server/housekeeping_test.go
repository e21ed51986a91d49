package server

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sshtris/sshtris/internal/panics"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestAPanicInOneChoreStopsNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var logs expect.Output
		s := new(Server) // With no store, every chore panics.
		s.config.Log = panics.Counting(slog.New(slog.NewTextHandler(&logs, nil)), &s.panics).With("any", "attribute")
		ctx, cancel := context.WithTimeout(t.Context(), firstChores+choresEvery+time.Minute)
		defer cancel()
		s.keepHouse(ctx)
		expect.Equal(t, "panics logged by three chores, run twice", strings.Count(logs.String(), "in=housekeeping"), 6)
		expect.Equal(t, "panics counted", s.panics.Load(), 6)
	})
}
