package wire

import (
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/store"
)

// EdgeReport is a solo game as an edge knows it, which the home may never have
// heard of. The timestamps date the game, and are not used to check its clock.
type EdgeReport struct {
	Recording game.Recording `cbor:"1,keyasint"`
	Began     time.Time      `cbor:"2,keyasint"` // when it was started or resumed
	At        time.Time      `cbor:"3,keyasint"` // when it had got this far
}

// A Delivery is the end of a solo game on an edge. It reaches the home through a
// stream and not a link. Its encoding is a stored format, since a home reads the
// deliveries that earlier releases left in the stream.
type Delivery struct {
	Account store.Account   `cbor:"1,keyasint"`
	Game    GameID          `cbor:"2,keyasint"`
	Mode    game.Mode       `cbor:"3,keyasint"`
	Outcome DeliveryOutcome `cbor:"4,keyasint"`
	Report  EdgeReport      `cbor:"5,keyasint"`
}

// DeliveryOutcome is what a [Delivery] asks for.
type DeliveryOutcome uint8

// The outcomes. Release 133caef used 2 and 3 to spend and return a Daily's try.
const (
	GameClosed    DeliveryOutcome = iota // as by [CloseGame]
	GameDiscarded                        // as by [DiscardGame]
)
