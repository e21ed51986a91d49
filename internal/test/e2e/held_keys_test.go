package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

const (
	shiftDown, shiftUp = "\x1b[57441;2u", "\x1b[57441;1:3u"
	ctrlDown           = "\x1b[57442;5u"
)

// holdDown keeps a key down for 1.2 s, and sends what the flags in force call for.
func (p *player) holdDown(key rune) {
	first, repeat, release := string(key), string(key), ""
	if p.KittyFlags()&8 != 0 {
		first, repeat, release = fmt.Sprintf("\x1b[%du", key), fmt.Sprintf("\x1b[%d;1:2u", key), fmt.Sprintf("\x1b[%d;1:3u", key)
	}
	p.press(first)
	p.letPass(300 * time.Millisecond)
	for range 30 {
		p.press(repeat)
		p.letPass(30 * time.Millisecond)
	}
	p.press(release)
}

func TestAHeldDropTurnOrHoldActsOnce(t *testing.T) {
	holding(t, func(p *player) {
		p.holdDown('x')
		expect.Equal(p.t, "the turn", p.current().Block.Turn, 1)
		p.holdDown(' ')
		expect.Equal(p.t, "pieces", p.current().Pieces, 1)
		falling := p.current().Block.Kind
		p.holdDown('c')
		expect.Equal(p.t, "the held piece", p.current().Held, falling)
	})
}

func TestAHeldSpaceThatComesAsNewPressesDropsOnePiece(t *testing.T) {
	holding(t, func(p *player) {
		for range 6 {
			p.press("\x1b[32u")
			p.letPass(200 * time.Millisecond)
		}
		expect.Equal(p.t, "pieces", p.current().Pieces, 1)
		p.press("\x1b[32;1:3u\x1b[32u")
		expect.Equal(p.t, "pieces after a release and a press", p.current().Pieces, 2)
	})
}

func TestAHeldSpaceCostsThreePiecesWithTapKeys(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play marathon")
		p.holdDown(' ')
		p.letPass(300 * time.Millisecond)
		p.press(strings.Repeat(" ", 10)) // the link had stalled
		expect.Equal(t, "pieces", p.current().Pieces, 3)
		p.letPass(150 * time.Millisecond)
		p.press(" ")
		p.press(", . , ")
		expect.Equal(t, "pieces", p.current().Pieces, 7)
	})
}

func TestABurstOfSpacesIsDeliberateWhereverItComesInARead(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play marathon")
		p.press("\x1b[?62c" + left + strings.Repeat(" ", 6))
		expect.Equal(t, "pieces", p.current().Pieces, 6)
	})
}

func TestShiftCanBeAKeyAndChangesNoOther(t *testing.T) {
	holding(t, func(p *player) {
		p.sees("shift hold")
		p.press(shiftDown)
		if p.current().Held == game.Empty {
			p.t.Error("Shift held nothing")
		}
		column := p.pieceColumn()
		p.press("\x1b[1;2D\x1b[1;2:3D")
		p.reaches(column-1, 0)
		p.press("\x1b[44:60;2;60u") // the comma, which Shift makes a <
		p.reaches(0, 0)
		p.press("\x1b[47:63;2;63u" + shiftUp) // the slash, and not a call for help
		if now := p.current(); now.Field.Drop(now.Block) != now.Block {
			p.t.Errorf("the piece is not on the floor:\n%s", p.Text())
		}
	}, "key.hold shift")
}

func TestCtrlAsAKeyNeverMakesADisconnection(t *testing.T) {
	holding(t, func(p *player) {
		p.press(ctrlDown)
		expect.Equal(p.t, "the turn", p.current().Block.Turn, 3)
		const tapSpace = "\x1b[32;5u\x1b[32;5:3u"
		p.press("\x1b[99;5u" + tapSpace)
		if now := p.current(); now.Held == game.Empty || now.Pieces != 1 {
			p.t.Errorf("Ctrl swallowed a key:\n%s", p.Text())
		}
		p.press(strings.Repeat(tapSpace, 35))
		p.press(ctrlC) // as the game ends, with Ctrl still down
		p.letPass(time.Second)
		p.sees("GAME OVER")
		p.hangUp()
	}, "key.anticlockwise ctrl")
}

func TestFunctionKeysCanBeBound(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		s.run(key, "settings key.hard-drop F3 f5")
		setup, command := turningSetup(game.Marathon)
		p := s.play(key, command)
		for _, sent := range []string{"\x1bOR", "\x1b[13~", "\x1b[1;2R", "\x1b[[C", "\x1b[15~"} {
			p.playsAs(setup, sent, game.HardDrop)
		}
	})
}

