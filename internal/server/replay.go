package server

import (
	"errors"
	"slices"
	"time"

	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui"
)

func (r *request) storedGame(text string) (stored store.Replay, err error) {
	id, err := store.ParseID(text)
	if err == nil {
		stored, err = r.store.Replay(id)
	}
	return stored, r.explain(err, "no replay has that ID; the me and scores commands list them")
}

// Playing a recording takes CPU by its length, so long ones share an allowance.
const (
	longRecording      = 32 << 10 // bytes
	longBytesPerSecond = 64 << 10
	longBytesBurst     = 8 << 20
)

func (s *Server) mayPlay(stored store.Replay) bool {
	size := 0
	for _, recording := range slices.Concat(stored.Rounds, stored.RivalRounds) {
		size += len(recording)
	}
	return size < longRecording || s.longReplays.AllowN(time.Now(), size)
}

func (r *request) replay() error {
	stored, err := r.storedGame(r.args[0])
	switch {
	case err != nil:
		return err
	case r.flags.json && r.flags.cast:
		return misused("give --json or --cast, not both")
	case !r.mayPlay(stored):
		return errors.New("the server is busy playing other long recordings; try again in a minute")
	case r.flags.cast:
		return ui.Cast(r.out, stored)
	case !r.flags.json:
		return r.open(func(app *ui.App) error { return app.Replay(stored) })
	}
	stage, err := stored.Rounds[len(stored.Rounds)-1].Play()
	if err != nil {
		return err
	}
	return reply(r, struct {
		totalsJSON
		Name  string   `json:"name"`
		Board []string `json:"board"`
	}{totalsOf(stage.Result()), stored.Name, stage.Board()}, "")
}
