package sshtest

import (
	"unicode/utf8"

	"golang.org/x/text/width"
)

// WideGlyphs makes the terminal draw characters of ambiguous width in two
// cells, as xterm -cjk_width does. Text shows a space in the second.
func WideGlyphs() Option { return func(t *terminal) { t.recode = new(widener).recode } }

// NotUTF8 makes the terminal read its output as Latin-1.
func NotUTF8() Option { return func(t *terminal) { t.recode = fromLatin1 } }

type widener struct{ partial []byte }

func (w *widener) recode(p []byte) (out []byte) {
	w.partial = append(w.partial, p...)
	for utf8.FullRune(w.partial) {
		r, size := utf8.DecodeRune(w.partial)
		out, w.partial = append(out, w.partial[:size]...), w.partial[size:]
		if width.LookupRune(r).Kind() == width.EastAsianAmbiguous {
			out = append(out, ' ')
		}
	}
	return out
}

// fromLatin1 leaves out the bytes that are controls there.
func fromLatin1(p []byte) (out []byte) {
	for _, b := range p {
		if b < 0x80 || b >= 0xa0 {
			out = utf8.AppendRune(out, rune(b))
		}
	}
	return out
}