func TestCtrlWithAKeyCanBeBound(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "")
		p.pick("Settings")
		p.press("\t")
		p.pick("Hard drop")
		p.press("\x04q")
		s.hasSettings(p.key, map[string]string{"key.hard-drop": "ctrl+d"})

		setup, command := turningSetup(game.Marathon)
		p = s.play(p.key, command, sshtest.Kitty())
		// As a byte, with the kitty protocol, and from a Russian layout.
		for _, sent := range []string{"\x04", "\x1b[100;5u\x1b[100;5:3u", "\x1b[1074::100;5u\x1b[1074::100;5:3u"} {
			p.playsAs(setup, sent, game.HardDrop)
		}
	})
}

func TestSettingsBindsShiftOrSaysThatItCannot(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "", sshtest.Kitty())
		p.pick("Settings")
		p.press("\t")
		p.pick("Half turn")
		p.press(shiftDown + "\x1b[1;2A" + shiftUp)
		p.pick("Hold")
		p.press(shiftDown + shiftUp)
		expect.Equal(t, "the flags", p.KittyFlags(), 0)
		p.press("q")
		s.hasSettings(p.key, map[string]string{"key.hold": "shift", "key.half-turn": "shift+up"})

		p = s.play(p.key, "")
		p.pick("Settings")
		p.sees("does not report Shift or Ctrl", "shift (unusable)")
	})
}

func TestADirectionHeldThroughACountdownIsCharged(t *testing.T) {
	for _, command := range []string{"play sprint", "bot 1"} {
		t.Run(command, func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				key := sshtest.NewKey(t)
				s.run(key, "settings arr 0")
				p := s.play(key, command, sshtest.Kitty())
				p.letPass(500 * time.Millisecond)
				p.press(left)
				for start := p.pieceColumn(); p.pieceColumn() == start; {
					p.letPass(50 * time.Millisecond)
				}
				if now := p.current(); p.pieceColumn() != 0 || now.Time > 50*time.Millisecond {
					t.Errorf("%s: at %v the piece is in column %d", command, now.Time, p.pieceColumn())
				}
			})
		})
	}
}

func TestASoloCountdownStillEndsAtAMove(t *testing.T) {
	holding(t, func(p *player) {
		p.press("q")
		p.pick("Sprint")
		column := p.pieceColumn()
		p.press(left)
		p.letPass(300 * time.Millisecond)
		p.press(leftRelease + left) // a change of mind, and then a tap
		p.sees("or move to start")
		p.letPass(80 * time.Millisecond)
		p.press(leftRelease)
		p.seesNo("or move to start")
		p.reaches(column-1, time.Second)

		p.press("r")
		p.press(left)
		p.reaches(0, 167*time.Millisecond) // a retry waits only for DAS
		expect.Equal(p.t, "the clock", p.current().Time, 0)
	}, "arr 0")
}

func TestStaleFlagsAreEmptied(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "", sshtest.Kitty(), sshtest.StaleFlags())
		expect.Equal(t, "the flags", p.KittyFlags(), 0)
		p.hangUp()
		expect.NoError(t, p.Restored())
	})
}

func TestHeldKeysCanBeTurnedOff(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		s.run(key, "settings held-keys off")
		p := s.play(key, "play marathon", sshtest.Kitty())
		p.sees("tap keys")
		expect.Equal(t, "the flags", p.KittyFlags(), 0)
		column := p.pieceColumn()
		p.press(left)
		p.reaches(column-1, time.Second)
	})
}

func TestHandlingCanBeTriedAndChangedInSettings(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {40, 20}} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				p := s.play(sshtest.NewKey(t), "", sshtest.Kitty())
				p.pick("Settings")
				p.resize(size[0], size[1])
				p.pick("Try your handling")
				p.press("\t" + strings.Repeat("-", 33))
				p.sees("167 ms", "›0 ms")
				p.press(left)
				p.letPass(166 * time.Millisecond)
				before := p.Text()
				if p.letPass(time.Millisecond); p.Text() == before {
					t.Errorf("the piece did not move when DAS had passed:\n%s", before)
				}
				p.press("q")
				p.resize(80, 24)
				p.press("q")
				s.hasSettings(p.key, map[string]string{"arr": "0"})
				p.seesNo("Resume")
			})
		})
	}
}
