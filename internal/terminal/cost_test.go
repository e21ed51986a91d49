package terminal

import (
	"context"
	"io"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
)

var (
	shapes = map[string][4]point{
		"I": {{0, 1}, {1, 1}, {2, 1}, {3, 1}}, "O": {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
		"T": {{1, 0}, {0, 1}, {1, 1}, {2, 1}}, "S": {{1, 0}, {2, 0}, {0, 1}, {1, 1}},
		"Z": {{0, 0}, {1, 0}, {1, 1}, {2, 1}}, "J": {{0, 0}, {0, 1}, {1, 1}, {2, 1}},
		"L": {{2, 0}, {0, 1}, {1, 1}, {2, 1}},
	}
	piecePen, emptyPen = NewPen(coloured("#b060f0")), NewPen(coloured("#444444"))

	wellFrame = lipgloss.Place(80, 24, lipgloss.Center, lipgloss.Center,
		lipgloss.NewStyle().Border(lipgloss.ThickBorder()).BorderForeground(lipgloss.Color("#808080")).
			Render(strings.Repeat(strings.Repeat(" ", 20)+"\n", 19)))
)

// paintWell paints all of a well that holds a piece and its ghost. Successive
// moves take the piece from side to side.
func paintWell(c *Canvas, shape [4]point, move int) {
	column := max(move%12-6, 6-move%12)
	var well [20][10]rune
	for _, p := range shape {
		well[3+p.y][column+p.x], well[18+p.y][column+p.x] = '█', '░'
	}
	for y := range well {
		for x, r := range &well[y] {
			left, right, pen := r, r, piecePen
			if r == 0 {
				left, right, pen = ' ', '·', emptyPen
			}
			c.Set(30+2*x, 2+y, left, pen)
			c.Set(31+2*x, 2+y, right, pen)
		}
	}
}

// mover returns a function that makes one move and returns its output.
func mover(shape [4]point) func() []byte {
	c, move := NewCanvas(80, 24), 0
	var out []byte
	next := func() []byte {
		move++
		c.Frame(wellFrame)
		paintWell(c, shape, move)
		out = c.Flush(out[:0], colorprofile.ANSI256)
		return out
	}
	next()
	return next
}

func TestMovesAverageUnder90Bytes(t *testing.T) {
	const moves = 24
	total := 0
	for name, shape := range shapes {
		move, sum, most := mover(shape), 0, 0
		for range moves {
			n := len(move())
			sum, most = sum+n, max(most, n)
		}
		t.Logf("%s: mean %d bytes, most %d", name, sum/moves, most)
		total += sum
	}
	if mean := total / moves / len(shapes); mean >= 90 {
		t.Errorf("a move takes %d bytes", mean)
	}
}

func TestGoroutines(t *testing.T) {
	bubble(t, "the program, its commands and the reader", func(t *testing.T, r *rig) {
		before := runtime.NumGoroutine()
		r.start()
		r.send("x")
		if n := runtime.NumGoroutine() - before; n > 3 {
			t.Errorf("a terminal keeps %d goroutines", n)
		}
	})
}

func BenchmarkMove(b *testing.B) {
	move, bytes := mover(shapes["T"]), 0
	b.ReportAllocs()
	for b.Loop() {
		bytes += len(move())
	}
	b.ReportMetric(float64(bytes)/float64(b.N), "bytes/move")
}

func BenchmarkNewFrame(b *testing.B) {
	c, frames := NewCanvas(80, 24), [2]string{wellFrame, "x" + wellFrame}
	var out []byte
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		c.Frame(frames[i%2])
		out = c.Flush(out[:0], colorprofile.ANSI256)
	}
}

// wellModel moves a piece at each key.
type wellModel struct{ move int }

func (m *wellModel) Init() tea.Cmd                       { return nil }
func (m *wellModel) Update(tea.Msg) (tea.Model, tea.Cmd) { m.move++; return m, nil }
func (m *wellModel) View() tea.View                      { return tea.View{Content: wellFrame} }
func (m *wellModel) Paint(c *Canvas)                     { paintWell(c, shapes["T"], m.move) }
func (m *wellModel) NextTick() time.Time                 { return time.Time{} }
func (m *wellModel) Profile() colorprofile.Profile       { return colorprofile.ANSI256 }
func (m *wellModel) Close()                              {}

type signalWriter chan struct{}

func (w signalWriter) Write(p []byte) (int, error) { w <- struct{}{}; return len(p), nil }

// playWell runs a wellModel until stop, and returns a function that presses a
// key and waits for its output.
func playWell() (press, stop func()) {
	r, w := io.Pipe()
	written, left := make(signalWriter, 1), []byte("\x1b[D")
	conn := struct {
		io.Reader
		io.Writer
	}{r, written}
	var wg sync.WaitGroup
	wg.Go(func() { _ = New(conn, Config{}).Run(context.Background(), new(wellModel)) })
	<-written
	return func() { _, _ = w.Write(left); <-written }, func() { _ = w.Close(); wg.Wait() }
}

func BenchmarkKeyToWrite(b *testing.B) {
	press, stop := playWell()
	defer stop()
	b.ReportAllocs()
	for b.Loop() {
		press()
	}
}

func BenchmarkMemoryPerTerminal(b *testing.B) {
	const terminals = 200
	measure := func() (m runtime.MemStats) {
		runtime.GC()
		runtime.GC() // The second empties the pools.
		runtime.ReadMemStats(&m)
		return m
	}
	for b.Loop() {
		before, goroutines := measure(), runtime.NumGoroutine()
		var stops []func()
		for range terminals {
			press, stop := playWell()
			press()
			stops = append(stops, stop)
		}
		after := measure()
		b.ReportMetric((float64(after.HeapAlloc)-float64(before.HeapAlloc))/terminals/1024, "heap-KiB")
		b.ReportMetric((float64(after.StackInuse)-float64(before.StackInuse))/terminals/1024, "stack-KiB")
		b.ReportMetric(float64(runtime.NumGoroutine()-goroutines)/terminals, "goroutines")
		for _, stop := range stops {
			stop()
		}
	}
}
