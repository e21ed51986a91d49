package e2e

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

func (s *testServer) hasSettings(key ssh.Signer, want map[string]string) {
	s.t.Helper()
	got := ask[map[string]string](s, key, "settings")
	for name, value := range want {
		if got[name] != value {
			s.t.Errorf("%s is %q, want %q", name, got[name], value)
		}
	}
}

func TestSettingsByCommandFollowTheKey(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		chosen := map[string]string{
			"das": "0", "arr": "83", "sdf": "instant", "ghost": "off", "theme": "colour-blind", "colours": "16",
			"zen-level": "7", "key.hold": "v tab",
		}
		for name, value := range chosen {
			s.prints(key, strings.ToUpper("settings "+name+" "+value), value)
		}
		for command, why := range map[string]string{
			"das 334": "0 to 333", "das -1": "0 to 333", "sdf 4": "5 to 40", "theme pink": "light", "volume": "no setting", "volume 3": "no setting",
			"key.hold z": "turn anticlockwise", "key.hold banana": "not a key", "key.back esc": "only pause",
		} {
			s.refuse(key, "settings "+command, why)
		}
		s.restart()
		s.hasSettings(key, chosen)
		s.hasSettings(sshtest.NewKey(t), map[string]string{"das": "167", "arr": "33", "sdf": "20", "ghost": "on", "preset": "arrows"})

		p := s.play(key, "play zen")
		p.sees("v hold")
		p.seesNo("░░")
		if p.press("\t"); p.current().Held == game.Empty || p.current().Level != 7 {
			t.Errorf("the settings did not reach the game:\n%s", p.Text())
		}
	})
}

func TestEachPresetPlays(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		setup, command := turningSetup(game.Marathon)
		for preset, keys := range map[string]string{"wasd": "aadsw", "vim": "hhljk", "arrows": left + left + right + down + up} {
			s.run(key, "settings preset "+preset)
			s.hasSettings(key, map[string]string{"preset": preset})
			p := s.play(key, command)
			p.playsAs(setup, keys, game.Left, game.Left, game.Right, game.SoftDrop, game.TurnClockwise)
			p.hangUp()
		}
	})
}

func TestSettingsOnScreenApplyAtOnceAndAreKept(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "")
		p.pick("Sprint")
		p.sees("░░")
		p.press("q")
		p.pick("Settings")
		p.pointAt("Ghost")
		p.press(right)
		p.pointAt("DAS")
		p.press(left + left)
		p.press("\t")
		p.pick("Hold")
		p.press("v")
		p.press("q")
		p.pick("Sprint")
		p.sees("v hold")
		p.seesNo("░░")
		s.hasSettings(p.key, map[string]string{"ghost": "off", "das": "165", "key.hold": "v", "preset": "custom"})

		p.press("q")
		p.pick("Settings")
		p.press(right)
		p.client.Cut()
		p.letPass(time.Second)
		s.hasSettings(p.key, map[string]string{"theme": "dark"})
	})
}

func TestAClashOnScreenIsExplained(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "")
		p.pick("Settings")
		p.press("\t")
		p.pick("Hold")
		p.press("?")
		p.sees("cannot be bound")
		p.press("a")
		p.sees("already the key for")
		p.press("a")
		p.press("q")
		s.hasSettings(p.key, map[string]string{"key.hold": "a", "key.half-turn": "c"})
	})
}

func TestASettingChangedByCommandReachesAnOpenSession(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "")
		s.run(p.key, "settings key.hold v")
		p.pick("Sprint")
		p.sees("v hold")
	})
}

// tour visits every screen that one player can reach alone.
func (p *player) tour() {
	p.t.Helper()
	for i, mode := range []string{"Marathon", "Sprint", "Ultra", "Dig", "Daily", "Classic"} {
		p.pick(mode)
		p.place(12)
		p.press("p")
		p.press("p")
		p.lose()
		p.sees("GAME OVER")
		// A replay's review costs more than the rest of the tour, so a test's two runs share the replays.
		if inProcess := p.server.network.Delay == 0; inProcess == (i%2 == 0) {
			p.press("v")
			p.press("5 ")
			p.sees("REPLAY")
			p.press("q")
		}
		p.press("q")
	}
	const escape = "\x1b"
	for _, steps := range [][]string{
		{"Zen", " ", "p", "q"},
		{"Leaderboards", "\t", left, "q"},
		{"Your records", right, "q"},
		{"Settings", "\t", enter, "z", escape, "q"},
		{"Help", right, right, "q"},
		{"Change name", "x", enter, escape},
		{"Lobby", "q"},
		{"Play a bot", "q"},
		{"Join a room", escape},
	} {
		p.pick(steps[0])
		for _, keys := range steps[1:] {
			p.press(keys)
			p.letPass(time.Second)
		}
	}
	p.resize(30, 10)
	p.sees("needs")
	p.resize(200, 60)
	p.pick("Zen")
	p.hangUp()
}

