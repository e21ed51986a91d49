package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

func TestAnyLayoutPlays(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		setup, command := turningSetup(game.Marathon)
		p := s.play(sshtest.NewKey(t), command, sshtest.Kitty())
		for sent, action := range map[string]game.Action{
			"я": game.TurnAnticlockwise, "Ч": game.TurnClockwise, "ψ": game.Hold, "ㅁ": game.TurnHalf,
			"，": game.WallLeft, "。": game.WallRight, "ｚ": game.TurnAnticlockwise, "\x1b[0;;65292u": game.WallLeft,
			"\x1b[1092::97;;1092u": game.TurnHalf, "\x1b[1103:1071:122;2;1071u": game.TurnAnticlockwise,
		} {
			p.playsAs(setup, sent, action)
		}
		p.press("é")
		p.sees("Switch to an English")
		p.press("？")
		p.sees("HELP")
		p.press("йй")
		p.sees("UP NEXT")
		p.press("й")
		expect.Equal(t, "the status", p.Wait(), 0)

		for _, interrupt := range []string{"\x1b[1089::99;5u", "\x1b[1089;5u"} {
			p = s.play(p.key, "play zen", sshtest.Kitty())
			p.Type(interrupt)
			expect.Equal(t, "the status", p.Wait(), 0)
		}
	})
}

func TestAKeyBoundByItsOwnCharacterKeepsIt(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		s.run(key, "settings key.hard-drop й é")
		setup, command := turningSetup(game.Marathon)
		p := s.play(key, command, sshtest.Kitty())
		for _, sent := range []string{"й", "Й", "\x1b[1081::113;;1081u", "é", "\x1b[233::50;;233u"} {
			p.playsAs(setup, sent, game.HardDrop)
		}
		p.seesNo("Switch to")
	})
}

func TestAltWithAKeyIsNeverEsc(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play sprint")
		p.press(" ")
		for _, sent := range []string{"\x1b" + left, "\x1bb", "\x1b[1;3D", "\x1bq", "\x1bp", "\x1b?", "\x1bя", "\x1b[", "\x1bO", "\x1b]", "\x1b\x1b"} {
			p.press(sent)
			p.letPass(2 * time.Second)
			p.seesNo("PAUSED", "Leaderboards", "HELP")
		}
	})
}

func TestTheNamePromptDropsNothingInSilence(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		p := s.play(s.keyNamed("ann"), "")
		p.pick("Change name")
		p.resize(40, 20)
		for _, typed := range []string{
			"Zoë", pasted("Zoë"), "Zoe\u0308", "Zo\xeb", "Зоя", "Zo e", pasted("Zo\ne"), pasted("Zo\x01e"), strings.Repeat("a", 17), strings.Repeat("a", 600),
		} {
			p.press(typed + enter)
			p.sees("A name has 2 to 16")
			p.seesNo("Switch to")
			p.press("\x15") // Ctrl+U
		}
		p.press(pasted(strings.Repeat("世", 2000)))
		p.sees("too long")
		p.press(pasted(" Zoë") + "\x7f" + pasted("e\n") + enter)
		p.sees("You are now Zoe.")
	})
}

func TestJoinARoomTakesAWholeInvitation(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		command := invitation.FindStringSubmatch(s.play(s.keyNamed("ann"), "room").Text())[1]
		code := strings.TrimPrefix(command, "room ")
		line := "ssh -t tetris.example.com " + command
		p := s.play(s.keyNamed("bob"), "")
		for _, typed := range []string{line, pasted("Zoë says: “" + line + "”\n"), strings.ToLower(code[:2] + " " + code[2:])} {
			p.pick("Join a room")
			p.press(typed + enter)
			p.sees("ROOM " + code)
			p.letPass(time.Second)
			p.press("q")
		}
	})
}
