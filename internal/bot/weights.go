package bot

// Weights has a planner's score for one unit of each feature. They are exported
// for tools/tune. Scoring a stack as it will be once its T-spin has been
// made is an idea from MinusKelvin's Cold Clear.
type Weights struct {
	// These describe the pieces that a plan places.
	Attack   int    // a row sent or cancelled
	Delay    int    // taken from that for each piece before it
	Clears   [4]int // 1 to 4 lines with no spin
	Spins    [3]int // 1 to 3 lines by a full spin
	MiniLine int    // a line by any other spin
	WastedT  int    // a T that clears no line by a full spin
	Landing  int    // the row on which a piece locks
	Risen    int    // a row of garbage that is let in

	// These describe where the plan leaves the game.
	Chain   int // the next quad or spin is back-to-back
	Combo   int // the last piece cleared lines, for each of the combo
	HeldT   int
	HeldI   int
	Height  int    // of the stack, with the garbage that waits
	Danger  int    // that height above safeHeight, squared
	Blocked int    // the same under the place where pieces enter, above blockedHeight
	Slot    [3]int // a T can spin in and clear 0 to 2 lines
	SlotT   int    // and one is held or in the previews

	// These describe the stack after that spin. Its well is its lowest column.
	Holes       int // empty cells under a filled one
	Nooks       int // those of them that are open to one side
	HoledRows   int
	Buried      int    // filled cells above a hole
	TopCover    int    // filled cells above the highest hole
	Transitions int    // filled cells beside an empty one
	Steps       [4]int // neighbouring columns, the well left out, differ by 1, 2, 3 or more
	Bumps       int    // the rows by which they differ
	Pits        [3]int // a column but the well is 1, 2 or more below both neighbours
	Sides       int    // the rows by which the outer columns stand above their neighbours
	Ready       int    // rows, up to four, that lack only the well
	Spare       int    // such rows beyond four
	Well        [5]int // by its distance from the nearer wall
	Shoulders   [3]int // the columns beside the well differ by 0 to 2
	Ledge       int    // they are level, and a column next to them is one higher, to bear a roof
	Climbs      int    // under heavy gravity, rows that a piece must climb on its way to a wall
}

// Tuned returns the weights by which levels 6 and 7 attack.
func Tuned() Weights { return tuned }

// clearing plays for lines and a low, clean stack. It has no use for spins.
var clearing = Weights{
	Clears: [4]int{0, 20, 40, 80}, Spins: [3]int{-40, -40, -40}, MiniLine: -40, Landing: -6, Risen: -40,
	HeldI: 20, Height: -10, Danger: -12, Blocked: -30,
	Holes: -130, Nooks: 60, HoledRows: -260, Buried: -10, TopCover: -35, Transitions: -16,
	Steps: [4]int{0, -14, -36, -60}, Bumps: -10, Pits: [3]int{-4, -36, -110}, Sides: 4,
	Well: [5]int{20}, Climbs: -25,
}
