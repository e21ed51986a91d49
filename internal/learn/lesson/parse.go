package lesson

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sshtris/sshtris/game"
)

// A field is "name: value", with any indented lines that follow it.
type field struct {
	line        int
	name, value string
}

// A lineError is a fault in one line of a file.
type lineError struct {
	line int
	error
}

func faultAt(line int, format string, args ...any) *lineError {
	return &lineError{line, fmt.Errorf(format, args...)}
}

// parse reads a lesson's file. An error begins with the path and the line.
func parse(path, text string) (*Lesson, error) {
	l := &Lesson{Start: game.Position{Closed: true}}
	if fault := l.read(strings.Split(strings.TrimSpace(strings.TrimPrefix(text, "\ufeff")), "\n")); fault != nil {
		return nil, fmt.Errorf("%s:%d: %w", path, fault.line+leadingLines(text), fault.error)
	}
	return l, nil
}

func leadingLines(text string) int {
	return strings.Count(text[:len(text)-len(strings.TrimLeft(text, "\ufeff \t\r\n"))], "\n")
}

func (l *Lesson) read(lines []string) *lineError {
	fields, boardLine, fault := splitFields(lines)
	if fault != nil {
		return fault
	}
	given := map[string]bool{}
	for _, f := range fields {
		if given[f.name] {
			return faultAt(f.line, "%s is given twice", f.name)
		}
		given[f.name] = true
		if err := l.set(f.name, strings.Join(strings.Fields(f.value), " ")); err != nil {
			return &lineError{f.line, err}
		}
	}
	for _, name := range []string{"title", "chapter", "goal", "queue", "text", "hint"} {
		if !given[name] {
			return faultAt(boardLine, "there is no %s before the board", name)
		}
	}
	return l.readBoard(lines[boardLine:], boardLine)
}

// splitFields returns the fields above "board:", and the number of that line.
func splitFields(lines []string) (fields []field, boardLine int, fault *lineError) {
	for i, line := range lines {
		trimmed := strings.TrimSpace(line)
		name, value, named := strings.Cut(trimmed, ":")
		switch {
		case trimmed == "" || strings.HasPrefix(trimmed, "//"):
		case trimmed == "board:":
			return fields, i + 1, nil
		case line[0] != trimmed[0] && len(fields) > 0:
			last := &fields[len(fields)-1]
			last.value = strings.TrimSpace(last.value + " " + trimmed)
		case named:
			fields = append(fields, field{i + 1, name, strings.TrimSpace(value)})
		default:
			return nil, 0, faultAt(i+1, `write "name: value", or indent a line that continues the one above`)
		}
	}
	return nil, 0, faultAt(len(lines), `the file ends with no "board:"`)
}

func (l *Lesson) set(name, value string) (err error) {
	if value == "" {
		return fmt.Errorf("%s is empty", name)
	}
	switch name {
	case "title":
		l.Title = value
	case "chapter":
		l.Chapter = value
	case "goal":
		l.Goals, err = parseGoals(value)
	case "queue":
		l.Start.Queue, err = game.ParseQueue(value)
	case "guide":
		if l.Guided = value == "on"; !l.Guided && value != "off" {
			err = errors.New("guide is on or off")
		}
	case "text":
		l.Text, err = Prose(value), Prose(value).validate()
	case "hint":
		l.Hint, err = Prose(value), Prose(value).validate()
	default:
		err = fmt.Errorf("%q is not a field: use title, chapter, goal, queue, guide, text, hint and board", name)
	}
	return err
}
