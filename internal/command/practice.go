package command

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/learn/fumen"
)

func newPracticeScreen(open func(catalog.Screen)) *cobra.Command {
	cmd := &cobra.Command{
		Use: "practice [FUMEN]", Short: "play with no clock, or open a fumen", Args: between(0, many), SuggestFor: []string{"fumen", "sandbox", "train"},
		Long:        "A fumen may be the string or a link to it. Put quotes around it, or your shell\nmay act on its ? and &.",
		Annotations: takesText(0),
	}
	return screenCommand(cmd, open, func(args []string) (catalog.Screen, error) {
		if len(args) == 0 {
			return catalog.Practice{}, nil
		}
		pages, err := fumen.Decode(strings.Join(args, " "))
		return catalog.Practice{Pages: pages}, err
	})
}

// newPractice adds to the screen's command the printing of a fumen's pages.
func newPractice(r *request) *cobra.Command {
	var screen catalog.Practice
	cmd := newPracticeScreen(func(s catalog.Screen) { screen, _ = s.(catalog.Practice) })
	cmd.Use += " [--json]"
	cmd.PostRunE = func(*cobra.Command, []string) error {
		switch {
		case !r.json:
			r.open(screen)
			return nil
		case screen.Pages == nil:
			return withUsage(cmd, "--json needs a fumen, whose pages it prints")
		default:
			return r.printPages(screen.Pages)
		}
	}
	return cmd
}

type pageJSON struct {
	Board   []string   `json:"board"`
	Piece   *pieceJSON `json:"piece"`
	Comment string     `json:"comment"`
	Below   string     `json:"below,omitempty"`
	Lock    *bool      `json:"lock,omitempty"` // only where it is false
	Rise    bool       `json:"rise,omitempty"`
	Mirror  bool       `json:"mirror,omitempty"`
	Quiz    bool       `json:"quiz,omitempty"`
}

type pieceJSON struct {
	Type  string   `json:"type"`
	Cells [][2]int `json:"cells"`
}

func pieceOf(b game.Block) pieceJSON { return pieceJSON{fumen.Letter(b.Kind), cellsOf(b)} }

func cellsOf(b game.Block) (cells [][2]int) {
	for x, y := range b.Cells() {
		cells = append(cells, [2]int{x, y})
	}
	return cells
}

func pageOf(p *fumen.Page) pageJSON {
	page := pageJSON{Board: p.Board.Lines(), Comment: p.Text(), Rise: p.Rise, Mirror: p.Mirror, Quiz: p.Quizzed}
	if p.Piece.Kind != game.Empty {
		page.Piece = new(pieceOf(p.Piece))
	}
	if p.Below != (fumen.Row{}) {
		page.Below = p.Below.String()
	}
	if p.Unlocked {
		page.Lock = new(false)
	}
	return page
}

// printPages writes a page at a time, as every page may repeat a long comment.
func (r *request) printPages(pages []fumen.Page) error {
	separator := "["
	for i := range pages {
		page, err := json.Marshal(pageOf(&pages[i]))
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(r.Out, "%s%s", separator, escapeControls(page)); err != nil {
			return err
		}
		separator = ","
	}
	_, err := fmt.Fprintln(r.Out, "]")
	return err
}

// laterControls matches the control characters that JSON does not escape by itself.
var laterControls = regexp.MustCompile(`[\x7f-\x9f]`)

// escapeControls keeps a comment from acting on the terminal that shows some JSON.
func escapeControls(text []byte) []byte {
	return laterControls.ReplaceAllFunc(text, func(control []byte) []byte {
		return fmt.Appendf(nil, `\u%04x`, control[len(control)-1])
	})
}
