package e2e

import (
	"crypto/ed25519"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

// sees checks that the settled screen shows every phrase.
func (p *player) sees(phrases ...string) {
	p.t.Helper()
	p.server.settle()
	for _, phrase := range phrases {
		if text := p.Text(); !strings.Contains(text, phrase) {
			p.t.Fatalf("the screen does not show %q:\n%s", phrase, text)
		}
	}
}

// seesNo checks that the settled screen shows none of the phrases.
func (p *player) seesNo(phrases ...string) {
	p.t.Helper()
	p.server.settle()
	for _, phrase := range phrases {
		if text := p.Text(); strings.Contains(text, phrase) {
			p.t.Fatalf("the screen shows %q:\n%s", phrase, text)
		}
	}
}

// reads checks that the screen has every word of a text, wherever its lines break.
func (p *player) reads(text string) {
	p.t.Helper()
	p.sees(strings.Fields(text)...)
}

// seesLine checks that the settled screen matches a pattern.
func (p *player) seesLine(pattern string) {
	p.t.Helper()
	if p.letPass(0); !regexp.MustCompile(pattern).MatchString(p.Text()) {
		p.t.Fatalf("no line matches %q:\n%s", pattern, p.Text())
	}
}

// stackShown reads the well off a screen, as replay --json writes a Modern board.
func stackShown(screen string) (rows []string) {
	tiles := strings.NewReplacer("██", "#", "▓▓", "#", " ·", ".", "░░", ".")
	for _, match := range regexp.MustCompile(`┃(.{20})┃`).FindAllStringSubmatch(screen, -1) {
		if row := tiles.Replace(match[1]); len(rows) > 0 || strings.Contains(row, "#") {
			rows = append(rows, row)
		}
	}
	return rows
}

var smallest = sshtest.Size(40, 20)

// windows are on either side of each step in a layout.
var windows = [][2]int{{40, 20}, {45, 30}, {50, 24}, {63, 23}, {64, 21}, {72, 20}, {77, 23}, {78, 20}, {80, 23}, {100, 22}, {120, 35}, {140, 46}}

// ellipsis passes over the dots of a mini in ASCII, where o is a block.
var ellipsis = regexp.MustCompile(`…|[\dA-Za-np-z|+]\.\.\.`)

// fitsEveryWindow checks, at each size, that the screen is whole and shows every
// word of the phrases, the first of which is its last hint.
func (p *player) fitsEveryWindow(sizes [][2]int, phrases ...string) {
	p.t.Helper()
	for _, size := range sizes {
		p.resize(size[0], size[1])
		text := p.Text()
		fault := func(what string) { p.t.Errorf("at %d×%d %s:\n%s", size[0], size[1], what, text) }
		count := func(glyph string) int { return strings.Count(text, glyph) }
		switch boxes := count("╭"); {
		case count("╮") != boxes || count("╰") != boxes || count("╯") != boxes || count("┗") != count("┛"):
			fault("a border is broken")
		case ellipsis.MatchString(text):
			fault("something is cut short")
		case !strings.HasSuffix(strings.TrimSpace(text), phrases[0]):
			fault("the hints do not end in " + phrases[0])
		}
		for word := range strings.FieldsSeq(strings.Join(phrases[1:], " ")) {
			if !showsWord(text, word) {
				fault(word + " is missing")
			}
		}
	}
}

// showsWord allows a long word to be broken over two rows.
func showsWord(text, word string) bool {
	for cut := len(word); cut == len(word) || cut >= 7; cut-- {
		if strings.Contains(text, word[:cut]) && strings.Contains(text, word[cut:]) {
			return true
		}
	}
	return false
}

// inEveryLook runs a test with half blocks, and with nothing but ASCII.
func inEveryLook(t *testing.T, test func(s *testServer, sizes [][2]int, look ...sshtest.Option)) {
	t.Run("blocks", func(t *testing.T) { withServer(t, func(_ *testing.T, s *testServer) { test(s, windows) }) })
	t.Run("ascii", func(t *testing.T) {
		withServer(t, func(_ *testing.T, s *testServer) { test(s, [][2]int{{40, 20}, {78, 23}}, sshtest.WideGlyphs()) })
	})
}

var update = flag.Bool("update", false, "rewrite the golden frames in testdata")

// looksLike compares the screen with a golden frame.
func (p *player) looksLike(name string) {
	p.t.Helper()
	p.server.settle()
	matchGolden(p.t, name, p.Text()+"\n")
}

func matchGolden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name+".txt")
	if *update {
		if strings.HasSuffix(t.Name(), "slow_link") { // The other run is writing the file.
			return
		}
		expect.NoError(t, os.WriteFile(path, []byte(got), 0o644))
	}
	want, err := os.ReadFile(path)
	expect.NoError(t, err)
	if got != string(want) {
		t.Errorf("the screen is\n%s\nbut %s has\n%s\nIf the change is meant, run: go test ./internal/test/e2e -run Golden -update", got, path, want)
	}
}

// fixedKey is the key of snappy-salmon, who is in the golden frames.
func fixedKey(t *testing.T) ssh.Signer {
	t.Helper()
	key, err := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))
	expect.NoError(t, err)
	return key
}

var margin = regexp.MustCompile(`(?m)^ *\S`)

// cropped cuts the empty margins from a screen, and says where the rest was.
func cropped(title, text string) string {
	left := len(text)
	for _, start := range margin.FindAllString(text, -1) {
		left = min(left, len(start)-len(strings.TrimLeft(start, " ")))
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line[min(left, len(line)):], " ")
	}
	text = strings.TrimRight(strings.Join(lines, "\n"), "\n")
	body := strings.TrimLeft(text, "\n")
	return fmt.Sprintf("== %s, from column %d and row %d\n%s\n", title, left, len(text)-len(body), body)
}
