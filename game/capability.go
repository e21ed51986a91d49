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
