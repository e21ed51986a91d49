package terminal

import (
	"math"
	"strconv"
)

type point struct{ x, y int }

// unknownColumn is the x of a cursor that only an absolute move can be trusted to place.
const unknownColumn = -1

// A move is a control sequence with one parameter, or else a few plain bytes. Many
// are weighed for each that is written, so its length is known without writing it.
type move struct {
	plain string
	count int
	final byte
}

func (m move) length() int {
	switch {
	case m.final == 0:
		return len(m.plain)
	case m.count == 1:
		return len("\x1b[A")
	default:
		return len("\x1b[A") + digits(m.count)
	}
}

func (m move) appendTo(dst []byte) []byte {
	if m.final == 0 {
		return append(dst, m.plain...)
	}
	return appendCSI(dst, m.count, m.final)
}

// digits is for a number below a thousand, as every place on a canvas is.
func digits(n int) int {
	switch {
	case n < 10:
		return 1
	case n < 100:
		return 2
	default:
		return 3
	}
}

func absoluteLength(to point) int { return len("\x1b[;H") + digits(to.y+1) + digits(to.x+1) }

func relativeLength(from, to point) int {
	if from.x == unknownColumn && to.x != 0 {
		return math.MaxInt
	}
	return rowMove(to.y-from.y).length() + columnMove(from.x, to.x).length()
}

// appendMove appends the shortest way to move the cursor. It uses only what a
// VT100 had, and no line feed, to which a pseudo-terminal may add a return.
func appendMove(dst []byte, from, to point) []byte {
	if relativeLength(from, to) < absoluteLength(to) {
		return columnMove(from.x, to.x).appendTo(rowMove(to.y - from.y).appendTo(dst))
	}
	dst = appendParams(append(dst, "\x1b["...), to.y+1, to.x+1)
	dst[len(dst)-1] = 'H'
	return dst
}

// moveCost ranks moves by their bytes, and then by the rows they cross.
func moveCost(from, to point) int {
	length := min(relativeLength(from, to), absoluteLength(to))
	return length*maxHeight + max(to.y-from.y, from.y-to.y)
}

func rowMove(down int) move {
	switch {
	case down == 0:
		return move{}
	case down < 0:
		return move{count: -down, final: 'A'}
	default:
		return move{count: down, final: 'B'}
	}
}

func columnMove(from, to int) move {
	switch {
	case to == from:
		return move{}
	case to == 0:
		return move{plain: "\r"}
	case to > from:
		return move{count: to - from, final: 'C'}
	case from-to <= 3:
		return move{plain: "\b\b\b"[:from-to]}
	default:
		return move{count: from - to, final: 'D'}
	}
}

// appendCSI appends a control sequence whose one parameter defaults to 1.
func appendCSI(dst []byte, n int, final byte) []byte {
	dst = append(dst, "\x1b["...)
	if n != 1 {
		dst = strconv.AppendInt(dst, int64(n), 10)
	}
	return append(dst, final)
}
