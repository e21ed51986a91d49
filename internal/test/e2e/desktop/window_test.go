//go:build desktop

package desktop

import (
	"encoding/json"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
)

// A terminal is a program that opens a window of 80×24.
type terminal struct {
	name    string
	options []string // up to the command that it runs
	held    bool     // it reports key releases
	read    func(*player) string
}

var (
	// kitty puts its socket in TMPDIR.
	kitty = terminal{
		name: "kitty",
		options: []string{
			"--config", "NONE", "--listen-on", "unix:socket", "-o", "allow_remote_control=socket-only",
			"-o", "remember_window_size=no", "-o", "initial_window_width=80c", "-o", "initial_window_height=24c",
			"-o", "font_size=7", "-o", "update_check_interval=0",
		},
		held: true,
		read: readKitty,
	}
	xterm = terminal{
		name: "xterm",
		options: []string{
			"-geometry", "80x24", "-xrm", "*printerCommand: cat >printing && echo >>printing && mv printing printed",
			"-xrm", "*printAttributes: 0", "-xrm", "*printerAutoClose: true",
			"-xrm", `*VT100.translations: #override <Btn2Down>: print()\n<Btn2Up>: ignore()`, "-e",
		},
		read: readXterm,
	}
)

func (term terminal) with(options ...string) terminal {
	term.options = slices.Concat(options, term.options)
	return term
}

func inEachTerminal(t *testing.T, test func(*testing.T, terminal)) {
	for _, term := range []terminal{kitty, xterm} {
		t.Run(term.name, func(t *testing.T) { test(t, term) })
	}
}

// readKitty speaks the protocol of "kitty @ get-text", which is slow to start.
func readKitty(p *player) string {
	p.t.Helper()
	const opening, closing = "\x1bP@kitty-cmd", "\x1b\\"
	conn, err := net.Dial("unix", filepath.Join(p.dir, "socket"))
	expect.NoError(p.t, err)
	defer func() { _ = conn.Close() }()
	expect.NoError(p.t, conn.SetDeadline(time.Now().Add(patience)))
	_, err = io.WriteString(conn, opening+`{"cmd":"get-text","version":[0,26,0],"payload":{"extent":"screen"}}`+closing)
	expect.NoError(p.t, err)
	_, err = io.ReadFull(conn, make([]byte, len(opening)))
	expect.NoError(p.t, err)
	var reply struct{ Data, Error string }
	expect.NoError(p.t, json.NewDecoder(conn).Decode(&reply))
	return reply.Data + reply.Error
}

// readXterm has the screen printed by a click, since any key would end the
// repeating of one that is held.
func readXterm(p *player) string {
	p.t.Helper()
	p.run("xdotool", "mousedown", "2", "mouseup", "2")
	text := awaitMatch(p.t, func() string { return p.read("printed") }, `(?s)(.+)`)
	expect.NoError(p.t, os.Remove(filepath.Join(p.dir, "printed")))
	// The second cell of a wide character is printed as U+FFFF.
	return strings.ReplaceAll(text, "\uffff", "")
}

// A window is an open terminal, which has the keyboard's focus.
type window struct {
	*player
	terminal terminal
}

// open runs a command line in a new window, and then a shell.
func (p *player) open(term terminal, line string) *window {
	p.t.Helper()
	script := `echo before; echo $WINDOWID >window; ` + line + `; echo "status $?"; PS1='$ ' exec sh`
	p.start(slices.Concat([]string{term.name}, term.options, []string{"sh", "-c", script})...)
	id := awaitMatch(p.t, func() string { return p.read("window") }, `(\d+)\n`)
	// With no window manager, nothing else gives a window the focus.
	p.run("xdotool", "windowmap", "--sync", id, "windowfocus", "--sync", id, "mousemove", "--window", id, "20", "20")
	return &window{p, term}
}

// openGame is open for a line that starts a game. It waits until the game is running.
func (p *player) openGame(term terminal, line string) *window {
	p.t.Helper()
	w := p.open(term, line)
	w.seeItsKeys()
	running := regexp.MustCompile(`\d:(0[1-9]|[1-5]\d)`)
	await(p.t, "the clock to run", w.text, running.MatchString)
	return w
}

// text returns what the window shows, with no space at the end of any line.
func (w *window) text() string {
	w.t.Helper()
	var text strings.Builder
	for line := range strings.Lines(w.terminal.read(w.player)) {
		text.WriteString(strings.TrimRight(line, " \r\n") + "\n")
	}
	return strings.TrimSpace(text.String())
}

// see waits for the window to show some words.
func (w *window) see(words string) {
	w.t.Helper()
	await(w.t, words, w.text, func(text string) bool { return strings.Contains(text, words) })
}

// seeItsKeys waits for a game that knows whether the terminal has held keys.
func (w *window) seeItsKeys() {
	w.t.Helper()
	await(w.t, "the kind of keys", w.text, func(text string) bool {
		return strings.Contains(text, "LINES") && strings.Contains(text, "tap keys") != w.terminal.held
	})
}

// seeRows waits for the window to show parts of rows, one straight under another.
func (w *window) seeRows(parts ...string) {
	w.t.Helper()
	await(w.t, "\n"+strings.Join(parts, "\n")+"\n", w.text, func(text string) bool {
		rows := strings.Split(text, "\n")
		for top, row := range rows[:max(len(rows)-len(parts)+1, 0)] {
			before, _, found := strings.Cut(row, parts[0])
			column := len([]rune(before))
			if found && slices.EqualFunc(rows[top:top+len(parts)], parts, func(row, part string) bool {
				cells := []rune(row)
				return len(cells) > column && strings.HasPrefix(string(cells[column:]), part)
			}) {
				return true
			}
		}
		return false
	})
}
