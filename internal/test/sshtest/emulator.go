package sshtest

import (
	"errors"
	"fmt"
	"io"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

// The emulator's window stays within these, whatever size the server is told.
const maxWidth, maxHeight = 500, 200

// An emulator is a vt.Emulator that also remembers what a program must undo
// before it leaves. It is not safe for concurrent use, apart from Read.
type emulator struct {
	*vt.Emulator
	modes map[ansi.Mode]bool
	pen   uv.Style
	// kitty holds a stack of keyboard flags for each screen, as kitty does.
	// The first entry is the value before any push.
	kitty struct{ main, alt []int }
}

func newEmulator(width, height int, answerKitty bool) *emulator {
	e := &emulator{
		Emulator: vt.NewEmulator(fit(width, height)),
		modes:    map[ansi.Mode]bool{ansi.ModeAutoWrap: true, ansi.ModeTextCursorEnable: true},
	}
	e.kitty.main, e.kitty.alt = []int{0}, []int{0}
	e.SetScrollbackSize(1)
	e.SetCallbacks(vt.Callbacks{
		EnableMode:  func(mode ansi.Mode) { e.modes[mode] = true },
		DisableMode: func(mode ansi.Mode) { e.modes[mode] = false },
	})
	e.RegisterCsiHandler('m', func(params ansi.Params) bool {
		uv.ReadStyle(params, &e.pen)
		return false // the emulator's own handler must run too
	})
	e.onKitty('>', 0, func(stack []int, flags int) []int { return append(stack, flags) })
	e.onKitty('=', 0, func(stack []int, flags int) []int { return append(stack[:len(stack)-1], flags) })
	e.onKitty('<', 1, func(stack []int, n int) []int {
		if n >= len(stack) {
			return []int{0}
		}
		return stack[:len(stack)-n]
	})
	if answerKitty {
		e.onKitty('?', 0, func(stack []int, _ int) []int {
			_, _ = fmt.Fprintf(e.InputPipe(), "\x1b[?%du", stack[len(stack)-1])
			return stack
		})
	}
	return e
}

// fit returns the window that stands for a size: 80×24 for one that is unknown.
func fit(width, height int) (int, int) {
	if width <= 0 || height <= 0 {
		return 80, 24
	}
	return min(width, maxWidth), min(height, maxHeight)
}

func (e *emulator) kittyStack() *[]int {
	if e.IsAltScreen() {
		return &e.kitty.alt
	}
	return &e.kitty.main
}

// onKitty handles "CSI prefix param u".
func (e *emulator) onKitty(prefix byte, fallback int, update func(stack []int, param int) []int) {
	e.RegisterCsiHandler(ansi.Command(prefix, 0, 'u'), func(params ansi.Params) bool {
		param, _, _ := params.Param(0, fallback)
		stack := e.kittyStack()
		*stack = update(*stack, param)
		return true
	})
}

// stop ends Read. The emulator's own Close would race with it.
func (e *emulator) stop() { _ = e.InputPipe().(io.Closer).Close() }

func (e *emulator) restored() error {
	var faults []error
	check := func(wrong bool, fault string) {
		if wrong {
			faults = append(faults, errors.New(fault))
		}
	}
	pushed := func(stack []int) bool { return len(stack) > 1 || stack[0] != 0 }
	check(e.IsAltScreen(), "the alternate screen is on")
	check(!e.modes[ansi.ModeTextCursorEnable], "the cursor is hidden")
	check(pushed(e.kitty.main) || pushed(e.kitty.alt), "kitty keyboard flags are set")
	check(e.modes[ansi.ModeFocusEvent], "focus reports are on")
	check(e.modes[ansi.ModeBracketedPaste], "bracketed paste is on")
	check(e.modes[ansi.ModeSynchronizedOutput], "synchronised output is on")
	check(!e.modes[ansi.ModeAutoWrap], "autowrap is off")
	check(!e.pen.IsZero(), "a text style is set")
	return errors.Join(faults...)
}
