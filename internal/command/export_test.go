package command

import (
	"bytes"
	"encoding/json"
	"errors"
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/store"
)

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

type public struct{ Members }

func (public) Private() bool { return false }

func TestAnExportIsReadAsItIsWritten(t *testing.T) {
	db, err := store.Open(filepath.Join(t.TempDir(), "sshtris.db"))
	expect.NoError(t, err)
	writer := players.New(players.Config{Store: db, Log: slog.New(slog.DiscardHandler)})
	defer func() { expect.NoError(t, errors.Join(writer.Close(), db.Close())) }()

	stage := game.New(game.Setup{Mode: game.Zen})
	for i := range 2 * streamChunk {
		stage.Do(0, game.Left+game.Action(i%2))
	}
	account, recording := store.Account{Key: "SHA256:ann"}, stage.Recording()
	solo := store.Solo{Result: stage.Result(), Recording: recording, At: time.Now()}
	var ids []store.ID
	for range 3 {
		saved, err := db.Save(account, solo)
		expect.NoError(t, err)
		ids = append(ids, saved.Game.ID)
	}
	expect.NoError(t, db.Suspend(account, solo))

	var output bytes.Buffer
	_, err = NewRunner(Config{Store: db, Players: writer, Members: public{}}).Run(Caller{Context: t.Context(), Account: account, Out: writerFunc(func(p []byte) (int, error) {
		if output.Len() == 0 { // The first game is on its way, and the second has not been read.
			expect.NoError(t, db.RemoveScore(ids[1]))
		}
		if len(p) > streamChunk {
			t.Errorf("%d bytes were written at once", len(p))
		}
		return output.Write(p)
	})}, "export")
	expect.NoError(t, err)

	type games struct{ Recordings []game.Recording }
	type suspended struct{ Recording game.Recording }
	var got struct {
		Replays   []games
		Suspended []suspended `json:"suspended_games"`
	}
	expect.NoError(t, json.Unmarshal(output.Bytes(), &got))
	expect.Equal(t, "the games", got.Replays, []games{{[]game.Recording{recording}}, {[]game.Recording{recording}}})
	expect.Equal(t, "the suspended game", got.Suspended, []suspended{{recording}})
}
