// Package follow keeps the arcade's own account of a game that a session plays.
// From that account it can show, save, suspend or take over any game without
// asking the session, so it never waits for one.
package follow

import "github.com/sshtris/sshtris/game"

// Frame is a game at one moment. It may be copied and shared freely.
type Frame struct {
	Snapshot game.Snapshot
	Bookmark game.Bookmark
	Result   game.Result
	Played   bool // a key has been pressed in it
}

// Capture sets the frame from a Stage, without allocating.
func (f *Frame) Capture(stage *game.Stage) {
	f.Snapshot, f.Bookmark, f.Result, f.Played = stage.Snapshot(), stage.Bookmark(), stage.Result(), stage.Played()
}

// Over reports whether the game has ended.
func (f *Frame) Over() bool { return f.Result.End != game.Playing }

// Rebuild returns a new Stage that stands at a bookmark. It plays the whole
// recording, so no lock that others wait for should be held.
func Rebuild(bookmark game.Bookmark) *game.Stage {
	stage, err := bookmark.Recording().Play()
	if err != nil {
		panic(err) // a live Stage wrote it
	}
	return stage
}

// Game follows one game from its Frame on. It is not safe for concurrent use.
type Game struct {
	Frame
	stage *game.Stage // made when the first inputs have to be played
}

// From returns a Game that follows on from a Stage, which it keeps.
func From(stage *game.Stage) Game {
	g := Game{stage: stage}
	g.Capture(stage)
	return g
}

// Take brings the frame up to date by playing a session's new inputs. A session
// in the same process lends its own Stage instead, which is then only copied.
// After an error the frame is as it was.
func (g *Game) Take(progress game.Progress, lent *game.Stage) error {
	if lent != nil {
		g.Capture(lent)
		return nil
	}
	if g.stage == nil {
		g.stage = Rebuild(g.Bookmark)
	}
	if err := g.stage.Follow(progress); err != nil {
		return err
	}
	g.Capture(g.stage)
	return nil
}
