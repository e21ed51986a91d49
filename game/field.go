package game

import "slices"

// The size of a Field. A mode's well is the lower part of it.
const (
	Width  = 10
	Height = 40

	fullRow = 1<<Width - 1
)

// Field holds the stack. x counts from the left and y upward from the floor.
// The zero Field is empty, and a copy shares nothing with its original.
type Field struct {
	rows  [Height]uint16
	kinds [Height][Width]Kind
}

// At returns what the cell holds.
func (f *Field) At(x, y int) Kind { return f.kinds[y][x] }

// Row returns the filled cells of a row, with bit x for column x.
func (f *Field) Row(y int) uint16 { return f.rows[y] }

// Top returns the height of the stack.
func (f *Field) Top() int {
	y := Height
	for y > 0 && f.rows[y-1] == 0 {
		y--
	}
	return y
}

// Fits reports whether the block is inside the field and clear of the stack.
func (f *Field) Fits(b Block) bool {
	s := b.shape()
	left, bottom := b.X+s.low.x, b.Y+s.low.y
	if left < 0 || bottom < 0 || b.X+s.high.x >= Width || b.Y+s.high.y >= Height {
		return false
	}
	for i := 0; i <= s.high.y-s.low.y; i++ {
		if f.rows[bottom+i]&(s.rows[i]<<left) != 0 {
			return false
		}
	}
	return true
}

// Drop returns the block where it would land.
func (f *Field) Drop(b Block) Block { return f.slide(b, 0, -1) }

// Turn returns the block after a turn and its kick, or false if none fits.
// The kicks are those of Guideline; [Snapshot.Turn] uses a game's own.
func (f *Field) Turn(b Block, turn Turn) (Block, bool) {
	turned, test := f.kick(&srsKicks, b, turn)
	return turned, test > 0
}

// kick turns a block, and returns which test fitted, counted from 1, or 0 if none did.
func (f *Field) kick(kicks *kickSet, b Block, turn Turn) (turned Block, test int) {
	turned = b
	turned.Turn = (b.Turn + turn) % 4
	if f.Fits(turned) {
		return turned, 1
	}
	for i, offset := range kicks[b.Kind][b.Turn][turned.Turn] {
		if kicked := turned.moved(offset.x, offset.y); f.Fits(kicked) {
			return kicked, i + 2
		}
	}
	return b, 0
}

func (f *Field) slide(b Block, dx, dy int) Block {
	for f.Fits(b.moved(dx, dy)) {
		b = b.moved(dx, dy)
	}
	return b
}

// solid reports whether a cell is filled, a wall or the floor.
func (f *Field) solid(x, y int) bool {
	return x < 0 || x >= Width || y < 0 || y < Height && f.kinds[y][x] != Empty
}

func (f *Field) fill(x, y int, kind Kind) {
	f.rows[y] |= 1 << x
	f.kinds[y][x] = kind
}

func (f *Field) place(b Block) {
	for x, y := range b.Cells() {
		f.fill(x, y, b.Kind)
	}
}

// clear removes the full rows and returns them, with bit y for row y, and
// how many of them held garbage.
func (f *Field) clear() (cleared uint64, dug int) {
	kept := 0
	for y, row := range &f.rows {
		if row == fullRow {
			cleared |= 1 << y
			if f.hasGarbage(y) {
				dug++
			}
			continue
		}
		f.rows[kept], f.kinds[kept] = row, f.kinds[y]
		kept++
	}
	clear(f.rows[kept:])
	clear(f.kinds[kept:])
	return cleared, dug
}

// emptyFullRows empties the full rows below a height, leaves the rest where they
// are, and returns those rows with bit y for row y.
func (f *Field) emptyFullRows(height int) (emptied uint64) {
	for y := range height {
		if f.rows[y] == fullRow {
			emptied |= 1 << y
			f.rows[y], f.kinds[y] = 0, [Width]Kind{}
		}
	}
	return emptied
}

// closeUp removes rows, with bit y for row y, and lowers those above them up to a height.
func (f *Field) closeUp(rows uint64, height int) {
	kept := 0
	for y := range height {
		if rows&(1<<y) == 0 {
			f.rows[kept], f.kinds[kept] = f.rows[y], f.kinds[y]
			kept++
		}
	}
	clear(f.rows[kept:height])
	clear(f.kinds[kept:height])
}

// raise pushes one row of garbage under the stack. It returns false if that
// pushed a cell out of the field.
func (f *Field) raise(hole int) bool {
	room := f.rows[Height-1] == 0
	copy(f.rows[1:], f.rows[:])
	copy(f.kinds[1:], f.kinds[:])
	f.rows[0], f.kinds[0] = 0, [Width]Kind{}
	for x := range Width {
		if x != hole {
			f.fill(x, 0, Garbage)
		}
	}
	return room
}

// garbageRows counts the rows that hold any garbage.
func (f *Field) garbageRows() (rows int) {
	for y := range f.Top() {
		if f.hasGarbage(y) {
			rows++
		}
	}
	return rows
}

func (f *Field) hasGarbage(y int) bool { return slices.Contains(f.kinds[y][:], Garbage) }
