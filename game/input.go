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

	// A charge is the press of a direction that was held through a countdown,
	// so it repeats without waiting for DAS. It is released as a press is.
	ChargeLeft
	ChargeRight

	Redo
	actions
)

// The inputs that are not a player's actions count down from the last code of
// the short form. Further ones take codes from 32 up.
const (
	endMarker Action = 1<<codeBits - 1 - iota
	receive
	setHandling
	setLevel
	longForm // not an input: the real code and a count of arguments follow
	setInitial
)

// An input is one entry of a recording.
type input struct {
	at     time.Duration
	action Action
	args   arguments
}

type arguments [5]int

// valid reports whether a game of the mode could have recorded the input.
func (in input) valid(m Mode) bool {
	return m.Allows(in.action) && (in.action != receive || in.args[0] > 0)
}

// Do makes an action at the given time.
func (s *Stage) Do(now time.Duration, action Action) {
	if action < actions {
		s.applyLive(input{at: now, action: action})
	}
}

// Receive adds rows of garbage, with one hole column, to those that wait in a Duel.
func (s *Stage) Receive(now time.Duration, rows int) {
	if rows > 0 {
		s.applyLive(input{at: now, action: receive, args: arguments{min(rows, maxArg)}})
	}
}

// SetHandling changes how held keys repeat.
func (s *Stage) SetHandling(now time.Duration, h Handling) {
	h = h.clamped()
	if h != s.keys.handling {
		s.applyLive(h.input(now))
	}
}

// SetLevel changes the speed, from 0 to MaxLevel, in a mode that lets the player choose.
func (s *Stage) SetLevel(now time.Duration, level int) {
	level = min(max(level, 0), MaxLevel)
	if level != s.level {
		s.applyLive(input{at: now, action: setLevel, args: arguments{level}})
	}
}

func (h Handling) input(at time.Duration) input {
	ms := func(d time.Duration) int { return int(d.Milliseconds()) }
	return input{at: at, action: setHandling, args: arguments{ms(h.DAS), ms(h.ARR), h.SDF, ms(h.DASCut), ms(h.TapSlack)}}
}

func (in input) handling() Handling {
	ms := func(arg int) time.Duration { return time.Duration(in.args[arg]) * time.Millisecond }
	return Handling{DAS: ms(0), ARR: ms(1), SDF: in.args[2], DASCut: ms(3), TapSlack: ms(4)}.clamped()
}

// applyLive applies an input that is being made now, and then deals with a
// recording that it has filled.
func (s *Stage) applyLive(in input) {
	s.apply(in)
	if s.recorder.full() && !s.Over() {
		s.closeFullRecording()
	}
}

// apply records an input and acts on it, whether it is live or replayed.
func (s *Stage) apply(in input) {
	s.Advance(in.at)
	if s.Over() || !s.allows(in.action) {
		return
	}
	in.at = s.now
	if !s.mode.practice {
		s.recorder.add(in)
	}
	switch in.action {
	case receive:
		s.stats.Attacks++
		s.stats.Received += in.args[0]
		s.garbage.add(&s.rules.garbage, in.args[0], s.now)
	case setHandling:
		s.keys.handling = in.handling()
	case setInitial:
		s.keys.initial = in.initial()
	case setLevel:
		s.level, s.fellAt = min(in.args[0], MaxLevel), s.now
	default:
		s.played = s.played || in.action <= PressDown || in.action == ChargeLeft || in.action == ChargeRight
		s.act(in.action)
	}
	s.Advance(s.now) // the input may have made something due at once
}

func (s *Stage) allows(action Action) bool {
	if s.mode.practice && (action == receive || action == Undo || action == Redo) {
		return action == receive
	}
	return s.setup.Mode.Allows(action)
}

func (s *Stage) act(action Action) {
	if s.nes != nil {
		if s.nes.pad.act(action); action != Pause && action != Stop {
			return
		}
	}
	switch action {
	case Left, WallLeft, PressLeft, ChargeLeft:
		s.move(-1, action)
	case Right, WallRight, PressRight, ChargeRight:
		s.move(1, action)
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
			from := s.block.Y
			s.descend(Height, s.rules.hardDropPoints)
			s.drop = Drop{Piece: s.stats.Pieces + 1, Block: s.block, Rows: from - s.block.Y}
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
	case Redo:
		s.redo()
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

func (s *Stage) move(dx int, action Action) {
	s.presses.count++
	s.shift(dx, action == WallLeft || action == WallRight)
	switch action {
	case PressLeft, PressRight:
		s.keys.press(dx, s.now)
	case ChargeLeft, ChargeRight:
		s.keys.pressCharged(dx, s.now)
	}
}

func (s *Stage) softDrop(rows int) {
	s.presses.softDropped = true
	s.descend(rows, s.rules.softDropPoints)
}
