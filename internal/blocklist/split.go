package blocklist

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A char is one character of a text, with its combining marks.
type char struct {
	span
	r                    rune     // without its marks, in the case that it was typed in
	readings             []string // what it may stand for; "" if it may be skipped
	startsWord, endsWord bool
}

// lookalikes has the Latin letters that a digit, a symbol or a Cyrillic or Greek letter may stand for.
var lookalikes = map[rune]string{
	'0': "o", '1': "il", '3': "e", '4': "a", '5': "s", '7': "t", '8': "b", '9': "g", '@': "a", '$': "s", '!': "i",
	'а': "a", 'в': "b", 'с': "c", 'е': "e", 'н': "h", 'і': "i", 'ј': "j", 'к': "k", 'м': "m", 'о': "o", 'р': "p",
	'ѕ': "s", 'т': "t", 'у': "y", 'х': "x", 'α': "a", 'ε': "e", 'ι': "i", 'κ': "k", 'ο': "o", 'ρ': "p", 'υ': "u",
}

// A blocked word still matches with one of these prefixes or suffixes. They are chosen
// so that few ordinary words or surnames match by accident.
var (
	prefixes = strings.Fields("x xx xxx big mr my ur your")
	suffixes = strings.Fields("x xx xxx s z you off head face hole lord boy")
)

// unspaced are the scripts in which nothing marks where a word ends.
var unspaced = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

// separatesWords includes apostrophes, so that "he'll" is not read as one word.
func separatesWords(r rune) bool { return unicode.IsSpace(r) || r == '\'' || r == '’' }

// split returns the characters of a text, with their readings and word boundaries.
func split(text string) []char {
	var chars []char
	var segments norm.Iter
	for segments.InitString(norm.NFKC, text); !segments.Done(); {
		start := segments.Pos()
		segment := string(segments.Next())
		c := newChar(segment, span{start, segments.Pos()})
		if last := len(chars) - 1; last >= 0 && (unicode.Is(unicode.Cf, c.r) || separatesWords(c.r) && separatesWords(chars[last].r)) {
			chars[last].end = c.end // An invisible character or a second space changes nothing.
		} else {
			chars = append(chars, c)
		}
	}
	start := 0
	for i := range chars {
		if i+1 == len(chars) || boundaryAfter(chars, i) {
			markWord(chars[start : i+1])
			start = i + 1
		}
		if mayBePadding(chars, i) {
			chars[i].readings = append(chars[i].readings, "")
		}
	}
	return chars
}

func newChar(segment string, at span) char {
	base := []rune(norm.NFD.String(segment))[0]
	c := char{span: at, r: base, readings: []string{strings.ToLower(segment)}}
	if separatesWords(base) {
		c.readings[0] = " "
	}
	if unicode.Is(unicode.Latin, base) {
		c.readings = append(c.readings, string(unicode.ToLower(base)))
	}
	for _, letter := range lookalikes[unicode.ToLower(base)] {
		c.readings = append(c.readings, string(letter))
	}
	return c
}

func isLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) }

// boundaryAfter reports whether a word may end between chars[i] and chars[i+1].
func boundaryAfter(chars []char, i int) bool {
	is := func(class func(rune) bool, at int) bool { return at >= 0 && at < len(chars) && class(chars[at].r) }
	switch {
	case is(unicode.IsDigit, i) && is(unicode.IsDigit, i+1):
		return false
	case !is(isLetter, i) || !is(isLetter, i+1), unicode.In(chars[i].r, unspaced...), unicode.In(chars[i+1].r, unspaced...):
		return true
	case is(unicode.IsUpper, i+1): // bigLime, BIGLime
		return is(unicode.IsLower, i) || is(unicode.IsLower, i+2)
	default: // LIMEking
		return is(unicode.IsUpper, i) && is(unicode.IsUpper, i-1)
	}
}

// markWord marks the ends of a word, both with and without a prefix or a suffix.
func markWord(word []char) {
	word[0].startsWord, word[len(word)-1].endsWord = true, true
	letters := make([]rune, len(word))
	for i, c := range word {
		letters[i] = unicode.ToLower(c.r)
	}
	for i := 1; i < len(word); i++ {
		if i <= maxAffix && slices.Contains(prefixes, string(letters[:i])) {
			word[i].startsWord = true
		}
		// A doubled letter, as in "assess", is no suffix.
		if len(word)-i <= maxAffix && letters[i] != letters[i-1] && slices.Contains(suffixes, string(letters[i:])) {
			word[i-1].endsWord = true
		}
	}
}

// maxAffix is the length of the longest prefix or suffix.
const maxAffix = 4

// mayBePadding reports whether chars[i] may have been put inside a word to disguise it.
func mayBePadding(chars []char, i int) bool {
	at := func(i int) rune {
		if i < 0 || i >= len(chars) {
			return ' '
		}
		return unicode.ToLower(chars[i].r)
	}
	switch r := at(i); {
	case separatesWords(r): // "l i m e", but not "sub lime"
		return separatesWords(at(i-2)) && separatesWords(at(i+2))
	case isLetter(r): // "liiime", but a double letter is ordinary spelling
		return r == at(i-1) && (r == at(i-2) || r == at(i+1))
	default: // "l.i.m.e", but not the comma of "key, lime"
		return !unicode.IsDigit(r) && !separatesWords(at(i+1))
	}
}
