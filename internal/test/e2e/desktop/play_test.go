//go:build desktop

package desktop

import (
	"slices"
	"strings"
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
)

// menu is a word that the menu has and no game does.
const menu = "UP NEXT"

// holdSpace holds Space until the terminal has sent it 20 times, as a byte or
// in the kitty protocol, and returns how many pieces that dropped.
func holdSpace(t *testing.T, term terminal) int {
	t.Helper()
	p := newPlayer(t)
	w := p.openGame(term, "script --quiet --flush --log-in typed --command '"+p.play()+"'")
	sent := func() string {
		_, keys, _ := strings.Cut(p.read("typed"), "\n") // The first line is a heading.
		return keys
	}
	p.press(keySpace)
	await(t, "Space to repeat", sent, func(keys string) bool {
		return strings.Count(keys, " ")+strings.Count(keys, "\x1b[32") >= 20
	})
	p.release(keySpace)
	p.tap(keyQ)
	w.see(menu)
	return p.piecesDropped()
}

func TestAHeldSpaceDropsOnePieceInKitty(t *testing.T) {
	expect.Equal(t, "pieces", holdSpace(t, kitty), 1)
}

// With tap keys a hold is known by its rhythm, which a busy machine can break.
// Were nothing to guard against repeats, every try would drop 20 pieces.
func TestAHeldSpaceDropsThreePiecesAtMostInXterm(t *testing.T) {
	var counts []int
	for range 5 {
		pieces := holdSpace(t, xterm)
		if 1 <= pieces && pieces <= 3 {
			return
		}
		counts = append(counts, pieces)
	}
	t.Errorf("the tries dropped %v pieces, want 1 to 3", counts)
}

func TestARussianLayoutTurnsQuitsAndLeaves(t *testing.T) {
	inEachTerminal(t, func(t *testing.T, term terminal) {
		p := newPlayer(t)
		// Russian is in use. As on a real desktop, there is a Latin layout to switch to.
		p.run("setxkbmap", "ru,us")
		w := p.openGame(term, p.play()+"; "+p.ssh+" -t resume")
		p.tap(keyZ)
		w.seeRows(
			"┃ · · · ·░░ · · · · ·┃",
			"┃ · · ·░░░░ · · · · ·┃",
			"┃ · · · ·░░ · · · · ·┃",
		)
		p.tap(keySpace)
		p.tap(keyQ)
		w.see(menu)
		p.tap(keyQ)

		w.see("┃ · · ·████") // The stack is back, in the resumed game.
		w.seeItsKeys()
		p.tapWithCtrl(keyC)
		w.see("status 0")
		p.tap(keyZ)
		w.see("$ я")
	})
}

// QWERTZ has y in the place of Z, and z in the place of Y.
func TestAGermanLayoutTurnsUndoesAndRedoes(t *testing.T) {
	inEachTerminal(t, func(t *testing.T, term terminal) {
		p := newPlayer(t)
		p.run("setxkbmap", "de")
		w := p.openGame(term, p.play())
		p.tap(keyZ)
		w.seeRows(
			"┃ · · · ·░░ · · · · ·┃",
			"┃ · · ·░░░░ · · · · ·┃",
			"┃ · · · ·░░ · · · · ·┃",
		)
		p.tap(keySpace)
		p.tap(keySpace)
		p.tapWithCtrl(keyY)
		p.tapWithCtrl(keyY)
		p.tapWithCtrl(keyZ)
		p.tap(keyQ)
		if pieces := p.piecesDropped(); pieces != 1 {
			t.Errorf("two drops, two undos and a redo left %d pieces", pieces)
		}
	})
}

func TestShiftHoldsAPieceInKitty(t *testing.T) {
	p := newPlayer(t)
	p.ask("settings key.hold shift")
	w := p.openGame(kitty, p.play())
	p.press(keyShift)
	w.seeRows(
		"╭ HOLD ────╮",
		"│    ▓▓    │",
		"│  ▓▓▓▓▓▓  │",
	)
	// Keys that overlap it mean what they do alone.
	p.tap(keyZ)
	p.tap(keySpace)
	p.release(keyShift)
	w.seeRows(append(slices.Repeat([]string{"┃ · · · ·██ · · · · ·┃"}, 4), "┗━━━━━━━━━━━━━━━━━━━━┛")...)
}

func TestTheWellIsWholeWhereBlocksAreNotOneCellWide(t *testing.T) {
	for name, term := range map[string]terminal{
		"wide":      xterm.with("-cjk_width"),
		"not UTF-8": xterm.with("+lc", "+u8"),
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlayer(t)
			w := p.openGame(term, p.play())
			w.seeRows(append(slices.Repeat([]string{"| . . . . . . . . . .|"}, 18),
				"| . . . .:: . . . . .|",
				"| . . .:::::: . . . .|",
				"+====================+",
			)...)
			if text := w.text(); strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
				t.Errorf("not all of this is ASCII:\n%s", text)
			}
		})
	}
}

func TestTheShellIsCleanAfterLeaving(t *testing.T) {
	for name, leave := range map[string]func(*window){
		"from the menu": func(w *window) {
			w.tap(keyQ)
			w.see(menu)
			w.tap(keyQ)
		},
		"from a game": func(w *window) { w.tapWithCtrl(keyC) },
	} {
		t.Run(name, func(t *testing.T) {
			inEachTerminal(t, func(t *testing.T, term terminal) {
				p := newPlayer(t)
				p.ask("name ada")
				w := p.openGame(term, p.play())
				leave(w)
				w.see("status 0\n$")
				p.run("xdotool", "type", "echo clean\n")
				w.see("\nclean\n$")
				expect.Equal(t, "the window", w.text(), "before\nThanks for playing, ada.\nstatus 0\n$ echo clean\nclean\n$")
			})
		})
	}
}
