package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

// What a terminal sends under the kitty protocol, where a plain arrow is a press.
const (
	leftRepeat, leftRelease   = "\x1b[1;1:2D", "\x1b[1;1:3D"
	rightRelease, downRelease = "\x1b[1;1:3C", "\x1b[1;1:3B"
	upRelease                 = "\x1b[1;1:3A"
	focusLost                 = "\x1b[O"
)

// pieceColumn is the leftmost column of the falling piece.
func (p *player) pieceColumn() int {
	p.t.Helper()
	column := game.Width
	for x := range p.current().Block.Cells() {
		column = min(column, x)
	}
	return column
}

// reaches checks the falling piece's column after some time.
func (p *player) reaches(column int, after time.Duration) {
	p.t.Helper()
	p.letPass(after)
	if got := p.pieceColumn(); got != column {
		p.t.Fatalf("at %v the piece is in column %d, want %d", p.current().Time, got, column)
	}
}

// playsAs checks that keys do to a new game just what the actions do.
func (p *player) playsAs(setup game.Setup, keys string, actions ...game.Action) {
	p.t.Helper()
	p.press("r")
	p.press(keys)
	stage := game.New(setup)
	for _, action := range actions {
		stage.Do(0, action)
	}
	if got, want := p.current(), stage.Snapshot(); got.Block != want.Block || got.Field != want.Field || got.Held != want.Held {
		p.t.Errorf("%q gave %+v after %d pieces, want %+v after %d", keys, got.Block, got.Pieces, want.Block, want.Pieces)
	}
}

// turningSetup returns a game whose first piece shows every move and turn, and its command.
func turningSetup(mode game.Mode) (setup game.Setup, command string) {
	for setup = (game.Setup{Mode: mode, Chosen: true}); ; setup.Seed++ {
		stage := game.New(setup)
		first := stage.Snapshot().Block
		stage.Do(0, game.TurnClockwise)
		if first.X == 3 && first.Kind != game.I && stage.Snapshot().Block != first {
			return setup, fmt.Sprintf("play %s --seed %d", mode, setup.Seed)
		}
	}
}

func TestTheDefaultKeys(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		setup, command := turningSetup(game.Marathon)
		p := s.play(sshtest.NewKey(t), command)
		p.sees("tap keys")
		for action, key := range keyFor {
			p.playsAs(setup, key, action)
		}
		for key, action := range map[string]game.Action{
			"x": game.TurnClockwise,
			// The arrows in application mode.
			"\x1bOD": game.Left, "\x1bOC": game.Right, "\x1bOA": game.TurnClockwise, "\x1bOB": game.SoftDrop,
			// The arrows with Shift.
			"\x1b[1;2D": game.WallLeft, "\x1b[1;2C": game.WallRight, "\x1b[1;2B": game.Floor,
			// Caps Lock.
			"X": game.TurnClockwise, "Z": game.TurnAnticlockwise, "A": game.TurnHalf, "C": game.Hold, "\x1b[1;65D": game.Left,
		} {
			p.playsAs(setup, key, action)
		}
		p.playsAs(setup, " "+left, game.HardDrop, game.Left)
		p.playsAs(setup, left+" c"+up+"\x1bOC ", game.Left, game.HardDrop, game.Hold, game.TurnClockwise, game.Right, game.HardDrop)
	})
}

func TestClassicHasItsOwnKeysUnlessThePlayerBindsThem(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		setup, command := turningSetup(game.Classic)
		p := s.play(sshtest.NewKey(t), command)
		for key, action := range map[string]game.Action{
			"a": game.Left, "d": game.Right, "w": game.TurnClockwise, "s": game.HardDrop,
			"A": game.Left, left: game.Left, up: game.TurnClockwise, down: game.SoftDrop, " ": game.HardDrop,
		} {
			p.playsAs(setup, key, action)
		}
		p.playsAs(setup, "c")

		s.run(p.key, "settings key.soft-drop s")
		s.run(p.key, "settings key.hold d")
		p.hangUp()
		p = s.play(p.key, command)
		p.playsAs(setup, "s", game.SoftDrop)
		p.playsAs(setup, "d", game.Right) // Classic has no hold
	})
}

func TestASequenceMayBeSplitBetweenPackets(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play marathon")
		start := p.pieceColumn()
		for _, part := range []string{"\x1b", "[", "D", "\x1bO", "D\x1b[", "C"} {
			p.press(part)
			p.letPass(10 * time.Millisecond)
		}
		p.reaches(start-1, time.Second)
		p.seesNo("PAUSED")
		p.press("\x1b")
		p.WaitForWithin("PAUSED", time.Second)
	})
}