var (
	anyColour   = regexp.MustCompile(`\x1b\[(\d*;)*([349][0-8]|10[0-7])(;\d*)*m`)
	over16      = regexp.MustCompile(`[\[;][34]8;[25];`)
	of256       = regexp.MustCompile(`[\[;][34]8;5;`)
	trueColour  = regexp.MustCompile(`[\[;][34]8;2;`)
	beyondASCII = regexp.MustCompile(`.{0,20}[^\x00-\x7f]`)
)

func TestOutputKeepsToWhatTheTerminalHas(t *testing.T) {
	expect.Slow(t)
	type options = []sshtest.Option
	for name, c := range map[string]struct {
		options     options
		setting     string
		uses, never *regexp.Regexp
	}{
		"xterm-256color":       {uses: of256, never: trueColour},
		"COLORTERM":            {options: options{sshtest.Env("COLORTERM", "truecolor")}, uses: trueColour},
		"xterm":                {options: options{sshtest.Term("xterm")}, uses: anyColour, never: over16},
		"NO_COLOR":             {options: options{sshtest.Env("NO_COLOR", "1")}, never: anyColour},
		"true colour by order": {options: options{sshtest.Term("xterm")}, setting: "colours true", uses: trueColour},
		"16 by order":          {setting: "colours 16", uses: anyColour, never: over16},
		"none by order":        {setting: "colours none", never: anyColour},
		"the ascii theme":      {setting: "theme ascii", uses: anyColour, never: beyondASCII},
	} {
		t.Run(name, func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				key := sshtest.NewKey(t)
				s.run(key, "settings "+c.setting)
				p := s.play(key, "", c.options...)
				p.tour()
				if c.uses != nil && !c.uses.MatchString(p.Raw()) {
					t.Errorf("the output has no %s", c.uses)
				}
				_, drawn, cleared := strings.Cut(p.Raw(), "\x1b[2J") // what comes first tries the terminal's glyphs
				expect.Equal(t, "the screen was cleared", cleared, true)
				if c.never != nil && c.never.MatchString(drawn) {
					t.Errorf("the output has %q", c.never.FindAllString(drawn, 5))
				}
			})
		})
	}
}

// look is every visible character with its style. A space's colour depends on what was drawn before it.
func (p *player) look() string {
	var look strings.Builder
	for y := range 24 {
		for x := range 80 {
			if cell := p.Cell(x, y); cell.Content != " " {
				look.WriteString(cell.Style.String() + cell.Content)
			}
		}
	}
	return look.String()
}

func TestBlocksCanShowTheirLetters(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		s.run(key, "settings letters on")
		p := s.play(key, "practice")
		p.press("ens" + enter + enter + " ")
		for size, bottom := range map[[2]int]string{{80, 24}: "S S ", {120, 35}: " S  S ", {160, 50}: " S   S  "} {
			p.resize(size[0], size[1])
			p.sees(bottom)
		}
	})
}

func TestEachThemeHasItsOwnLook(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key, looks := sshtest.NewKey(t), map[string]string{}
		for _, theme := range []string{"dark", "light", "colour-blind", "ascii"} {
			s.run(key, "settings theme "+theme)
			p := s.play(key, "play dig --seed 1")
			p.press("y ")
			p.letPass(300 * time.Millisecond) // for the drop's trail to go
			p.sees("DIG", "NEXT")
			if other, same := looks[p.look()]; same {
				t.Errorf("%s looks just like %s", theme, other)
			}
			looks[p.look()] = theme
			p.hangUp()
		}

		s.run(key, "settings theme auto")
		p := s.play(key, "play dig --seed 1")
		p.press("y ")
		p.letPass(300 * time.Millisecond)
		for theme, background := range map[string]string{"light": "ffff/ffff/ffff", "dark": "0000/0000/0000"} {
			p.press("\x1b]11;rgb:" + background + "\x1b\\")
			if got := looks[p.look()]; got != theme {
				t.Errorf("on a %s background, auto looks like %q", theme, got)
			}
		}
	})
}
