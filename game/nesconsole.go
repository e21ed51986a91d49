package game

// The original's timings, in frames.
const (
	nesDAS       = 16 // from a press to its first repeat
	nesRepeat    = 6
	nesPushEvery = 2  // between the rows of a piece that is pushed down
	nesFirstWait = 96 // before the game's first piece falls
	nesClearTime = 17 // the least that a line clear adds to the entry delay
)

// A console moves the falling piece and times the delays, one frame at a time.
// It is a small value that never changes the field, so a copy can run ahead.
type console struct {
	pad   pad
	frame int // the last one that has run, counted from 1
	phase int // of the console's own frame counter at the start, modulo 4

	das        int
	fallTimer  int
	firstWait  int // frames left
	pushing    bool
	pushTimer  int
	pushedRows int

	// The frames at which these are due, or 0.
	rowsFallAt, spawnAt, loseAt int
}

// A frameEvent is something that the Stage must do after a frame.
type frameEvent uint8

const (
	noFrameEvent frameEvent = iota
	pieceLocked
	rowsFall
	pieceDue
	gameLost
)

// step runs one frame.
func (c *console) step(f *Field, b *Block, level int) frameEvent {
	c.frame++
	c.fallTimer++
	held, pressed := c.pad.read()
	switch {
	case c.frame == c.loseAt:
		return gameLost
	case c.frame == c.rowsFallAt:
		return rowsFall
	case c.frame < c.spawnAt:
		return noFrameEvent
	case c.frame == c.spawnAt:
		c.fallTimer, c.pushing, c.pushedRows = 0, false, 0
		return pieceDue
	}
	c.shift(f, b, held, pressed)
	switch {
	case pressed&buttonA != 0:
		tryMove(f, b, nesTurned(*b, Clockwise))
	case pressed&buttonB != 0:
		tryMove(f, b, nesTurned(*b, Anticlockwise))
	}
	if !c.drops(held, pressed, level) {
		return noFrameEvent
	}
	c.fallTimer = 0
	switch {
	case tryMove(f, b, b.moved(0, -1)):
		return noFrameEvent
	case f.Fits(*b):
		return pieceLocked
	default: // It entered on top of the stack, and found no free place.
		c.loseAt = c.frame + 1
		return noFrameEvent
	}
}

// tryMove moves a block if the new place is free, and reports whether it was.
func tryMove(f *Field, b *Block, to Block) bool {
	fits := f.Fits(to)
	if fits {
		*b = to
	}
	return fits
}

func (c *console) shift(f *Field, b *Block, held, pressed buttons) {
	switch {
	case held&buttonDown != 0 || held&directions == 0:
		return
	case pressed&directions != 0:
		c.das = 0
	default:
		if c.das++; c.das < nesDAS {
			return
		}
		c.das = nesDAS - nesRepeat
	}
	dx := -1
	if held&buttonRight != 0 {
		dx = 1
	}
	if !tryMove(f, b, b.moved(dx, 0)) {
		c.das = nesDAS // wall charge
	}
}

// drops reports whether gravity or the Down button drops the piece on this frame.
func (c *console) drops(held, pressed buttons, level int) bool {
	if c.firstWait > 0 && pressed&buttonDown == 0 {
		c.firstWait--
		return false
	}
	c.firstWait = 0
	switch downAlone := held&(directions|buttonDown) == buttonDown; {
	case !c.pushing:
		c.pushing, c.pushTimer = downAlone && pressed&buttonDown != 0, 0
	case !downAlone:
		c.pushing, c.pushedRows = false, 0
	default:
		if c.pushTimer++; c.pushTimer == nesPushEvery {
			c.pushTimer = 0
			c.pushedRows++
			return true
		}
	}
	return c.fallTimer >= nesFramesPerRow(level)
}

// startDelay times the next piece, after one that has locked on this frame. The
// higher it locked, the longer the wait.
func (c *console) startDelay(locked Block, cleared bool) {
	c.pad.releaseAssisted()
	pivotHeight := locked.Y + 1
	c.spawnAt = c.frame + min(10+(pivotHeight+2)/4*2, 18)
	if cleared { // The original's animation advances on every fourth frame.
		clearTime := nesClearTime + (2-c.spawnAt-nesClearTime-c.phase)&3
		c.rowsFallAt = c.frame + clearTime
		c.spawnAt += clearTime
	}
}
