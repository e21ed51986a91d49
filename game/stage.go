// Package game owns the rules: pieces, the field, modes, scoring and recordings.
//
// It has no clock, no I/O and no goroutines. A [Stage] is told the time with
// every call, counted from the start of its game, and a game is wholly decided
// by its [Setup] and its timed inputs: how often [Stage.Advance] is called in
// between changes nothing.
package game

import "time"

// Stage is one game. It is not safe for concurrent use: show others a [Snapshot].
//
// Times are rounded down to the millisecond, and one in the past means now.
// Once the game is over, nothing changes it.
type Stage struct {
	setup Setup
	mode  *mode
	rules *rules

	position
	piece
	keys    keyboard
	garbage garbage
	nes     *nesGame // nil under other rules
	tally   Tally
	history []position // where each of the last pieces began, in a mode with free play
	undone  []position // those that undo has taken off the history, for redo

	now         time.Duration
	level       int
	guardUntil  time.Duration // hard drop is ignored before this
	last        Clear
	drop        Drop
	end         End
	played      bool
	interrupted bool
	oldFinesse  bool // see flagFinesse
	recorder    recorder
	onLock      func(Snapshot)
}

// position is the part of a Stage that undo takes back.
type position struct {
	field  Field
	dealer dealer
	block  Block
	held   Kind
	chain  int // clears in a row that count for back-to-back
	combo  int // pieces in a row that cleared lines
	stats  Stats
}

// piece is what a Stage knows of the falling block besides its place.
type piece struct {
	fellAt   time.Duration // when gravity's current step began
	restedAt time.Duration // when the lock timer began, if grounded
	grounded bool
	fallen   bool // it has gone down a row since it entered
	lowest   int  // the lowest row that it has reached
	resets   int  // how many more times the lock timer can restart
	swapped  bool // it came from Hold, so it cannot be held
	turned   bool // its last successful action was a turn
	farKick  bool // that turn's kick makes any T-spin a full one
	presses  pressCount
}

// New starts a game. It panics if the Setup is not valid, so check one that
// comes from outside the program with [Setup.Validate].
func New(setup Setup) *Stage {
	if err := setup.Validate(); err != nil {
		panic("game: " + err.Error())
	}
	s := &Stage{setup: setup, mode: &modes[setup.Mode], rules: setup.Rules.of(setup.Mode), level: setup.startLevel()}
	s.field = setup.Board
	s.keys.handling = DefaultHandling()
	s.dealer = dealer{random: random(setup.Seed), queue: setup.Queue}
	s.garbage = newGarbage(setup.Seed)
	s.recorder.data = s.header(0)
	if s.rules.framed {
		s.startNES()
		return s
	}
	s.refill()
	s.deal()
	return s
}

// Setup returns how the game began.
func (s *Stage) Setup() Setup { return s.setup }

// Now returns the latest time that the game has reached.
func (s *Stage) Now() time.Duration { return s.now }

// Over reports whether the game has ended.
func (s *Stage) Over() bool { return s.end != Playing }

// Played reports whether the player has pressed a key yet.
func (s *Stage) Played() bool { return s.played }

// Stats returns the game's counts so far.
func (s *Stage) Stats() Stats { return s.stats }

// OnLock has a function called as each piece locks, with the piece at rest and
// not yet part of the Field. The function must not change the Stage.
func (s *Stage) OnLock(locking func(Snapshot)) { s.onLock = locking }

// deal brings in the piece that follows a lock.
func (s *Stage) deal() {
	if s.dealer.spent() {
		s.dealLast()
		return
	}
	s.spawn(s.rules.deal(&s.dealer))
	s.saveForUndo()
	s.applyInitial()
}

// enter puts a new piece in play.
func (s *Stage) enter(b Block) {
	if !s.field.Fits(b) {
		s.topOut()
	}
	s.block = b
	s.piece = piece{fellAt: s.now, lowest: b.bottom(), resets: lockResets}
	s.keys.cutDAS(s.now)
	s.updateTimers()
}

func (s *Stage) canHold() bool { return !s.swapped && (s.held != Empty || !s.dealer.spent()) }

func (s *Stage) hold() {
	if !s.canHold() {
		return
	}
	incoming := s.held
	s.held = s.block.Kind
	if incoming == Empty {
		s.spawn(s.rules.deal(&s.dealer))
	} else {
		s.spawn(Spawn(incoming))
	}
	s.swapped = true
	s.applyInitial()
}

func (s *Stage) turn(by Turn) {
	s.presses.count++
	s.presses.halfTurn = s.presses.halfTurn || by == Half
	from := s.block.Turn
	if turned, test := s.field.kick(s.rules.kicks, s.block, by); test > 0 {
		s.moveTo(turned)
		s.keys.cutDAS(s.now)
		s.turned = true
		s.farKick = s.rules.spins.isFarKick(from, by, test)
	}
}

// shift moves the piece one column, or as far as it goes.
func (s *Stage) shift(dx int, toWall bool) {
	to := s.block.moved(dx, 0)
	if !s.field.Fits(to) {
		return
	}
	if toWall {
		to = s.field.slide(to, dx, 0)
	}
	s.moveTo(to)
	s.turned = false
}

// moveTo makes a move or a turn that is known to fit.
func (s *Stage) moveTo(to Block) {
	if s.grounded {
		s.restedAt = s.now
		s.resets--
	}
	s.block = to
	s.updateTimers()
}

// descend lowers the piece by at most some rows, and scores each that it fell.
func (s *Stage) descend(rows, points int) {
	for ; rows > 0 && !s.grounded; rows-- {
		s.block.Y--
		s.turned, s.fallen = false, true
		s.stats.Score += points
		s.updateTimers()
	}
}

// updateTimers brings gravity and the lock timer in step with where the piece now is.
func (s *Stage) updateTimers() {
	if bottom := s.block.bottom(); bottom < s.lowest {
		s.lowest, s.resets = bottom, lockResets
	}
	grounded := !s.field.Fits(s.block.moved(0, -1))
	switch {
	case grounded && !s.grounded:
		s.restedAt = s.now
	case !grounded && s.grounded && s.rules.lockDelay > 0:
		s.fellAt = s.now
	}
	s.grounded = grounded
}

func (s *Stage) topOut() {
	if s.mode.freePlay && !s.mode.practice {
		s.field = Field{}
		return
	}
	s.finish(ToppedOut)
}

func (s *Stage) finish(end End) {
	s.end = end
	s.now = roundUp(s.now)
}
