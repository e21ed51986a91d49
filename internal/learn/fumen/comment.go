package fumen

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/sshtris/sshtris/game"
)

// A Quiz is the pieces that a comment deals, as in "#Q=[T](I)OSZ". The zero Quiz is none.
type Quiz struct {
	Held  game.Kind
	Queue game.Queue // the piece in play, and then those to come
}

const quizMark = "#Q="

var quizPattern = regexp.MustCompile(`^#Q=\[([IOTSZJL]?)\]\(([IOTSZJL]?)\)([IOTSZJL]*)$`)

// setText takes a comment as it is stored. One that only looks like a quiz stays text.
func (p *Page) setText(text string) {
	p.Quiz, p.Comment = Quiz{}, text
	for p.Quiz == (Quiz{}) && strings.HasPrefix(p.Comment, quizMark) {
		head, rest, _ := strings.Cut(p.Comment, ";")
		match := quizPattern.FindStringSubmatch(strings.ToUpper(strings.Join(strings.FieldsFunc(head, unicode.IsSpace), "")))
		if match == nil {
			return
		}
		p.Quiz, p.Comment = Quiz{Queue: game.Queue(match[2] + match[3])}, rest
		if match[1] != "" {
			p.Quiz.Held = Piece(rune(match[1][0]))
		}
		p.Quiz.takeUpHeld()
	}
}

// Text returns the comment as a fumen editor shows it, with any quiz in front.
func (p *Page) Text() string {
	if p.stored != "" {
		return p.stored
	}
	q := p.Quiz
	if q.Queue == "" {
		return p.Comment
	}
	text := fmt.Sprintf("%s[%s](%s)%s", quizMark, strings.Trim(Letter(q.Held), "."), q.Queue[:1], q.Queue[1:])
	if p.Comment != "" {
		text += ";" + p.Comment
	}
	return text
}

// inherit gives a page the comment of the one before, with its quiz moved on.
func (p *Page) inherit(before *Page) {
	p.Quiz, p.Comment, p.Quizzed = before.Quiz, before.Comment, before.Quizzed
	if before.Unlocked || before.Piece.Kind == game.Empty || p.Quiz.Queue == "" {
		return
	}
	if p.Quiz.play(before.Piece.Kind); p.Quiz.Queue == "" {
		p.setText(p.Comment)
	}
}

// play takes a piece out of the quiz, if it could have been played next.
func (q *Quiz) play(kind game.Kind) {
	switch current := Piece(rune(q.Queue[0])); {
	case kind == current:
		q.Queue = q.Queue[1:]
	case kind == q.Held:
		q.Held, q.Queue = current, q.Queue[1:]
	case q.Held == game.Empty && len(q.Queue) > 1 && kind == Piece(rune(q.Queue[1])):
		q.Held, q.Queue = current, q.Queue[2:]
	}
	q.takeUpHeld()
}

// takeUpHeld puts the held piece in play, if it is the last.
func (q *Quiz) takeUpHeld() {
	if q.Queue == "" && q.Held != game.Empty {
		*q = Quiz{Queue: game.Queue(Letter(q.Held))}
	}
}

// maxComment is the most characters that the format can store of an escaped comment.
const maxComment = 4095

// escape is JavaScript's, which writes UTF-16. It keeps the whole characters that fit in maxComment.
func escape(text string) (escaped []byte) {
	for _, r := range text {
		whole := len(escaped)
		for _, unit := range utf16.AppendRune(nil, r) {
			switch {
			case strings.ContainsRune(digits+"@*_-.", rune(unit)):
				escaped = append(escaped, byte(unit))
			case unit < 0x100:
				escaped = fmt.Appendf(escaped, "%%%02X", unit)
			default:
				escaped = fmt.Appendf(escaped, "%%u%04X", unit)
			}
		}
		if len(escaped) > maxComment {
			return escaped[:whole]
		}
	}
	return escaped
}

// unescape undoes escape. A % that begins no escape stays as it is.
func unescape(escaped string) string {
	var units []uint16
	for escaped != "" {
		unit, size := uint16(escaped[0]), 1
		for _, form := range [...]struct {
			mark string
			size int
		}{{"%u", 6}, {"%", 3}} {
			if len(escaped) >= form.size && strings.HasPrefix(escaped, form.mark) {
				if n, err := strconv.ParseUint(escaped[len(form.mark):form.size], 16, 16); err == nil {
					unit, size = uint16(n), form.size
				}
			}
		}
		units, escaped = append(units, unit), escaped[size:]
	}
	return string(utf16.Decode(units))
}
