package practice

import (
	"fmt"
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/learn/fumen"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// maxQueue is the most pieces that a game takes in its queue.
const maxQueue = 1000

// viewer turns the pages of a fumen.
type viewer struct {
	practice *practice
	pages    []fumen.Page
	at       int
	view     boardView
}

func (v *viewer) Update(msg tea.Msg) {
	p, a, to := v.practice, v.practice.app, v.at
	if paste, ok := msg.(tea.PasteMsg); ok {
		p.openPasted(paste, a.Pop)
		return
	}
	switch key := shell.Pressed(msg); key {
	case "left":
		to--
	case "right", "space":
		to++
	case "pgup":
		to -= 10
	case "pgdown":
		to += 10
	case "home":
		to = 0
	case "end":
		to = len(v.pages) - 1
	case "up":
		v.view.scroll--
	case "down":
		v.view.scroll++
	case "enter":
		a.Pop()
		p.begin(v.position())
	case "f":
		a.Push(newExport(a, exportChoice{"All pages", fumen.Encode(v.pages...)}, exportChoice{"This page", fumen.Encode(v.pages[v.at])}))
	case "tab":
		a.Pop()
	default:
		a.Navigate(key)
	}
	if to = min(max(to, 0), len(v.pages)-1); to != v.at {
		v.at, v.view.scroll = to, 0
	}
}

// position returns the game at this page. Its pieces are those of its quiz and no
// others or, with no quiz, those that the fumen goes on to place, and then bags.
func (v *viewer) position() game.Position {
	page := &v.pages[v.at]
	p := game.Position{Board: page.Board.Field(), Seed: newSeed(), Held: page.Quiz.Held, Queue: page.Quiz.Queue, Closed: page.Quiz.Queue != ""}
	if !p.Closed {
		var queue strings.Builder
		for i := v.at; i < len(v.pages); i++ {
			// An unlocked page shows a piece on its way, which a later page places.
			if page := &v.pages[i]; page.Piece.Kind != game.Empty && (!page.Unlocked || i == len(v.pages)-1) {
				queue.WriteString(fumen.Letter(page.Piece.Kind))
			}
		}
		p.Queue = game.Queue(queue.String())
	}
	if len(p.Queue) > maxQueue {
		p.Queue, p.Closed = p.Queue[:maxQueue], false
		v.practice.app.Say(fmt.Sprintf("Only the first %d pieces are queued.", maxQueue))
	}
	return p
}

func (v *viewer) View() shell.View {
	a, t, page := v.practice.app, v.practice.app.Theme, &v.pages[v.at]
	width := v.view.fit(a)
	var lines []string
	paragraph := func(text string) {
		if len(lines) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, typeset.Wrap(width, text)...)
	}
	if comment := printable(page.Comment); comment != "" {
		paragraph(t.Plain(comment))
	}
	if kind := page.Piece.Kind; kind != game.Empty {
		paragraph(t.Dim.Render("Piece ") + t.Pieces[kind].Render(fumen.Letter(kind)))
	}
	if quiz := page.Quiz; quiz.Queue != "" {
		paragraph(holdAndQueue(t, quiz.Held, quiz.Queue))
	}
	if page.Below != (fumen.Row{}) {
		paragraph(t.Dim.Render("Under the floor ") + page.Below.String())
	}
	if len(lines) == 0 {
		paragraph(t.Dim.Render("No comment."))
	}

	hints := []shell.Hint{shell.Key("enter", "play from here")}
	if len(v.pages) > 1 {
		hints = append([]shell.Hint{shell.Key("← →", "page")}, hints...)
	}
	if v.view.overflows(lines) {
		hints = append(hints, shell.Key("↑ ↓", "read on"))
	}
	title := fmt.Sprintf("PAGE %d/%d", v.at+1, len(v.pages))
	return shell.View{Body: v.view.frame(t, title, lines), Hints: a.Hints(append(hints, shell.Key("f", "export"), shell.BackHint)...)}
}

func (v *viewer) Paint(b arena.Brush) {
	page := &v.pages[v.at]
	v.view.paint(b, &game.Snapshot{Field: page.Board.Field(), Block: page.Piece})
}

// printable keeps a comment's lines, and shows any other control character as a mark.
func printable(comment string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r == '\n', unicode.IsPrint(r):
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.Is(unicode.Cf, r):
			return -1
		default:
			return unicode.ReplacementChar
		}
	}, comment))
}
