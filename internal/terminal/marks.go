package terminal

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

const (
	// firstMarked is the first of the values, beyond Unicode, that stand for a
	// character with combining marks.
	firstMarked = unicode.MaxRune + 1
	// maxMarked is how many of those a canvas collects before it starts afresh.
	maxMarked = 1024
)

// markedCharacters lists the characters with combining marks that a canvas has
// drawn, so that a cell can hold one as a single value. Thai and Hindi need them.
type markedCharacters []string

// add returns the value that stands for a character and its marks.
func (m *markedCharacters) add(base rune, marks string) rune {
	if marks == "" {
		return base
	}
	text := string(base) + marks
	i := slices.Index(*m, text)
	if i < 0 {
		i, *m = len(*m), append(*m, text)
	}
	return firstMarked + rune(i)
}

func (m markedCharacters) holds(r rune) bool { return r >= firstMarked && int(r-firstMarked) < len(m) }

// base returns a cell's character without its marks.
func (m markedCharacters) base(r rune) rune {
	if m.holds(r) {
		r, _ = utf8.DecodeRuneInString(m[r-firstMarked])
	}
	return r
}

// append appends a cell's character and its marks.
func (m markedCharacters) append(dst []byte, r rune) []byte {
	if m.holds(r) {
		return append(dst, m[r-firstMarked]...)
	}
	return utf8.AppendRune(dst, r)
}

// leadingMarks returns the combining marks at the start of a text. Variation
// selectors are not counted, since terminals disagree on the width that they give.
func leadingMarks(text string) string {
	const firstByte, symbolsByte = 0xcc, 0xe2 // of U+0300, and of the blocks and borders
	if text == "" || text[0] < firstByte || text[0] == symbolsByte {
		return ""
	}
	for i, r := range text {
		if !unicode.In(r, unicode.Mn, unicode.Me) || unicode.Is(unicode.Variation_Selector, r) {
			return text[:i]
		}
	}
	return text
}
