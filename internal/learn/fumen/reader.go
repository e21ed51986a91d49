package fumen

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// digits are worth 0 to 63. A number's least significant one comes first.
const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

func isDigit(r rune) bool { return strings.ContainsRune(digits, r) }

// isFiller reports whether a character may break the data, and carries nothing.
func isFiller(r rune) bool { return r == '?' || unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

var (
	prefix    = regexp.MustCompile(`(?i)[vmd](1\d\d)@`)
	nextFumen = regexp.MustCompile(`^` + prefix.String())
	// A link that was itself carried in a link has its escapes escaped.
	percentEscape = regexp.MustCompile(`%(?:25)*[[:xdigit:]]{2}`)

	errCutShort = errors.New("it stops short; copy the whole of it")
)

// find returns a reader at the data in some text, and the rows that its boards have.
func find(text string) (r reader, rows int, err error) {
	text = percentEscape.ReplaceAllStringFunc(text, func(escape string) string {
		b, _ := strconv.ParseUint(escape[len(escape)-2:], 16, 8) // the pattern admits only hexadecimal
		return string([]byte{byte(b)})
	})
	at := prefix.FindStringSubmatchIndex(text)
	switch {
	case at == nil && strings.Contains(text, "://"):
		return r, 0, errors.New("that link has no v115@ in it; if it is a short link, open it in a browser and copy the address that it leads to")
	case at == nil:
		return r, 0, errors.New("that is not a fumen, which begins with v115@")
	}
	switch r.rest = text[at[1]:]; text[at[2]:at[3]] {
	case "115":
		return r, Rows, nil
	case "110":
		return r, Rows - 2, nil
	default:
		return r, 0, fmt.Errorf("that fumen is of version %s, and only 115 and 110 can be read; open it at fumen.zui.jp and copy it again", text[at[2]:at[3]])
	}
}

// A reader takes numbers from the text that follows a prefix. After a fault it gives zeros.
type reader struct {
	rest string
	err  error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *reader) number(length int) (n int) {
	for place := 0; place < length && r.err == nil; place++ {
		r.rest = strings.TrimLeftFunc(r.rest, isFiller)
		next, size := utf8.DecodeRuneInString(r.rest)
		switch {
		case size == 0, next == '&', r.atEllipsis():
			r.fail(errCutShort)
		case !isDigit(next):
			r.fail(fmt.Errorf("it has %+q, which cannot be part of one", next))
		default:
			n, r.rest = n|strings.IndexRune(digits, next)<<(6*place), r.rest[size:]
		}
	}
	if r.err != nil {
		return 0
	}
	return n
}

func (r *reader) atEllipsis() bool {
	return strings.HasPrefix(r.rest, "…") || strings.HasPrefix(r.rest, "...")
}

// shortestPage is the fewest digits in a page that has changes of its own.
const shortestPage = 5

// separator returns the spaces and punctuation before the next digit. The ? and
// the invisible characters that break a fumen's own data are no separator.
func (r *reader) separator() string {
	gap := r.rest[:len(r.rest)-len(strings.TrimLeftFunc(r.rest, func(c rune) bool { return !isDigit(c) }))]
	if !strings.ContainsFunc(gap, func(c rune) bool { return !isFiller(c) || unicode.IsSpace(c) }) {
		return ""
	}
	return gap
}

// looksLikeData reports whether text begins with capitals and small letters mixed
// as few ordinary words are.
func looksLikeData(text string) bool {
	word := text[:len(text)-len(strings.TrimLeftFunc(text, func(c rune) bool { return isDigit(c) || c == '?' }))]
	return len(word) >= shortestPage && strings.ContainsFunc(word[1:], unicode.IsUpper) && strings.ContainsFunc(word, unicode.IsLower)
}
