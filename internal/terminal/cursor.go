package terminal

import "strconv"

type point struct{ x, y int }

// unknownColumn is the x of a cursor that only an absolute move can be trusted to place.
const unknownColumn = -1

// appendMove appends the shortest way to move the cursor.
func appendMove(dst []byte, from, to point) []byte {
	var a, b [16]byte
	relative := appendColumnMove(appendRowMove(a[:0], to.y-from.y), from.x, to.x)
	absolute := appendParams(append(b[:0], "\x1b["...), to.y+1, to.x+1)
	absolute[len(absolute)-1] = 'H'
	if len(relative) < len(absolute) {
		return append(dst, relative...)
	}
	return append(dst, absolute...)
}

// moveCost ranks moves by their bytes, and then by the rows they cross.
func moveCost(from, to point) int {
	var buf [16]byte
	return len(appendMove(buf[:0], from, to))*maxHeight + max(to.y-from.y, from.y-to.y)
}

func appendRowMove(dst []byte, down int) []byte {
	switch {
	case down == -1:
		return append(dst, "\x1bM"...)
	case down < 0:
		return appendCSI(dst, -down, 'A')
	case down <= 3:
		// A vertical tab moves as a line feed does, but nothing on the way adds a CR to it.
		return append(dst, "\v\v\v"[:down]...)
	default:
		return appendCSI(dst, down, 'B')
	}
}

func appendColumnMove(dst []byte, from, to int) []byte {
	switch {
	case to == from:
		return dst
	case to == 0:
		return append(dst, '\r')
	case from == unknownColumn:
		return appendCSI(dst, to+1, 'G')
	case to > from:
		return appendCSI(dst, to-from, 'C')
	case from-to <= 3:
		return append(dst, "\b\b\b"[:from-to]...)
	case from-to <= to:
		return appendCSI(dst, from-to, 'D')
	default:
		return appendCSI(dst, to+1, 'G')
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
