package chat

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/norm"

	"github.com/sshtris/sshtris/internal/wire"
)

// maxMarks is how many combining marks one character may carry. No script needs more.
const maxMarks = 4

// Terminals disagree on the width of an emoji with a skin tone, and of a flag.
const (
	firstSkinTone, lastSkinTone = '\U0001F3FB', '\U0001F3FF'
	regionalA                   = '\U0001F1E6'
)

// clean returns a message as one line of plain text that is safe to print. It drops
// escape sequences, controls, direction marks and other invisible characters, and
// spells a flag as its country's code.
func clean(typed string) (string, error) {
	if !utf8.ValidString(typed) {
		return "", errors.New("that message is not UTF-8 text; check your terminal's encoding")
	}
	marks := maxMarks // A mark needs a character before it.
	text := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			marks = maxMarks
			return ' '
		case !unicode.IsGraphic(r), unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
			return -1
		case firstSkinTone <= r && r <= lastSkinTone:
			return -1
		case unicode.Is(unicode.Regional_Indicator, r):
			marks = 0
			return 'A' + r - regionalA
		case unicode.IsMark(r):
			if marks++; marks > maxMarks {
				return -1
			}
		default:
			marks = 0
		}
		return r
	}, norm.NFC.String(ansi.Strip(typed)))
	text = strings.Join(strings.Fields(text), " ")
	switch length := utf8.RuneCountInString(text); {
	case length == 0:
		return "", errors.New("that message is empty")
	case length > wire.MaxChatLength:
		return "", fmt.Errorf("that message has %d characters; shorten it to %d", length, wire.MaxChatLength)
	}
	return text, nil
}
