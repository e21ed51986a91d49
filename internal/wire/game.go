package wire

import (
	"errors"
	"fmt"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/store"
)

// GameID names a game that has been dealt to a session.
type GameID uint64

// StartGame begins a solo game, in place of any that the session has open. The
// arcade picks the seed unless it is Chosen. The result is [Dealt] or, unless
// Displace is set, [Displaces].
type StartGame struct {
	isRequest
	Mode     game.Mode `cbor:"1,keyasint"`
	Seed     uint64    `cbor:"2,keyasint"`
	Chosen   bool      `cbor:"3,keyasint"`
	Displace bool      `cbor:"4,keyasint"`
	Level    int       `cbor:"5,keyasint,omitempty"` // as in [game.Setup]
}

// Setup returns the game that is asked for, or an error if one cannot play it alone.
func (r *StartGame) Setup() (game.Setup, error) {
	if !r.Mode.Valid() || r.Mode == game.Duel {
		return game.Setup{}, errors.New("there is no such mode to play alone")
	}
	setup := game.Setup{Mode: r.Mode, Seed: r.Seed, Chosen: r.Chosen, Level: r.Level}
	if r.Level != 0 && !r.Mode.ChoosesLevel() {
		return setup, fmt.Errorf("%v has no choice of level", r.Mode)
	}
	return setup, setup.Validate()
}

// Conflict returns the result of a request that must not start its game, because
// of one that can be resumed. It returns nil if the game may start.
func (r *StartGame) Conflict(resumable []store.Suspended) *Displaces {
	for _, suspended := range resumable {
		if !r.Displace && suspended.Mode == r.Mode && suspended.Pieces > 0 {
			return &Displaces{Suspended: suspended}
		}
	}
	return nil
}

// Displaces says that no game was started, because it would take the place of a
// suspended one that has got as far as a piece.
type Displaces struct {
	isEvent
	Suspended store.Suspended `cbor:"1,keyasint"`
}

// ResumeGame goes on with the player's game of a mode, or with their newest. If
// that is open on another connection, that one is ended. The result is [Dealt].
type ResumeGame struct {
	isRequest
	Mode   game.Mode `cbor:"1,keyasint"`
	Newest bool      `cbor:"2,keyasint"`
}

// RejoinGame goes on with a solo game that was dealt over a link which has since
// dropped. Progress is its whole recording. It has no result unless the game is
// already over and done with, and then that is its [Receipt].
type RejoinGame struct {
	isRequest
	Game      GameID        `cbor:"1,keyasint"`
	Mode      game.Mode     `cbor:"2,keyasint"`
	Progress  game.Progress `cbor:"3,keyasint"`
	WasPaused bool          `cbor:"4,keyasint"` // at any time, so its clock may have stood still
	// Report takes the place of Progress and WasPaused. Only an edge is believed.
	Report *EdgeReport `cbor:"5,keyasint,omitempty"`
}

// Dealt gives the session a game to play. In a match one comes for each round,
// and another if the room has had to run the game on meanwhile.
type Dealt struct {
	isEvent
	Game      GameID         `cbor:"1,keyasint"`
	Recording game.Recording `cbor:"2,keyasint"`
	// StartsIn is the wait until a round's clock reads zero. It is negative once
	// the round is under way.
	StartsIn time.Duration `cbor:"3,keyasint"`
	// Played is the Recording already played, if the link is within one process.
	Played *game.Stage `cbor:"-"`
}

// Stage returns the game as it stands, for the session to keep.
func (d *Dealt) Stage() (*game.Stage, error) {
	if d.Played != nil {
		return d.Played, nil
	}
	return d.Recording.Play()
}

// Played reports what has happened in a game since the last report. The session
// sends one after each change, and in a match at least once a second. A solo
// game that it shows to be over is saved.
type Played struct {
	isRequest
	Game     GameID        `cbor:"1,keyasint"`
	Progress game.Progress `cbor:"2,keyasint"`
	Paused   bool          `cbor:"3,keyasint"` // so the well is hidden from viewers
	// Stage is lent until Send returns. Within one process the arcade copies what
	// it needs from it, and spares itself playing the inputs a second time.
	Stage *game.Stage `cbor:"-"`
}

// Garbage is an attack on a dealt game. Attacks count from 1 in each round, and
// the session gives each to its Stage once, in order.
type Garbage struct {
	isEvent
	Game   GameID `cbor:"1,keyasint"`
	Number int    `cbor:"2,keyasint"`
	Rows   int    `cbor:"3,keyasint"`
}

// CloseGame gives a solo game up as it was last reported. A Daily is saved, and
// any other is suspended, if a key was pressed in it.
type CloseGame struct {
	isRequest
	Game GameID `cbor:"1,keyasint"`
}

// DiscardGame gives a solo game up and records nothing, except in the Daily.
type DiscardGame struct {
	isRequest
	Game GameID `cbor:"1,keyasint"`
	// Void gives a Daily's try back. Only an edge is believed.
	Void bool `cbor:"2,keyasint,omitempty"`
}

// Outcome is what became of a finished game.
type Outcome uint8

// The outcomes.
const (
	Saved     Outcome = iota // it is on the disk
	GuestGame                // it counts until the guest leaves
	Retrying                 // the disk refused it, and another receipt will follow
	NotSaved
)

// Receipt says what became of a solo game that was finished.
type Receipt struct {
	isEvent
	Game    GameID      `cbor:"1,keyasint"`
	Outcome Outcome     `cbor:"2,keyasint"`
	Saved   store.Saved `cbor:"3,keyasint"`
	Why     string      `cbor:"4,keyasint"` // it is Retrying or NotSaved
}
