package terminal

import (
	"errors"
	"io"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestStart(t *testing.T) {
	bubble(t, "the size comes first, and is clamped", func(_ *testing.T, r *rig) {
		r.terminal.Wake()
		r.terminal.Resize(1<<30, 0)
		r.run()
		r.expect("400x24 tick")
	})
	bubble(t, "questions come before the clearing", func(t *testing.T, r *rig) {
		r.run()
		out := r.output()
		if len(out) != 1 || !regexp.MustCompile(`\[\?u.*\]11;\?.*\[2J`).MatchString(out[0]) {
			t.Errorf("wrote %q", out)
		}
		r.send("\x1b]11;rgb:ff/ff/ff\a\x1b[O")
		r.expect("80x24 #ffffff blur")
	})
}

func TestGlyphs(t *testing.T) {
	for column, want := range map[string]string{"8": "narrow", "9": "wide", "11": "wide", "13": "not-UTF-8", "1": "not-UTF-8"} {
		bubble(t, "column "+column, func(t *testing.T, r *rig) {
			r.start()
			r.send("\x1b[2;" + column + "R\x1b[2;9R")
			r.expect(want)
			if out := strings.Join(r.output(), ""); strings.Contains(out, clearScreen) == (want == "narrow") {
				t.Errorf("wrote %q", out)
			}
		})
	}
	bubble(t, "a tiny window is asked once it has grown", func(t *testing.T, r *rig) {
		r.terminal.Resize(5, 1)
		r.run()
		for _, want := range []bool{false, true, false} {
			if out := strings.Join(r.output(), ""); strings.Contains(out, askGlyphs+clearScreen) != want {
				t.Errorf("wrote %q", out)
			}
			r.terminal.Resize(80, 24)
			time.Sleep(time.Second)
		}
	})
}

func TestOutput(t *testing.T) {
	bubble(t, "one read is one write", func(t *testing.T, r *rig) {
		r.start()
		r.send("abc")
		r.expect("a b c")
		if out := r.output(); !slices.Equal(out, []string{"c"}) || len(r.answers) != 1 {
			t.Errorf("wrote %q and timed %d answers", out, len(r.answers))
		}
	})
	bubble(t, "a still screen writes nothing", func(t *testing.T, r *rig) {
		r.start()
		time.Sleep(time.Hour)
		r.expect("")
		r.send("\x1b[A")
		r.terminal.Wake()
		r.expect("up tick")
		if out := r.output(); len(out) > 0 {
			t.Errorf("wrote %q", out)
		}
	})
	bubble(t, "a new profile repaints", func(t *testing.T, r *rig) {
		r.view.Content = coloured("1").Render("red")
		r.start()
		r.with(func() { r.profile = colorprofile.ASCII })
		r.terminal.Wake()
		if out := r.output(); !slices.Equal(out, []string{clearScreen + "red"}) {
			t.Errorf("wrote %q", out)
		}
	})
	bubble(t, "a resize storm", func(t *testing.T, r *rig) {
		r.start()
		for i := range 1000 {
			r.terminal.Resize(1+i%100, 30)
			time.Sleep(time.Millisecond)
		}
		time.Sleep(time.Second)
		if n := len(r.output()); n < 2 || n > 22 || r.messages[len(r.messages)-1] != "100x30" {
			t.Errorf("%d repaints in a second, for %q", n, r.messages)
		}
	})
	bubble(t, "a stalled write", func(t *testing.T, r *rig) {
		r.start()
		stall := make(chan struct{})
		r.with(func() { r.stall = stall })
		r.send("a")
		r.send("b")
		before := runtime.NumGoroutine()
		for range 1000 {
			r.terminal.Wake()
			r.terminal.Resize(90, 30)
			time.Sleep(time.Second)
		}
		if more := runtime.NumGoroutine() - before; more > 5 {
			t.Errorf("%d goroutines piled up", more)
		}
		close(stall)
		r.expect("a b 90x30 tick")
		if r.answers[0] != 1000*time.Second {
			t.Errorf("the first key was answered in %v", r.answers[0])
		}
	})
}

func TestTime(t *testing.T) {
	bubble(t, "the tick follows NextTick", func(_ *testing.T, r *rig) {
		r.tick = time.Now().Add(time.Second)
		r.start()
		r.with(func() { r.tick = time.Now().Add(time.Minute) })
		r.send("a")
		time.Sleep(time.Minute - 1)
		r.expect("a")
		time.Sleep(time.Nanosecond)
		r.expect("tick")
		r.with(func() { r.tick = time.Now() }) // The same moment, asked for again.
		r.send("b")
		time.Sleep(time.Hour)
		r.expect("b tick")
	})
	bubble(t, "a lone Esc", func(_ *testing.T, r *rig) {
		r.start()
		r.send("\x1b")
		time.Sleep(escapeWait - 1)
		r.expect("")
		time.Sleep(time.Nanosecond)
		r.expect("esc")
	})
	bubble(t, "a slow sequence", func(_ *testing.T, r *rig) {
		r.start()
		r.send("\x1b[")
		time.Sleep(sequenceWait - 1)
		r.send("D")
		time.Sleep(time.Hour)
		r.expect("left")
	})
	bubble(t, "nothing swallows keys permanently", func(_ *testing.T, r *rig) {
		r.start()
		for _, unfinished := range []string{"\x1b]11;", "\x1b[1;", "\x1b[200~text"} {
			r.send(unfinished)
			time.Sleep(pasteWait)
			synctest.Wait()
			r.send("a")
			r.expect("a")
		}
	})
}

func TestACommandWaitsForAWorker(t *testing.T) {
	bubble(t, "while keys are still answered", func(_ *testing.T, r *rig) {
		worker := r.gateWorkers()
		r.start()
		r.with(func() { r.command = func() tea.Msg { return TickMsg{} } })
		r.send("ab")
		r.expect("a b")
		close(worker)
		r.expect("tick")
	})
}

func TestEachPooledTickWaitsForAWorker(t *testing.T) {
	bubble(t, "after a first tick that is not pooled", func(t *testing.T, r *rig) {
		worker := r.gateWorkers()
		r.start()
		r.with(func() { r.steps = 3 })
		r.terminal.Wake()
		for left := 3; left > 0; left-- {
			time.Sleep(time.Second)
			r.with(func() {
				if r.steps != left {
					t.Errorf("%d steps are left, want %d", r.steps, left)
				}
			})
			worker <- struct{}{}
		}
		r.expect("tick tick tick tick")
	})
}

func TestThrottleIsToldOfKeysAndNotOfBytes(t *testing.T) {
	bubble(t, "keys, a paste and a resize", func(t *testing.T, r *rig) {
		counts := make(chan int, 10)
		r.terminal.throttle = func(keys int) { counts <- keys }
		r.start()
		r.send("ab\x1b[D\x1b[97;1:3u")
		r.send("\x1b[200~a long paste\x1b[201~")
		r.terminal.Wake()
		r.terminal.Resize(100, 30)
		time.Sleep(time.Second)
		if got, want := []int{<-counts, <-counts, <-counts}, []int{4, 1, keysPerResize}; !slices.Equal(got, want) || len(counts) > 0 {
			t.Errorf("got %v and %d more, want %v", got, len(counts), want)
		}
	})
}

func TestInput(t *testing.T) {
	bubble(t, "many keys keep their order", func(_ *testing.T, r *rig) {
		r.start()
		r.send(strings.Repeat(" \x1b[D世", 500))
		r.expect(strings.TrimSpace(strings.Repeat("space left 世 ", 500)))
	})
	bubble(t, "nothing follows the quit key", func(t *testing.T, r *rig) {
		r.start()
		r.send("aq" + strings.Repeat("x", 200))
		if err := <-r.result; err != nil {
			t.Error(err)
		}
		r.expect("a q")
	})
	bubble(t, "an endless paste", func(_ *testing.T, r *rig) {
		r.start()
		r.send("\x1b[200~" + strings.Repeat("q", 1<<18) + "\x03")
		r.expect("ctrl+c")
	})
	bubble(t, "a bunch is announced", func(_ *testing.T, r *rig) {
		r.start()
		r.send("   a")
		r.send("\x1b[A\x1b[A")
		r.send("\x1b[A\x1b[B")
		r.send("\x1b[?62ca  ")
		r.expect("bunch:3 space space space a bunch:2 up up up down a bunch:2 space space")
	})
	bubble(t, "commands report back", func(_ *testing.T, r *rig) {
		r.start()
		say := func(s string) tea.Cmd { return func() tea.Msg { return s } }
		r.with(func() { r.command = tea.Sequence(say("one"), tea.Batch(say("two"), say("two"))) })
		r.send("a")
		r.expect("a one two two")
	})
}

func TestKittyKeyboard(t *testing.T) {
	ask := func(r *rig, releases bool, want string) {
		r.t.Helper()
		r.with(func() { r.view.KeyboardEnhancements.ReportEventTypes = releases })
		r.terminal.Wake()
		r.expect("tick")
		if got := strings.Join(r.output(), ""); got != want {
			r.t.Errorf("wrote %q, want %q", got, want)
		}
	}
	bubble(t, "no answer, no flags", func(_ *testing.T, r *rig) {
		r.start()
		ask(r, true, "")
	})
	bubble(t, "flags follow the view, and are live once the terminal has them", func(_ *testing.T, r *rig) {
		r.start()
		r.send("\x1b[?0u")
		r.expect("releases:true,live:false")
		ask(r, true, "\x1b[>31u\x1b[?u")
		r.send("\x1b[D\x1b[?31u\x1b[C")
		r.expect("left releases:true,live:true right")
		ask(r, true, "")
		ask(r, false, "\x1b[<99u\x1b[?u")
		ask(r, true, "\x1b[>31u\x1b[?u")
		r.send("\x1b[?0u\x1b[D\x1b[?31u")
		r.expect("releases:true,live:false left releases:true,live:true")
	})
	bubble(t, "a terminal that answers but ignores the push", func(_ *testing.T, r *rig) {
		r.view.KeyboardEnhancements.ReportEventTypes = true
		r.start()
		r.send("\x1b[?0u")
		r.send("\x1b[?0u\x1b[D")
		r.expect("releases:true,live:false releases:false,live:false left")
	})
	bubble(t, "a press with no release before it is a repeat", func(_ *testing.T, r *rig) {
		const press, release = "\x1b[32u", "\x1b[32;1:3u"
		r.view.KeyboardEnhancements.ReportEventTypes = true
		r.start()
		r.send("\x1b[?0u")
		r.send("\x1b[?31u")
		r.expect("releases:true,live:false releases:true,live:true")
		r.send(press + "\x1b[D" + press + release + press + "\x1b[O" + press)
		r.expect("space left space(repeat) space(release) space blur space")
	})
	bubble(t, "a redraw sets the modes and the flags again", func(t *testing.T, r *rig) {
		r.view.KeyboardEnhancements.ReportEventTypes = true
		r.start()
		r.send("\x1b[?0u")
		r.send("\x1b[?31u")
		r.expect("releases:true,live:false releases:true,live:true")
		r.output()
		r.terminal.Redraw()
		r.expect("80x24")
		expect.Contains(t, strings.Join(r.output(), ""), enterModes, pushFlags, clearScreen)
		r.send("\x1b[?0u")
		r.send("\x1b[?31u")
		r.expect("releases:true,live:false releases:true,live:true")
	})
	bubble(t, "a terminal with no releases", func(_ *testing.T, r *rig) {
		r.view.KeyboardEnhancements.ReportEventTypes = true
		r.start()
		r.send("\x1b[?0u")
		r.send("\x1b[?1u")
		r.expect("releases:true,live:false releases:false,live:false")
	})
}

// checkRestored checks that every mode and flag that the output sets, it also puts back.
func checkRestored(t *testing.T, out string) {
	t.Helper()
	history := map[string]string{}
	for _, m := range regexp.MustCompile(`\x1b\[\?(\d+)([hl])`).FindAllStringSubmatch(out, -1) {
		history[m[1]] += m[2]
	}
	for mode, want := range map[string]string{"1049": "hl", "25": "lh", "7": "lh", "1004": "hl", "2004": "hl"} {
		if history[mode] != want {
			t.Errorf("mode %s went %q, want %q", mode, history[mode], want)
		}
	}
	if !regexp.MustCompile(`1049h.\[<99u.*\[>31u.*\[<99u.*\[m.*\[\?1049l.*\[c$`).MatchString(out) {
		t.Errorf("flags and pen are not restored, in order, in %q", out)
	}
}

func TestEveryWayOutRestores(t *testing.T) {
	boom := func() tea.Msg { panic("boom") }
	idle := func() tea.Msg { return nil }
	panicIn := func(method, key string) func(*rig) {
		return func(r *rig) { r.with(func() { r.panicIn = method }); r.send(key) }
	}
	command := func(cmd tea.Cmd) func(*rig) {
		return func(r *rig) { r.with(func() { r.command = cmd }); r.send("a") }
	}
	for name, leave := range map[string]func(*rig){
		"quit":                func(r *rig) { r.send("q") },
		"quit in a batch":     command(tea.Batch(idle, tea.Quit)),
		"end of input":        func(r *rig) { _ = r.keys.Close() },
		"end of context":      func(r *rig) { r.cancel() },
		"panic in Update":     panicIn("Update", "a"),
		"panic in View":       panicIn("View", "a"),
		"panic in Paint":      panicIn("Paint", "a"),
		"panic in NextTick":   panicIn("NextTick", "a"),
		"panic in Close":      panicIn("Close", "q"),
		"panic in a command":  command(boom),
		"panic in a batch":    command(tea.Batch(idle, tea.Batch(idle, boom))),
		"panic in a sequence": command(tea.Sequence(idle, boom)),
	} {
		bubble(t, name, func(t *testing.T, r *rig) {
			r.view.KeyboardEnhancements.ReportEventTypes = true
			r.run()
			r.send("\x1b[?0u")
			leave(r)
			err := <-r.result
			if p, ok := errors.AsType[*PanicError](err); strings.HasPrefix(name, "panic") {
				if !ok || p.Value != "boom" || !strings.Contains(p.Error(), "_test.go") {
					t.Errorf("Run returned %v, want the panic and its stack", err)
				}
			} else if err != nil {
				t.Error(err)
			}
			r.terminal.Wake()
			r.terminal.Resize(1, 1)
			out := r.output()
			checkRestored(t, strings.Join(out, ""))
			if r.closes != 1 || r.writesAtClose != len(out)-1 {
				t.Errorf("closed %d times, after %d of %d writes", r.closes, r.writesAtClose, len(out))
			}
		})
	}
}

func TestLeaving(t *testing.T) {
	for answer, want := range map[string]time.Duration{"\x1b[?62c": 0, "": leaveWait} {
		bubble(t, "waits "+want.String(), func(t *testing.T, r *rig) {
			r.start()
			left := time.Now()
			r.send("q")
			r.send("\x1b[113;1:3u")
			r.send(answer)
			if err := <-r.result; err != nil || time.Since(left) != want {
				t.Errorf("Run returned %v after %v", err, time.Since(left))
			}
		})
	}
	bubble(t, "a write error", func(t *testing.T, r *rig) {
		r.start()
		r.with(func() { r.writeErr = io.ErrClosedPipe })
		r.send("a")
		if err := <-r.result; !errors.Is(err, io.ErrClosedPipe) || r.closes != 1 {
			t.Errorf("Run returned %v and closed the model %d times", err, r.closes)
		}
	})
	bubble(t, "a panic before the first screen", func(t *testing.T, r *rig) {
		r.panicIn = "Init"
		r.run()
		if _, ok := errors.AsType[*PanicError](<-r.result); !ok || r.closes != 1 || len(r.output()) > 0 {
			t.Errorf("panic reported: %v; closed %d times", ok, r.closes)
		}
	})
}
