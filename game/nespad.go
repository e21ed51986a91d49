package game

// buttons is a set of the NES controller's buttons.
type buttons uint8

const (
	buttonLeft buttons = 1 << iota
	buttonRight
	buttonDown
	buttonA
	buttonB
	buttonCount = iota

	directions = buttonLeft | buttonRight
)

const (
	// maxQueuedChanges is five taps, which take a piece to either wall.
	maxQueuedChanges = 10
	// tapDownFrames is how long a tap of soft drop holds Down, which drops one row.
	tapDownFrames = 1 + nesPushEvery
)

// A pad turns a player's actions into the buttons that the console reads.
//
// A network can deliver a press and its release together, so each button has a
// queue of changes, of which a frame takes one. No tap is lost, and none comes
// faster than a real controller could make it.
//
// A terminal that reports no releases cannot hold a button, so the pad holds one
// for it: a wall or floor key until the piece locks or another key steers it,
// and a tap of soft drop for one row.
type pad struct {
	held     buttons // on the last frame
	wanted   buttons // once the queues are empty
	queued   [buttonCount]uint8
	assisted buttons // held by the pad on the player's behalf
	downLeft int     // frames until an assisted Down is released, or 0 for no limit
}

// read returns the buttons that are down on a new frame, and those that were not on the last.
func (p *pad) read() (held, pressed buttons) {
	before := p.held
	for i := range p.queued {
		if p.queued[i] > 0 {
			p.queued[i]--
			p.held ^= 1 << i
		}
	}
	if p.downLeft > 0 && p.held&buttonDown != 0 {
		if p.downLeft--; p.downLeft == 0 {
			p.releaseAssisted()
		}
	}
	return p.held, p.held &^ before
}

// set queues a change for each of the buttons that needs one to be down, or up.
func (p *pad) set(which buttons, down bool) {
	for i := range p.queued {
		b := buttons(1) << i
		if which&b == 0 || (p.wanted&b != 0) == down {
			continue
		}
		p.wanted ^= b
		if p.queued[i]++; p.queued[i] > maxQueuedChanges {
			p.queued[i] -= 2
		}
	}
}

func (p *pad) tap(b buttons) {
	p.set(b, true)
	p.set(b, false)
}

func (p *pad) releaseAssisted() {
	p.set(p.assisted, false)
	p.assisted, p.downLeft = 0, 0
}

// assist holds a button for the player. A key's repeats prolong the same hold.
func (p *pad) assist(b buttons, frames int) {
	if p.assisted != b {
		p.releaseAssisted()
	}
	p.set(b, true)
	p.assisted, p.downLeft = b, frames
}

var actionButtons = [actions]buttons{
	Left: buttonLeft, WallLeft: buttonLeft, PressLeft: buttonLeft, ChargeLeft: buttonLeft, ReleaseLeft: buttonLeft,
	Right: buttonRight, WallRight: buttonRight, PressRight: buttonRight, ChargeRight: buttonRight, ReleaseRight: buttonRight,
	SoftDrop: buttonDown, Floor: buttonDown, PressDown: buttonDown, ReleaseDown: buttonDown,
	TurnClockwise: buttonA, TurnAnticlockwise: buttonB,
}

func (p *pad) act(action Action) {
	switch b := actionButtons[action]; action {
	case TurnClockwise, TurnAnticlockwise:
		p.tap(b)
	case Left, Right:
		p.releaseAssisted()
		p.tap(b)
	case PressLeft, PressRight, PressDown, ChargeLeft, ChargeRight:
		p.releaseAssisted()
		p.set(b, true)
	case ReleaseLeft, ReleaseRight, ReleaseDown:
		p.set(b, false)
	case WallLeft, WallRight, Floor:
		p.assist(b, 0)
	case SoftDrop:
		p.assist(b, tapDownFrames)
	case ReleaseAll, Pause:
		p.releaseAssisted()
		p.set(p.wanted, false)
	}
}
