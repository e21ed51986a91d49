package e2e

import (
	"fmt"
	"image/color"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot/stack"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

// nesKeys returns the taps that take an NES piece over the place that leaves the tidiest stack.
func nesKeys(s *game.Snapshot) (keys string) {
	block, least := s.Block, 1<<30
	for turns := range 4 {
		for dx := -5; dx <= 5; dx++ {
			moved := block
			if moved.X += dx; !s.Field.Fits(moved) {
				continue
			}
			landed := s.Field.Drop(moved)
			m := stack.Of(&s.Field).With(landed).Measure()
			if cost := 12*m.Holes + m.Steps + 2*m.Shafts + 2*landed.Y - 3*m.Lines; cost < least {
				least, keys = cost, strings.Repeat(up, turns)+strings.Repeat(left, max(-dx, 0))+strings.Repeat(right, max(dx, 0))
			}
		}
		block, _ = s.Turn(block, game.Clockwise)
	}
	return keys
}

// placeNES plays some pieces well under NES rules, with tap keys. It stops if the game ends.
func (p *player) placeNES(pieces int) {
	for range pieces {
		before := p.current()
		p.press(nesKeys(&before))
		p.letPass(200 * time.Millisecond)
		p.press("/")
		for now := p.current(); now.Pieces == before.Pieces || now.Block.Kind == game.Empty; now = p.current() {
			p.letPass(100 * time.Millisecond)
			if _, playing := p.game(); !playing {
				return
			}
		}
	}
}

// loseNES pushes pieces down where they appear until the game ends.
func (p *player) loseNES() {
	for _, playing := p.game(); playing; _, playing = p.game() {
		p.press("/")
		p.letPass(400 * time.Millisecond)
	}
	p.letPass(time.Second)
}

func TestAnNESGameFromStartToReview(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play nes --level 9")
		p.sees("NES RULES", "TAP KEYS", "no DAS", "push down", "TETRIS RATE", "TRANSITION", "DROUGHT", "BURN")
		p.letPass(2 * time.Second)
		p.press(" ca")
		p.letPass(100 * time.Millisecond)
		p.seesNo("HOLD", "░░", "space")
		if now := p.current(); now.Level != 9 || now.Block != now.Spawn(now.Block.Kind) || now.Held != game.Empty {
			t.Fatalf("hard drop, hold or a half turn changed the game: %+v", now.Block)
		}
		p.placeNES(12)
		p.press("p")
		before := p.current()
		p.hangUp()

		p = s.play(p.key, "resume nes")
		expect.Equal(t, "the resumed game", p.current(), before)
		p.loseNES()
		p.press("\t")
		p.sees("GAME OVER", "Saved", "Tetris rate", "9 to 9", "Next medal: bronze")
		played := s.lastGame(p.key)
		if !played.Ranked || played.Lines == 0 {
			t.Errorf("the game is %+v, want it ranked, with lines", played)
		}
		s.replayOf(played)
		expect.Contains(t, s.run(nil, "scores nes"), "from level 9")
		expect.Contains(t, s.run(nil, "scores nes --json"), `"level"`)
		p.press("b")
		p.seesLine(p.name + ` .* L9 `)
		p.press("qe")
		p.WaitFor("PLAYED")
		p.seesNo("hold", "FINESSE")
	})
}

func TestNESHasItsOwnDAS(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(s.regular("das 0", "arr 0"), "play nes", sshtest.Kitty())
		p.letPass(2 * time.Second)
		p.seesNo("no DAS")
		start := p.current().Block.X
		p.press("\x1b[D")
		p.letPass(250 * time.Millisecond)
		expect.Equal(t, "columns before the sixteenth frame", start-p.current().Block.X, 1)
		p.letPass(100 * time.Millisecond)
		expect.Equal(t, "columns after it", start-p.current().Block.X, 2)
	})
}

func TestNESColoursChangeWithTheLevel(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		for _, term := range []string{"xterm-256color", "xterm"} {
			colours := func(level int) (seen []color.Color) {
				p := s.play(nil, fmt.Sprint("play nes --seed 1 --level ", level), sshtest.Term(term))
				for i := range 80 * 24 {
					if cell := p.Cell(i%80, i/80); slices.Contains([]string{"T", "J", "Z"}, cell.Content) && p.Cell(i%80+1, i/80).Content == " " && i%80 > 50 {
						seen = append(seen, cell.Style.Fg)
					}
				}
				return seen
			}
			expect.Equal(t, "level 13's colours", colours(13), colours(3))
			if slices.Equal(colours(3), colours(4)) {
				t.Errorf("levels 3 and 4 look alike in %s", term)
			}
		}
	})
}

func TestGoldenNES(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(fixedKey(t), "play nes --level 5 --seed 1")
		p.placeNES(17)
		p.looksLike("nes")
	})
}

func TestAnNESGameIsOnTheWebAndCanBeRaced(t *testing.T) {
	withBrowsers(t, func(t *testing.T, s *testServer) {
		ann := s.play(s.keyNamed("ann"), "play nes --level 13")
		first := ann.current()
		ann.loseNES()
		s.browser().gets("/scores/nes", http.StatusOK, "From level", `dim">13<`)

		bob := s.play(s.keyNamed("bob"), "race "+s.lastGame(ann.key).Replay)
		if now := bob.current(); now.Level != 13 || now.Block != first.Block || now.Next != first.Next {
			t.Errorf("the race starts at level %d with %v and %v", now.Level, now.Block, now.Next)
		}
		bob.letPass(5 * time.Second)
		bob.sees("LEAD", "ann", "DROUGHT")
	})
}
