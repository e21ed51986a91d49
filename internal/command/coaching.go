package command

import (
	"strings"
	"time"

	"github.com/sshtris/sshtris/internal/learn/coach"
	"github.com/sshtris/sshtris/internal/learn/fumen"
	"github.com/sshtris/sshtris/internal/learn/lesson"
	"github.com/sshtris/sshtris/internal/learn/puzzle"
	"github.com/sshtris/sshtris/internal/learn/trend"
	"github.com/sshtris/sshtris/store"
)

// coachingJSON is the part of an export that the coach keeps.
type coachingJSON struct {
	Habits  []gameHabitsJSON        `json:"habits"`
	Puzzles []puzzleJSON            `json:"puzzles"`
	Openers map[string]lesson.Skill `json:"openers"`
}

type gameHabitsJSON struct {
	Replay string       `json:"replay"`
	Pieces int          `json:"pieces"`
	Counts coach.Counts `json:"counts"`
}

type puzzleJSON struct {
	Mode   string    `json:"mode"`
	Board  []string  `json:"board"`
	Queue  string    `json:"queue"`
	Hold   string    `json:"hold"`
	Answer pieceJSON `json:"answer"`
	Missed bool      `json:"missed"`
	Due    time.Time `json:"due"`
}

func coachingOf(settings map[string]string) coachingJSON {
	progress := func(name string) string { return settings[name] }
	c := coachingJSON{[]gameHabitsJSON{}, []puzzleJSON{}, map[string]lesson.Skill{}}
	for _, g := range trend.Load(progress) {
		if g.ID != 0 {
			c.Habits = append(c.Habits, gameHabitsJSON{store.ID(g.ID).String(), g.Pieces, g.Habits})
		}
	}
	for _, p := range puzzle.Load(progress) {
		if p != nil {
			c.Puzzles = append(c.Puzzles, puzzleJSON{
				Mode: p.Mode.String(), Board: p.Start.Start().Board(), Queue: string(p.Start.Queue), Hold: strings.Trim(fumen.Letter(p.Start.Held), "."),
				Answer: pieceOf(p.Answer.Block), Missed: p.Missed || p.Repeat, Due: p.Due.UTC(),
			})
		}
	}
	for _, o := range lesson.Openers {
		c.Openers[o.Name] = lesson.ParseSkill(progress(o.Setting()))
	}
	return c
}
