package fumen

import "github.com/sshtris/sshtris/game"

// A GameEncoder writes a recorded game, with a page for each piece and a last
// page with the final board. A long game takes seconds, so it works in steps.
type GameEncoder struct {
	Encoder
	replay *game.Replay
}

// NewGameEncoder returns an encoder at the start of a recording.
func NewGameEncoder(rec game.Recording) (*GameEncoder, error) {
	replay, err := game.NewReplay(rec)
	if err != nil {
		return nil, err
	}
	e := &GameEncoder{replay: replay}
	replay.OnLock(func(s game.Snapshot) { e.Add(new(PageOf(&s.Field, s.Block))) })
	return e, nil
}

// Step does a few milliseconds' work. Call it until it reports that the fumen is whole.
func (e *GameEncoder) Step() (whole bool) {
	if whole = e.replay.Approach(e.replay.Length()); whole {
		final := e.replay.Snapshot()
		e.Add(new(PageOf(&final.Field, game.Block{})))
	}
	return whole
}
