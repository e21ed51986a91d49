package game

import "time"

// Handling is how held keys repeat.
type Handling struct {
	DAS time.Duration // the wait before a held direction repeats
	ARR time.Duration // the time between repeats; 0 goes straight to the wall
	SDF int           // soft drop multiplies gravity by this, or is InstantSDF

	// DASCut is how long a charged direction pauses after a new piece appears
	// and after a turn.
	DASCut time.Duration

	// TapSlack is how much longer than DAS a press still counts as a tap, for
	// keys that reach the game unevenly. The repeats that fall due meanwhile are
	// all made at its end, so a longer hold loses nothing. It is 100 ms at most.
	TapSlack time.Duration
}

// The limits of Handling. Values beyond them are brought within.
const (
	MaxDAS     = 333 * time.Millisecond
	MaxARR     = 83 * time.Millisecond
	MaxDASCut  = 333 * time.Millisecond
	MinSDF     = 5
	MaxSDF     = 40
	InstantSDF = 0

	maxTapSlack = 100 * time.Millisecond
)

// DefaultHandling returns the handling with which a game begins.
func DefaultHandling() Handling {
	return Handling{DAS: 167 * time.Millisecond, ARR: 33 * time.Millisecond, SDF: 20}
}

func (h Handling) clamped() Handling {
	h.DAS = min(max(h.DAS, 0), MaxDAS).Truncate(time.Millisecond)
	h.ARR = min(max(h.ARR, 0), MaxARR).Truncate(time.Millisecond)
	h.DASCut = min(max(h.DASCut, 0), MaxDASCut).Truncate(time.Millisecond)
	h.TapSlack = min(max(h.TapSlack, 0), maxTapSlack).Truncate(time.Millisecond)
	if h.SDF != InstantSDF {
		h.SDF = min(max(h.SDF, MinSDF), MaxSDF)
	}
	return h
}

func (h Handling) softStep(gravity time.Duration) time.Duration {
	if h.SDF == InstantSDF {
		return 0
	}
	return gravity / time.Duration(h.SDF)
}

// keyboard is the keys that are held down.
type keyboard struct {
	handling    Handling
	left, right heldKey
	down        bool
	initial     Initial
	direction   int // of the key that repeats: -1, 1, or 0 for none
	repeatAt    time.Duration
}

type heldKey struct {
	held      bool
	chargedAt time.Duration
	cutUntil  time.Duration // it does not repeat before this
}

func (k *keyboard) side(dx int) *heldKey {
	if dx < 0 {
		return &k.left
	}
	return &k.right
}

func (k *keyboard) press(dx int, now time.Duration) {
	k.direction, k.repeatAt = dx, now+k.handling.DAS
	*k.side(dx) = heldKey{held: true, chargedAt: k.repeatAt + k.handling.TapSlack}
}

// pressCharged is press for a key whose DAS has already passed.
func (k *keyboard) pressCharged(dx int, now time.Duration) {
	k.direction, k.repeatAt = dx, now+k.handling.ARR
	*k.side(dx) = heldKey{held: true, chargedAt: now}
}

// cutDAS pauses each direction that is charged.
func (k *keyboard) cutDAS(now time.Duration) {
	for _, key := range [...]*heldKey{&k.left, &k.right} {
		if key.held && key.chargedAt <= now {
			key.cutUntil = now + k.handling.DASCut
		}
	}
}

// nextRepeat returns when the direction that is held next moves the piece.
func (k *keyboard) nextRepeat() time.Duration {
	key := k.side(k.direction)
	return max(k.repeatAt, key.chargedAt, key.cutUntil)
}

// repeated follows a repeat. At the moment when a key becomes charged, the next
// is timed from when this one was due, which may be as early as DAS.
func (k *keyboard) repeated(now time.Duration) {
	if now != k.side(k.direction).chargedAt {
		k.repeatAt = now
	}
	k.repeatAt += k.handling.ARR
}

func (k *keyboard) release(dx int, now time.Duration) {
	k.side(dx).held = false
	if k.direction != dx {
		return
	}
	k.direction = 0
	if older := k.side(-dx); older.held {
		k.direction, k.repeatAt = -dx, max(older.chargedAt, now+k.handling.ARR)
	}
}

func (k *keyboard) releaseAll() { *k = keyboard{handling: k.handling} }
