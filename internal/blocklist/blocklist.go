// Package blocklist finds an operator's blocked words in names and in chat.
//
// An entry matches only as a whole word, so "lime" blocks "Big_Lime" and
// "limeKing" but not "sublime". The usual disguises still match: another letter
// case, separators, accents, lookalike characters and stretched letters. In
// scripts that are written without spaces, an entry matches anywhere.
package blocklist

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A List is a set of blocked words and phrases. It is immutable, and a nil List
// blocks nothing.
type List struct {
	entries []string // normalised and sorted; a phrase is there with and without its spaces
	count   int
}

// New returns a List of words and phrases.
func New(words ...string) *List {
	l := &List{count: len(words)}
	for _, word := range words {
		if parts := entryParts(word); len(parts) > 0 {
			l.entries = append(l.entries, strings.Join(parts, " "), strings.Join(parts, ""))
		}
	}
	slices.Sort(l.entries)
	l.entries = slices.Compact(l.entries)
	return l
}

func entryParts(word string) []string {
	return strings.FieldsFunc(strings.ToLower(norm.NFKC.String(word)), func(r rune) bool {
		return r == '-' || r == '_' || separatesWords(r)
	})
}

// Len returns how many words and phrases the list was made from.
func (l *List) Len() int {
	if l == nil {
		return 0
	}
	return l.count
}

// Blocks reports whether a name or a sentence contains a blocked word.
func (l *List) Blocks(text string) bool { return len(l.find(text)) > 0 }

// Mask returns text with an asterisk in place of each character of a blocked word.
func (l *List) Mask(text string) string {
	var masked strings.Builder
	done := 0
	for _, s := range l.find(text) {
		masked.WriteString(text[done:s.start])
		masked.WriteString(strings.Repeat("*", utf8.RuneCountInString(text[s.start:s.end])))
		done = s.end
	}
	return masked.String() + text[done:]
}

// A span is a range of bytes in a text.
type span struct{ start, end int }

// find returns the blocked words of a text, in order and without overlaps.
func (l *List) find(text string) (found []span) {
	if l.Len() == 0 {
		return nil
	}
	chars := split(text)
	for i := 0; i < len(chars); i++ {
		if !chars[i].startsWord {
			continue
		}
		if end := l.longestMatch(chars, i); end > i {
			found = append(found, span{chars[i].start, chars[end-1].end})
			i = end - 1
		}
	}
	return found
}

// longestMatch returns the index after the longest entry that can be read from
// chars[start] on, or 0 if there is none.
func (l *List) longestMatch(chars []char, start int) (end int) {
	type state struct {
		next int
		read string
	}
	seen := map[state]bool{}
	var visit func(next int, read string)
	visit = func(next int, read string) {
		at, whole := slices.BinarySearch(l.entries, read)
		if at == len(l.entries) || !strings.HasPrefix(l.entries[at], read) || seen[state{next, read}] {
			return
		}
		seen[state{next, read}] = true
		if whole && chars[next-1].endsWord && plausible(chars[start:next], read) {
			end = max(end, next)
		}
		if next == len(chars) {
			return
		}
		for _, reading := range chars[next].readings {
			// A match neither begins nor ends with a character that is skipped.
			if reading != "" || read != "" && (!whole || end == 0) {
				visit(next+1, read+reading)
			}
		}
	}
	visit(start, "")
	return end
}

// plausible reports whether some characters could be meant as an entry. A number such
// as 455 never matches a word, even if its digits look like letters.
func plausible(chars []char, entry string) bool {
	return !strings.ContainsFunc(entry, unicode.IsLetter) ||
		slices.ContainsFunc(chars, func(c char) bool { return unicode.IsLetter(c.r) })
}
