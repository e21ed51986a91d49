// Package lesson has the lessons: their files, their goals, their solutions, and why
// an attempt has failed. It also deals the openers as lessons on random bags.
package lesson

import (
	"embed"
	"io/fs"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot/stack"
)

// A Lesson is a position with a goal. It is shared, and never changes.
type Lesson struct {
	Number         int // its place among the lessons, from 1
	Name           string
	Title, Chapter string
	Text, Hint     Prose
	Goals          []Goal // all of which must be met
	Guided         bool   // the solution's places are marked without being asked for
	Start          game.Position

	steps   []step        // of the solution
	drawing []stack.Cells // its pieces as the file draws them, before any row clears
	end     stack.Cells   // the stack that they leave
}

//go:embed lessons/*.txt
var files embed.FS

// All returns the lessons in the order of their files.
var All = sync.OnceValue(func() []*Lesson {
	lessons, err := load(files)
	if err != nil {
		panic(err) // The files are part of the program, and a test reads them.
	}
	return lessons
})

func load(from fs.FS) (lessons []*Lesson, err error) {
	paths, err := fs.Glob(from, "lessons/*.txt")
	if err != nil {
		return nil, err
	}
	for i, path := range paths {
		text, err := fs.ReadFile(from, path)
		if err != nil {
			return nil, err
		}
		l, err := parse(path, string(text))
		if err != nil {
			return nil, err
		}
		_, l.Name, _ = strings.Cut(strings.TrimSuffix(path, ".txt"), "-")
		l.Number = i + 1
		lessons = append(lessons, l)
	}
	return lessons, nil
}

// Find returns the lesson with a name, title or number, or nil. Letter case,
// spaces and punctuation make no difference.
func Find(typed string) *Lesson {
	number, _ := strconv.Atoi(typed)
	for _, l := range All() {
		if number == l.Number || bare(typed) == bare(l.Name) || bare(typed) == bare(l.Title) {
			return l
		}
	}
	return nil
}

func bare(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Setting is the name under which a player's settings record that they passed the lesson.
func (l *Lesson) Setting() string { return "progress.lesson." + l.Name }
