package game

// A Capability is a feature that some modes have. Screens, bots and the coach
// ask [Mode.Has] instead of naming modes, so a new mode needs no changes there.
type Capability uint16

// The capabilities. They can be combined with |.
const (
	// HoldSlot lets the player put a piece aside.
	HoldSlot Capability = 1 << iota
	// Ghost shows where the piece would land.
	Ghost
	// Tetrominoes means that the pieces are I, O, T, S, Z, J and L, and that
	// they enter at [Snapshot.Spawn].
	Tetrominoes
	// Kicks means SRS rotation with wall kicks, and a lock delay. The bots'
	// search depends on it.
	Kicks
	// Finesse counts key presses that were not needed, in Stats.Faults.
	Finesse
	// Combos rewards combos, spins, back-to-backs and perfect clears.
	Combos
	// Levels means that the player earns or chooses a level.
	Levels
	// LetterKeys makes a, d, w and s play too, whatever the player's bindings.
	LetterKeys
	// FixedHandling means that the rules time held keys, and ignore the player's Handling.
	FixedHandling
	// TetrisStats means that the game keeps a Tally, and calls four lines a tetris.
	TetrisStats
	// LevelColours gives the pieces other colours at each level.
	LevelColours
)

// modern is what the Guideline and League rules have.
const modern = HoldSlot | Ghost | Tetrominoes | Kicks | Finesse | Combos

// Has reports whether the mode has all of the given capabilities.
func (m Mode) Has(c Capability) bool { return (modes[m].rules.has|modes[m].has)&c == c }

// Rows returns the height of the mode's well.
func (m Mode) Rows() int { return modes[m].rules.rows }

// SpawnRows returns how many rows above the well a new piece can occupy.
func (m Mode) SpawnRows() int { return modes[m].rules.spawnRows }

// Previews returns how many coming pieces the mode shows.
func (m Mode) Previews() int { return modes[m].rules.previews }

// StartLevels returns the range of levels from which a ranked game may start.
// They are equal in a mode that offers no choice.
func (m Mode) StartLevels() (lowest, highest int) {
	lowest = modes[m].rules.firstLevel()
	return lowest, max(modes[m].highestStart, lowest)
}

// ChoosesLevel reports whether the player chooses the level at which the mode starts.
func (m Mode) ChoosesLevel() bool { return modes[m].highestStart > 0 }