func TestATapDoesNotRepeat(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play marathon")
		start := p.pieceColumn()
		p.press(left)
		p.reaches(start-1, time.Second)
		if flags := p.KittyFlags(); flags != 0 {
			t.Errorf("a terminal that never answered was given flags %d", flags)
		}
	})
}

// holding runs a test on a terminal that reports releases. The piece is in column 3.
func holding(t *testing.T, test func(*player), settings ...string) {
	t.Helper()
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		for _, setting := range settings {
			s.run(key, "settings "+setting)
		}
		_, command := turningSetup(game.Marathon)
		p := s.play(key, command, sshtest.Kitty())
		p.seesNo("tap keys")
		p.letPass(1800 * time.Millisecond) // the countdown
		test(p)
	})
}

func TestAHeldKeyRepeatsAfterDASAtARR(t *testing.T) {
	const ms = time.Millisecond
	t.Run("by default", func(t *testing.T) {
		holding(t, func(p *player) {
			p.press(right)
			p.reaches(4, 166*ms)
			p.reaches(5, ms)
			p.reaches(5, 32*ms)
			p.reaches(6, ms)
			p.press(rightRelease)
			p.reaches(6, time.Second)
		})
	})
	t.Run("as set, whatever the desktop repeats", func(t *testing.T) {
		holding(t, func(p *player) {
			p.press(left + strings.Repeat(leftRepeat, 5))
			p.reaches(2, 99*ms)
			p.reaches(1, ms)
			p.reaches(1, 49*ms)
			p.reaches(0, ms)
		}, "das 100", "arr 50")
	})
	t.Run("straight to the wall", func(t *testing.T) {
		holding(t, func(p *player) {
			p.press(left)
			p.reaches(0, 167*ms)
		}, "arr 0")
	})
	t.Run("a letter", func(t *testing.T) {
		holding(t, func(p *player) {
			p.press("\x1b[100u")
			p.reaches(5, 167*ms)
			p.press("\x1b[100;65:3u") // with Caps Lock on by now
			p.reaches(5, time.Second)
		}, "preset wasd")
	})
}

func TestAHeldKeyOutlastsATurnAndADrop(t *testing.T) {
	holding(t, func(p *player) {
		p.press(left)
		p.letPass(50 * time.Millisecond)
		p.press(up + upRelease)
		p.reaches(0, 300*time.Millisecond)
		if p.current().Block.Turn == 0 {
			p.t.Error("the piece did not turn")
		}
		p.press(" ")
		p.reaches(0, 150*time.Millisecond)
	})
}

func TestTheNewerDirectionWinsUntilItIsReleased(t *testing.T) {
	holding(t, func(p *player) {
		p.press(left + right)
		p.reaches(7, time.Second)
		p.press(rightRelease)
		p.reaches(0, time.Second)
	})
}

func TestAHeldSoftDropMultipliesGravity(t *testing.T) {
	holding(t, func(p *player) {
		top := p.current().Block.Y
		p.press(down)
		p.letPass(550 * time.Millisecond)
		p.press(downRelease)
		p.letPass(300 * time.Millisecond)
		if fell := top - p.current().Block.Y; fell != 6 {
			p.t.Errorf("the piece fell %d rows, want one at once and one each 100 ms", fell)
		}
	}, "sdf 10")
}

func TestAKeyIsLetGoWhenItsReleaseCouldBeMissed(t *testing.T) {
	for name, keys := range map[string]string{"pause": "pp", "blur": focusLost, "help": "?qp", "release": leftRelease} {
		t.Run(name, func(t *testing.T) {
			holding(t, func(p *player) {
				p.press(left + keys)
				p.reaches(2, time.Second)
				p.seesNo("PAUSED")
			})
		})
	}
}

func TestKeyboardFlagsAreSetOnlyInPlay(t *testing.T) {
	holding(t, func(p *player) {
		expect.Equal(p.t, "the flags", p.KittyFlags(), 31)
		for _, step := range []struct {
			keys  string
			flags int
		}{{"p", 0}, {"p", 31}, {"?", 0}, {"qq", 0}} {
			p.press(step.keys)
			expect.Equal(p.t, "the flags", p.KittyFlags(), step.flags)
		}
		p.pick("Sprint")
		p.Type("\x1b[99;5u") // Ctrl+C
		p.Wait()
		expect.NoError(p.t, p.Restored())
	})
}

func TestAnArrowThatAnEarlierReleaseStoredAsItsSymbolMoves(t *testing.T) {
	settings := catalog.LoadSettings(map[string]string{"key.left": "← a", "key.half-turn": "s"})
	expect.Equal(t, "the keys", settings.Bindings.Names(controls.Left), "left a")
}

func TestAPasteDoesNotPlay(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		setup, command := turningSetup(game.Marathon)
		s.play(sshtest.NewKey(t), command).playsAs(setup, pasted("quick crazy fox")+left, game.Left)
	})
}
