package controls

import "github.com/sshtris/sshtris/game"

// InitialMode says which presses act on a piece as it enters, under League rules.
type InitialMode uint8

// The modes.
const (
	NoInitial     InitialMode = iota
	TappedInitial             // presses made while no piece was in play, which is only in a countdown
	HeldInitial               // keys that are down
)

// InitialModes is a player's choice for initial rotation (IRS) and initial hold (IHS).
type InitialModes struct{ Turn, Hold InitialMode }

var turnOf = [Hold + 1]game.Turn{Clockwise: game.Clockwise, Anticlockwise: game.Anticlockwise, HalfTurn: game.Half}

// initialKeys follows the turn and hold keys.
type initialKeys struct {
	down   [Hold + 1]rune // the key that holds each control down, or 0
	tapped game.Initial
}

func with(initial game.Initial, c Control) game.Initial {
	return game.Initial{Hold: initial.Hold || c == Hold, Turn: (initial.Turn + turnOf[c]) % 4}
}

func (k *initialKeys) press(c Control, id rune, releaseFollows bool) {
	if c < Clockwise || c > Hold {
		return
	}
	k.tapped = with(k.tapped, c)
	if releaseFollows {
		k.down[c] = id
	}
}

func (k *initialKeys) release(id rune) {
	for c := range k.down {
		if k.down[c] == id {
			k.down[c] = 0
		}
	}
}

// ForgetTaps starts the wait for a game's first piece.
func (k *Keyboard) ForgetTaps() { k.initial.tapped = game.Initial{} }

// Initial returns what the keys do to a piece that enters now. first means that
// it is the one after ForgetTaps.
func (k *Keyboard) Initial(modes InitialModes, first bool) game.Initial {
	var by [HeldInitial + 1]game.Initial
	if first {
		by[TappedInitial] = k.initial.tapped
	}
	for c := Clockwise; c <= Hold; c++ {
		if k.initial.down[c] != 0 {
			by[HeldInitial] = with(by[HeldInitial], c)
		}
	}
	return game.Initial{Hold: by[modes.Hold].Hold, Turn: by[modes.Turn].Turn}
}
