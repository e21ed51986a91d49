package replay

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"

	"github.com/charmbracelet/colorprofile"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// maxCastFrames bounds the work of one cast. A longer game gets fewer frames a second.
const maxCastFrames = 50_000

// castChunk is how much is written at a time.
const castChunk = 32 << 10

type castHeader struct {
	Version   int    `json:"version"`
	Width     int    `json:"width"`
	Height    int    `json:"height"`
	Timestamp int64  `json:"timestamp"`
	Title     string `json:"title"`
}

// Cast writes a stored game's replay screen as an asciicast v2 file.
func Cast(w io.Writer, stored store.Replay, pause func() error) error {
	a := shell.New(shell.Config{Profile: colorprofile.ANSI256}, nil)
	r, err := newReplay(a, stored)
	if err != nil {
		return err
	}
	a.Push(r)

	out := bufio.NewWriterSize(w, castChunk)
	header, err := json.Marshal(castHeader{2, a.Width, a.Height, stored.Game.At.Unix(),
		fmt.Sprintf("sshtris: %s by %s, %s", stored.Game.Mode, stored.Name, catalog.Figure(stored.Game.Result))})
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintf(out, "%s\n", header) // out keeps its first error
	canvas, output := terminal.NewCanvas(a.Width, a.Height), []byte("\x1b[?25l")
	canvas.Frame(r.View().Body)
	for frame := max(replayFrame, r.length/maxCastFrames); ; {
		for r.behind {
			if err := pause(); err != nil {
				return err
			}
			r.seek(r.at)
		}
		effectsDue := a.PaintAt(canvas, r.at)
		output = canvas.Flush(output, a.Profile())
		if r.at == r.length {
			output = fmt.Appendf(output, "\x1b[m\x1b[%dH\x1b[?25h", a.Height)
		}
		if len(output) > 0 {
			text, _ := json.Marshal(string(output)) // a string always encodes
			if _, err := fmt.Fprintf(out, "[%.3f, \"o\", %s]\n", r.at.Seconds(), text); err != nil {
				return err
			}
		}
		output = output[:0]
		if r.at == r.length {
			return out.Flush()
		}
		next := r.nextChange(frame)
		if effectsDue > 0 {
			next = min(next, max(effectsDue, r.at+frame))
		}
		r.seek(next)
	}
}
