package learn

import (
	"fmt"

	"github.com/sshtris/sshtris/internal/learn/lesson"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// A course is what an exercise is part of: the lessons, or the drill of an opener.
type course interface {
	// passed and slipped hear how the exercise goes. A slip is a failure, an undo or a request for help.
	passed()
	slipped()
	// praise follows "Well done.", in a line for the smallest window.
	praise() string
	// next names what comes after the exercise, and goes on to it once the exercise has closed.
	next() (name string, open func())
	// figure is the first of those beside the well.
	figure() (label string, value arena.Text)
}

// lessonCourse is a lesson's place among the lessons.
type lessonCourse struct {
	app    *shell.App
	lesson *lesson.Lesson
	list   *lessonList // nil if the lesson was opened by itself
}

// OpenAlone opens one lesson, which goes back to the screen that is up.
func OpenAlone(a *shell.App, l *lesson.Lesson) { openLesson(a, l, nil) }

func openLesson(a *shell.App, l *lesson.Lesson, list *lessonList) {
	help := lesson.NoHelp
	if l.Guided {
		help = lesson.Marks
	}
	a.Push(newExercise(a, &lessonCourse{a, l, list}, l, help))
}

func (c *lessonCourse) passed()  { c.app.NoteProgress(c.lesson.Setting(), "done") }
func (c *lessonCourse) slipped() {}

func (c *lessonCourse) praise() string {
	if Next(c.app) == nil {
		return "You have passed them all!"
	}
	return fmt.Sprintf("%d of %d passed.", Done(c.app), len(lesson.All()))
}

func (c *lessonCourse) next() (string, func()) {
	switch all := lesson.All(); {
	case c.list == nil:
		return "go back", func() {}
	case c.lesson.Number == len(all):
		return "the list", func() {}
	default:
		return "next lesson", func() { c.list.open(all[c.lesson.Number]) }
	}
}

func (c *lessonCourse) figure() (string, arena.Text) {
	return "LESSON", arena.Number(c.lesson.Number).Say(" / ").Number(len(lesson.All()))
}
