package game

import "time"

// Action is something that a player does.
type Action uint8

// The actions. Recordings store these numbers.
const (
	Left Action = iota
	Right
	SoftDrop
	WallLeft
	WallRight
	Floor
	HardDrop
	TurnClockwise
	TurnAnticlockwise
	TurnHalf
	Hold
	Undo

	// A press acts as the single step does, and then repeats until its release.
	PressLeft
	PressRight
	PressDown
	ReleaseLeft
	ReleaseRight
	ReleaseDown
	ReleaseAll

	Pause // lets go of every key, and marks the game as interrupted
	Stop  // ends the game where it stands
	actions
)

// The inputs that are not a player's actions count down from the last code.
const (
	endOfTape Action = 1<<codeBits - 1 - iota
	receive
	setHandling
	setLevel
)

// An input is one entry of a recording.
type input struct {
	at     time.Duration
	action Action
	args   [3]int
}

// Do makes an action at the given time.
func (s *Stage) Do(now time.Duration, action Action) {
	if action < actions {
		s.take(input{at: now, action: action})
	}
}

// Receive adds rows of garbage, with one hole column, to those that wait in a Duel.
func (s *Stage) Receive(now time.Duration, rows int) {
	if rows > 0 {
		s.take(input{at: now, action: receive, args: [3]int{min(rows, maxArg)}})
	}
}

// SetHandling changes how held keys repeat.
func (s *Stage) SetHandling(now time.Duration, h Handling) {
	if h = h.clamped(); h != s.keys.handling {
		s.take(h.input(now))
	}
}

// SetLevel changes the speed, from 0 to MaxLevel, in a mode that lets the player choose.
func (s *Stage) SetLevel(now time.Duration, level int) {
	if level = min(max(level, 0), MaxLevel); level != s.level {
		s.take(input{at: now, action: setLevel, args: [3]int{level}})
	}
}

func (h Handling) input(at time.Duration) input {
	return input{at: at, action: setHandling, args: [3]int{int(h.DAS.Milliseconds()), int(h.ARR.Milliseconds()), h.SDF}}
}

// take applies a live input, within the limit of a recording.
func (s *Stage) take(in input) {
	s.apply(in)
	if s.tape.full() && !s.Over() {
		s.outgrow()
	}
}

// apply records an input and acts on it, whether it is live or replayed.
func (s *Stage) apply(in input) {
	s.Advance(in.at)
	if s.Over() || !s.setup.Mode.Allows(in.action) {
		return
	}
	in.at = s.now
	s.tape.add(in)
	switch in.action {
	case receive:
		s.stats.Received += in.args[0]
		s.garbage.add(in.args[0], s.now)
	case setHandling:
		ms := time.Millisecond
		s.keys.handling = Handling{time.Duration(in.args[0]) * ms, time.Duration(in.args[1]) * ms, in.args[2]}.clamped()
	case setLevel:
		s.level, s.fellAt = min(in.args[0], MaxLevel), s.now
	default:
		s.played = s.played || in.action <= PressDown
		s.act(in.action)
	}
	s.Advance(s.now) // the input may have made something due at once
}

func (s *Stage) act(action Action) {
	switch action {
	case Left, WallLeft, PressLeft:
		s.move(-1, action == WallLeft, action == PressLeft)
	case Right, WallRight, PressRight:
		s.move(1, action == WallRight, action == PressRight)
	case SoftDrop:
		s.softDrop(1)
	case Floor:
		s.softDrop(Height)
	case PressDown:
		if !s.grounded {
			s.fellAt = s.now
		}
		s.keys.down = true
		s.softDrop(1)
	case HardDrop:
		if s.now >= s.guardUntil {
			s.descend(Height, s.rules.hardRow)
			s.lock()
		}
	case TurnClockwise:
		s.turn(Clockwise)
	case TurnAnticlockwise:
		s.turn(Anticlockwise)
	case TurnHalf:
		s.turn(Half)
	case Hold:
		s.hold()
	case Undo:
		s.undo()
	case ReleaseLeft:
		s.keys.release(-1, s.now)
	case ReleaseRight:
		s.keys.release(1, s.now)
	case ReleaseDown:
		s.keys.down = false
	case ReleaseAll:
		s.keys.releaseAll()
	case Pause:
		s.keys.releaseAll()
		s.interrupted = s.interrupted || s.played || s.now > 0
	case Stop:
		s.finish(Stopped)
	}
}

func (s *Stage) move(dx int, toWall, held bool) {
	s.effort.presses++
	s.shift(dx, toWall)
	if held {
		s.keys.press(dx, s.now)
	}
}

func (s *Stage) softDrop(rows int) {
	s.effort.softDropped = true
	s.descend(rows, s.rules.softRow)
}
