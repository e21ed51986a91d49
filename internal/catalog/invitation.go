package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// RoomCodeLength is how many letters and digits a room's code has.
const RoomCodeLength = 5

var (
	roomLink  = regexp.MustCompile(`(?i)/room/([\w-]+)`)
	validCode = regexp.MustCompile(fmt.Sprintf(`^[A-HJ-NP-Z2-9]{%d}$`, RoomCodeLength))
)

// RoomCode reads a room's code or name from what a player typed or pasted: that
// alone, however it is spaced, or a message that holds its invitation or its link.
func RoomCode(typed string) (string, error) {
	if link := roomLink.FindStringSubmatch(typed); link != nil {
		typed = link[1]
	}
	words := strings.FieldsFunc(strings.ToUpper(width.Fold.String(typed)), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == utf8.RuneError
	})
	for i, word := range words {
		words[i] = strings.TrimFunc(word, isDecoration)
	}
	// The words around an invitation may speak of a room too, and so may its host's name.
	ssh := slices.Index(words, "SSH")
	command := words[ssh+1:]
	room := slices.Index(command, "ROOM")
	if room < 0 && ssh >= 0 && len(command) > 1 {
		return "", errors.New("that line names no room; an invitation ends with room and a code")
	}
	if room >= 0 {
		words = slices.DeleteFunc(command[room:], func(word string) bool { return word == "ROOM" || word == "CODE" })
	}
	var code, first string
	for _, word := range words {
		if room < 0 || len(code) < RoomCodeLength {
			code += strings.Join(strings.FieldsFunc(word, isDecoration), "")
			first = cmp.Or(first, code)
		}
	}
	if room >= 0 && !validCode.MatchString(code) { // It is a name, and the message goes on after it.
		code = first
	}
	if code == "" {
		return "", fmt.Errorf("there is no code in that; a code has %d letters and digits", RoomCodeLength)
	}
	for _, r := range code {
		if r >= utf8.RuneSelf {
			return "", fmt.Errorf("a code has only Latin letters and digits, and %q is not one", r)
		}
	}
	return code, nil
}

func isDecoration(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
