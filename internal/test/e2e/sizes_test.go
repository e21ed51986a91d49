package e2e

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

// Names of the greatest length, and a message of the day of the greatest length.
const (
	longName, longRival = "abcdefg-ijklmnop", "QRSTUVWXYZABCDEF"
	longMessage         = "The server restarts on Friday at noon for an upgrade, and no scores are lost!!"
)

func TestEveryPageFitsEveryWindow(t *testing.T) {
	expect.Slow(t)
	inEveryLook(t, func(s *testServer, sizes [][2]int, look ...sshtest.Option) {
		s.run(s.adminKey, "admin motd "+longMessage)
		key := s.keyNamed(longName)
		s.loseGame(key, "marathon")
		p := s.play(key, "play zen", look...)
		p.press(" q")
		p.fitsEveryWindow(sizes, "q quit", longName, longMessage, "Resume Zen Marathon Classic Go on from score")
		for _, page := range [][]string{
			{"Leaderboards", "q back", longName, "you Marathon today"},
			{"Your records", "q back", longName, "Marathon replay SHA256:"},
			{"Lobby", "q back", longName, "online"},
			{"Play a bot", "q back", "Level 5 fierce"},
			{"Settings", "q done", "Theme auto follows background."},
			{"Zen", "n back", "suspended takes its place."},
			{"Change name", "esc cancel", longName},
			{"Join a room", "esc cancel", "code"},
		} {
			p.pick(page[0])
			p.fitsEveryWindow(sizes, page[1:]...)
			p.press("\x1b")
			p.letPass(time.Second)
		}
		p.pick("Settings")
		p.press("\t")
		p.fitsEveryWindow(sizes, "q done", "KEYS Move left")
		p.press("t")
		p.letPass(time.Minute)
		p.fitsEveryWindow(sizes, "q done", "HANDLING DAS 167 SDF")
		p.press("qq")
		p.pick("Help")
		for _, last := range []string{"outside tmux.", "not ranked.", "link it."} {
			p.resize(40, 20)
			p.press(strings.Repeat(down, 80))
			p.fitsEveryWindow(sizes, "q back", last)
			p.press(right)
		}

		guest := s.play(nil, "", look...)
		guest.fitsEveryWindow(sizes, "q quit", "guest-", longMessage, "Clear 150 highest score.")
	})
}

func TestEverySoloScreenFitsEveryWindow(t *testing.T) {
	expect.Slow(t)
	inEveryLook(t, func(s *testServer, sizes [][2]int, look ...sshtest.Option) {
		key := s.keyNamed(longName)
		for mode, figures := range map[string]string{"marathon": "MARATHON 150 LEVEL BEST", "classic": "CLASSIC SCORE BEST", "ultra": "TIME LEFT PIECES/S BEST"} {
			p := s.play(key, "play "+mode, look...)
			p.press(" ")
			p.fitsEveryWindow(sizes, "? help", figures, "tap keys move drop")
			p.hangUp()
		}
		p := s.play(key, "play nes", look...)
		p.press(left + "p" + "p")
		p.fitsEveryWindow(sizes, "? help", "NES SCORE LINES LEVEL TRANS BEST NEXT BURN no DAS")
		p.hangUp()
		p = s.play(key, "play sprint", look...)
		p.press(" p")
		p.fitsEveryWindow(sizes, "? help", "PAUSED and so not ranked", "resume")
		viewer := s.play(nil, "watch "+longName, look...)
		viewer.fitsEveryWindow(sizes, "q back", longName, "PAUSED")
		p.press("p")
		p.lose()
		p.fitsEveryWindow(sizes, "? help", "GAME OVER Saved as", longName, "Time Lines Pieces/s Try next: clear them.", "tab figures")
		p.press("\t")
		p.fitsEveryWindow(sizes, "? help", "GAME OVER Saved as", longName, "replay Pieces/s Best combo r again g race")
		viewer.fitsEveryWindow(sizes, "q back", longName, "between games.")
		p.press("v")
		p.fitsEveryWindow(sizes, "q back", longName, "REPLAY SPRINT")
	})
}

