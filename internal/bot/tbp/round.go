package tbp

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
)

const (
	// thinkTime is how long after a piece appears the bot is asked for its move. The
	// rest of the piece's time is for the answer to cross the network.
	thinkTime = 150 * time.Millisecond
	// answerWithin is short enough that a room does not take the game over meanwhile.
	answerWithin = 1500 * time.Millisecond
)

// A round is a game that the arcade has dealt to a visit, on the real clock.
type round struct {
	*visit
	*player
	id       wire.GameID
	start    time.Time
	reported game.Bookmark
}

// playRound plays the latest deal until the game or its round ends, or another deal comes.
func (v *visit) playRound(ctx context.Context) (err error) {
	dealt := v.dealt
	v.dealt = nil
	stage, err := dealt.Stage()
	if err != nil {
		return err
	}
	r := &round{visit: v, id: dealt.Game, start: v.starts, reported: stage.Bookmark()}
	if stage.Played() { // The room has had to run it on, and a bot can be told only of a fresh piece.
		stage.Do(stage.Now(), game.HardDrop)
	}
	r.player = begin(v.bot, stage)
	defer r.end()
	// The seat was given unasked, so this shows the arcade that the bot is there.
	v.send(&wire.ReadRoom{Others: 1})
	for err == nil && r.running() {
		err = r.playPiece(ctx)
	}
	if errors.Is(err, errToppedOut) {
		stage.Do(stage.Now(), game.Stop)
		err = nil
	}
	if err == nil {
		v.forfeits = 0
		r.report()
		return nil
	}
	if err := explain(v.Log, err); err != nil {
		return err
	}
	stage.Do(stage.Now(), game.Stop)
	r.report()
	if v.forfeits++; v.forfeits == maxForfeits {
		return fmt.Errorf("the bot has lost %d games in a row by mistakes; mend it offline, with sshtris tbp", maxForfeits)
	}
	return nil
}

func (r *round) running() bool { return !r.stage.Over() && r.dealt == nil && r.in(wire.Playing) }

func (r *round) playPiece(ctx context.Context) error {
	appeared := r.stage.Now()
	if err := r.waitUntil(ctx, appeared+thinkTime); err != nil || !r.running() {
		return err
	}
	err := r.ask(ctx, answerWithin)
	if err != nil {
		return err
	}
	// A late answer takes effect late, and the piece has been falling meanwhile.
	dropAt := max(appeared+pieceTime, time.Since(r.start))
	if err := r.steer(dropAt - pieceTime); err != nil {
		return err
	}
	r.report()
	if err := r.waitUntil(ctx, dropAt); err != nil || !r.running() {
		return err
	}
	r.takeAttacks(dropAt)
	r.drop(dropAt)
	r.report()
	return nil
}

func (r *round) waitUntil(ctx context.Context, at time.Duration) error {
	return r.await(ctx, r.start.Add(at), func() bool { return !r.running() })
}

// takeAttacks gives the Stage the garbage that has come, each as of its arrival.
// That waits until the piece has been steered, which is earlier in the game's time.
func (r *round) takeAttacks(by time.Duration) {
	for _, a := range r.attacks {
		if a.Game == r.id && a.Number == r.stage.Stats().Attacks+1 {
			r.stage.Receive(min(a.came.Sub(r.start), by), a.Rows)
		}
	}
	r.attacks = r.attacks[:0]
}

func (r *round) report() {
	now := r.stage.Bookmark()
	r.send(&wire.Played{Game: r.id, Progress: now.Since(r.reported), Stage: r.stage})
	r.reported = now
}