func TestEveryVersusScreenFitsEveryWindow(t *testing.T) {
	expect.Slow(t)
	inEveryLook(t, func(s *testServer, sizes [][2]int, look ...sshtest.Option) {
		p := s.play(s.keyNamed(longName), "duel", look...)
		p.fitsEveryWindow(sizes, "? help", "WARM-UP WAITING")
		rival := s.play(s.keyNamed(longRival), "duel")
		p.awaitRound()
		p.fitsEveryWindow(sizes, "? more", "DUEL WINS RATING", longRival)
		rival.throwMatch()
		p.letPass(10 * time.Second)
		p.fitsEveryWindow(sizes, "q leave", "YOU WIN rating rematch", longRival)
		p.press("v")
		p.fitsEveryWindow(sizes, "q back", "ROUND REPLAY", longName)
		p.hangUp()

		host := s.play(p.key, "room", look...)
		host.press(strings.Repeat("b", 25))
		host.fitsEveryWindow(sizes, "q leave", "Format survival Rules guideline Listing private", "SEATS remove")
		host.pointAt(longName)
		host.fitsEveryWindow(sizes, "q leave", longName, "tetris.example.com room", "SEATS more handicap")
		host.press("q")
		host.pick("Royale")
		host.fitsEveryWindow(sizes, "q leave", longName, "Starting in", "empty seats.")
		host.press(enter)
		host.awaitRound()
		host.fitsEveryWindow(sizes, "? more", "ALIVE 99 KO TARGET PIECES/S") // A narrow panel shortens KNOCKOUTS and TARGETING.
	})
}

func TestALongToastIsShownInFull(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		var players []*player
		for _, command := range []string{"", "play zen"} {
			for _, size := range [][2]int{{40, 20}, {64, 24}} {
				players = append(players, s.play(sshtest.NewKey(t), command, sshtest.Size(size[0], size[1])))
			}
		}
		s.run(s.adminKey, "admin say "+longMessage)
		seen := make([]string, len(players))
		for range 12 {
			for i, p := range players {
				seen[i] += p.Text()
			}
			players[0].letPass(time.Second)
		}
		for i := range players {
			for word := range strings.FieldsSeq(longMessage) {
				if !strings.Contains(seen[i], word) {
					t.Errorf("player %d never saw %q", i, word)
				}
			}
		}
	})
}

func TestTheSizeNoticeSaysHowToLeaveInATinyWindow(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		p := s.play(nil, "")
		for size, leave := range map[[2]int]string{{39, 20}: "Ctrl+C", {80, 19}: "Ctrl+C", {20, 5}: "Ctrl+C", {10, 4}: "Ctrl+C", {12, 1}: "q:quit", {6, 2}: "q:quit"} {
			p.resize(size[0], size[1])
			p.sees("40×20", leave)
		}
	})
}

func TestATerminalThatCannotShowBlocksGetsASCIIInItsOwnColours(t *testing.T) {
	expect.Slow(t)
	for name, option := range map[string]sshtest.Option{"wide": sshtest.WideGlyphs(), "not UTF-8": sshtest.NotUTF8()} {
		t.Run(name, func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				p := s.play(sshtest.NewKey(t), "", option)
				p.sees("arrows choose")
				before := len(p.Raw())
				p.tour()
				if drawn := p.Raw()[before:]; beyondASCII.MatchString(drawn) || !of256.MatchString(drawn) {
					t.Errorf("the output has no colour, or has %q", beyondASCII.FindAllString(drawn, 5))
				}
			})
		})
	}
}

// pieces matches all that depends on a match's seed.
var pieces = regexp.MustCompile(`[█▀▄░·˙]|\. `)

func TestGoldenSizes(t *testing.T) {
	for name, options := range map[string][]sshtest.Option{
		"40x20":       {sshtest.Size(40, 20)},
		"40x20-ascii": {sshtest.Size(40, 20), sshtest.NotUTF8()},
		"120x35":      {sshtest.Size(120, 35)},
		"160x45":      {sshtest.Size(160, 45)},
	} {
		t.Run(name, func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				p := s.play(fixedKey(t), "play dig --seed 1", options...)
				p.place(9)
				p.letPass(3 * time.Second)
				frames := cropped("dig", p.Text())
				p.lose()
				frames += cropped("result", p.Text())
				p.press("q")
				frames += cropped("menu", p.Text())
				if name != "40x20-ascii" {
					p.pick("Play a bot")
					p.press(enter)
					blank := func(s string) string { return strings.Repeat(" ", len([]rune(s))) }
					frames += cropped("duel, without its pieces", pieces.ReplaceAllStringFunc(p.Text(), blank))
				}
				matchGolden(t, name, frames)
			})
		})
	}
}
