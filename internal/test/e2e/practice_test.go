package e2e

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/learn/fumen"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

// slotPages is a T-spin double: the board with its queue, the T in place, and what is left.
func slotPages(t *testing.T) []fumen.Page {
	t.Helper()
	slot, err := game.ParseField("LL......../L...JJJSSZ/##.#######")
	expect.NoError(t, err)
	rest, err := game.ParseField("LL........")
	expect.NoError(t, err)
	quiz := fumen.Quiz{Queue: "TIO"}
	return []fumen.Page{
		{Board: fumen.BoardOf(&slot), Quiz: quiz, Comment: "Turn the T in under the roof."},
		{Board: fumen.BoardOf(&slot), Quiz: quiz, Comment: "Like so", Piece: game.Block{Kind: game.T, Turn: game.Half, X: 1}},
		{Board: fumen.BoardOf(&rest), Comment: "Two lines, four rows sent"},
	}
}

var slotRows = []string{"##........", "#...######", "##.#######"}

func (s *testServer) atTheSlot(options ...sshtest.Option) *player {
	s.t.Helper()
	return s.play(fixedKey(s.t), "practice "+fumen.Encode(slotPages(s.t)...), options...)
}

// hasStack checks the well, once any effect is over.
func (p *player) hasStack(rows ...string) {
	p.t.Helper()
	p.letPass(time.Second)
	expect.Equal(p.t, "the stack", stackShown(p.Text()), rows)
}

var clipboardWrite = regexp.MustCompile(`\x1b]52;c;([^\a]*)\a`)

// clipboard returns the last text that the terminal was asked to copy.
func (p *player) clipboard() string {
	p.t.Helper()
	writes := clipboardWrite.FindAllStringSubmatch(p.Raw(), -1)
	if len(writes) == 0 {
		p.t.Fatal("nothing was copied")
	}
	text, err := base64.StdEncoding.DecodeString(writes[len(writes)-1][1])
	expect.NoError(p.t, err)
	return string(text)
}

func (p *player) copiedPages() []fumen.Page {
	p.t.Helper()
	pages, err := fumen.Decode(p.clipboard())
	expect.NoError(p.t, err)
	return pages
}

// spinIn plays the T into the slot.
const spinIn = left + left + up + "/" + up + " "

func TestPracticeHasNoClockAndUndoesAndRedoes(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.atTheSlot()
		p.press(enter + left + left + up + "/")
		p.letPass(time.Minute)
		p.press(up + " ")
		p.sees("T-SPIN", "DOUBLE")
		p.hasStack("##........")
		p.press("u")
		p.hasStack(slotRows...)
		p.press(ctrlZ)
		p.hasStack() // as it was before the fumen
		p.press(ctrlY + ctrlY + ctrlY)
		p.sees("nothing to redo")
		p.hasStack("##........")
		p.press(". . ")
		p.sees("NO MORE PIECES")
		p.press("r")
		p.hasStack(slotRows...)
		p.hangUp()
		if records := s.recordsOf(p.key); len(records.Recent)+len(records.Suspended) > 0 {
			t.Errorf("practice left records: %+v", records)
		}
	})
}

func TestAHintShowsAPlaceAndKeysThatReachIt(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		p := s.atTheSlot()
		p.press(enter + "h")
		p.sees("██[][][]██", "Hint: ↑ turn  ←×2 left  / floor  ↑ turn  space drop")
		p.press(spinIn)
		p.sees("T-SPIN")
		p.seesNo("[]", "Hint:")
		p.press(". h") // with the last piece
		p.sees("[][]")
	})
}

func TestPracticeHasGravityGarbageAndEitherRules(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(nil, "")
		p.pick("Practice")
		p.press("p" + down + right + right + down + right + "q")
		p.sees("League")
		p.press(", . , . , ")
		p.letPass(time.Second)
		p.press(". ")
		p.letPass(time.Second)
		expect.Equal(t, "cells of garbage", strings.Count(p.Text(), "▓▓"), 18)

		p.press("p")
		p.pick("Empty well")
		p.press(strings.Repeat("+", 25) + "-p")
		p.sees("level 19")
		p.letPass(time.Minute) // Nothing falls behind the menu.
		p.press("p")
		p.seesNo("TOPPED OUT")
		p.letPass(time.Minute)
		p.sees("TOPPED OUT")
		p.press("q")
		p.sees("Leave?")
		p.press(enter)
		p.sees("UP NEXT")
	})
}

func TestABoardIsDrawnExportedAndPastedBack(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(nil, "practice")
		p.press("er" + up + "r" + up + "rd" + right + "l\x1b[1;2C" + right + " cu" + ctrlZ + ctrlY + "hhh")
		p.press("ni, o x" + enter)
		p.sees("The queue has 'X'")
		p.press("\x7f" + enter + enter + "f")
		page := p.copiedPages()[0]
		expect.Equal(t, "the board", page.Board.Lines(), []string{".LLL......", ".XXXXXXXXX", ".XXXXXXXXX"})
		expect.Equal(t, "its pieces", page.Quiz.Held, game.T)
		expect.Equal(t, "its queue", page.Quiz.Queue[:2], "IO")
		link := p.clipboard()
		expect.Contains(t, strings.ReplaceAll(p.Text(), "\n", ""), link)

		p.press("qz, f" + right)
		moves := p.copiedPages()
		expect.Equal(t, "the move", moves[0].Piece, game.Block{Kind: game.I, Turn: game.Anticlockwise, X: -1})
		expect.Equal(t, "what it left", moves[1].Board.Lines(), []string{"I.........", "ILLL......"})
		last := p.clipboard()

		p.press("q")
		p.press(pasted("look:\r\n" + link[:60] + "\r\n" + link[60:] + " nice one"))
		p.sees("PAGE 1/1", "Hold  T")
		p.hasStack(".###......", ".#########", ".#########")
		p.hangUp()
		expect.Contains(t, strings.ReplaceAll(p.Text(), "\n", ""), last)
	})
}

func TestALongFumenFitsAPasteAndACommand(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		pages := make([]fumen.Page, 900)
		for i := range pages {
			pages[i].Comment = fmt.Sprint("Step number ", i+1)
		}
		long := fumen.Encode(pages...)
		expect.Equal(t, "near the limit", len(long) > fumen.MaxLength*3/4, true)
		expect.Equal(t, "pages", len(ask[[]struct{}](s, nil, "practice "+long)), 900)
		s.refuse(nil, "practice --json "+long+long[5:10000], "the most is 32 KiB")

		p := s.play(nil, "practice")
		p.press(pasted(long))
		p.press("\x1b[F")
		p.sees("PAGE 900/900", "Step number 900")
		for text, cause := range map[string]string{long + long: "too long for a fumen", long[:102]: "stops short", "hello": "begins with v115@"} {
			p.press(pasted(text))
			p.WaitForWithin(cause, time.Minute)
			p.sees("PAGE 900/900")
		}
	})
}

func TestACommentStaysText(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		const comment = "a\x1b]0;title\a\x1b[31mb\u009b2J\u202e 次の手\nsecond line"
		text := fumen.Encode(fumen.Page{Comment: comment + strings.Repeat("\nmore", 40) + "\nthe end"})
		p := s.play(nil, "practice "+text)
		p.sees("a\ufffd]0;title\ufffd\ufffd[31mb\ufffd2J 次の手", "second line", "read on")
		p.press(strings.Repeat(down, 40))
		p.sees("the end")
		if printed := s.run(nil, "practice --json "+text); strings.ContainsAny(printed, "\x1b\a\u009b") {
			t.Errorf("the JSON has a control character: %q", printed)
		}
		expect.Contains(t, ask[[]struct{ Comment string }](s, nil, "practice "+text)[0].Comment, comment)
	})
}

func TestPracticePrintsAFumensPages(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		pages := slotPages(t)
		expect.Equal(t, "JSON", s.run(nil, "practice don't miss '"+fumen.Viewer+fumen.Encode(pages[1], fumen.Page{})+"' --json"),
			`[{"board":["LL........","L...JJJSSZ","XX.XXXXXXX"],"piece":{"type":"T","cells":[[2,0],[1,1],[2,1],[3,1]]},"comment":"#Q=[](T)IO;Like so","quiz":true},`+
				`{"board":[],"piece":null,"comment":""}]`+"\n")
		s.refuse(nil, "practice --json", "needs a fumen")
		s.refuse(nil, "practice v115@vh", "stops short")
		s.refuse(nil, "practice", "needs a terminal")
	})
}

func TestAReplayIsPrintedAsAFumen(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play dig")
		p.place(12)
		p.topOut()
		result := s.recordsOf(p.key).Recent[0]
		pages := ask[[]struct{ Board []string }](s, nil, "practice "+s.run(nil, "replay "+result.Replay+" --fumen"))
		expect.Equal(t, "pages", len(pages), result.Pieces+1)
		filled := regexp.MustCompile(`[A-Z]`).ReplaceAllString(strings.Join(pages[result.Pieces].Board, "\n"), "#")
		expect.Equal(t, "the last board", filled, strings.Join(s.replayOf(result).Board, "\n"))
		s.refuse(nil, "replay "+result.Replay+" --fumen --cast", "without --json or --cast")

		p = s.play(nil, "replay "+result.Replay)
		p.press("f")
		expect.Equal(t, "from its screen", p.clipboard()+"\n", fumen.Viewer+s.run(nil, "replay "+result.Replay+" --fumen"))
	})
}

func TestPracticeGivesWayToThePlayersKeys(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		s.run(fixedKey(t), "settings key.left h")
		s.run(fixedKey(t), "settings key.hold e")
		p := s.atTheSlot()
		p.press(enter)
		p.sees("i hint")
		p.press("i")
		p.sees("h×2 left")
		p.press("hhx/x ")
		p.sees("T-SPIN")
	})
}

func TestAHeldKeyRepeatsInPracticeAndOutlastsAnUndo(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		p := s.play(nil, "practice "+fumen.Encode(fumen.Page{Quiz: fumen.Quiz{Queue: "IO"}}), sshtest.Kitty())
		p.press(enter)
		p.press(right)
		p.letPass(time.Second)
		p.press(" ")
		p.press("u")
		p.letPass(time.Second)
		p.press(rightRelease + " ")
		p.hasStack("......####")
	})
}

func TestPracticeGoesOnWithoutTheArcade(t *testing.T) {
	withLinks(t, func(t *testing.T, s *testServer) {
		p := s.onLaptop(sshtest.NewKey(t), 100*time.Millisecond, catalog.Practice{Pages: slotPages(t)})
		p.cut()
		p.press(enter + spinIn)
		p.sees("T-SPIN")
		p.restore()
	})
}

// Whatever is pressed, on whatever board, the session must go on. The fixture fails a panic.
func TestPracticeSurvivesAnyKeys(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		random := rand.New(rand.NewPCG(1, 1))
		pages := make([]fumen.Page, 12)
		for i := range pages {
			for y := range min(2*i+1, fumen.Rows) {
				for x := range game.Width {
					pages[i].Board[y][x] = game.Kind(random.IntN(int(game.Garbage) + 1))
				}
			}
			pages[i].Unlocked, pages[i].Quiz = true, fumen.Quiz{Held: game.Kind(i % 3), Queue: game.Queue("TISZOJL"[:i%8])}
		}
		keys := append(strings.Split("hhhuyeeefprdmbcnz+-? ,./\t\t", ""), enter, enter, left, right, right, up, down, "\x1b[1;2A", "\x1b[F")
		p := s.play(nil, "practice "+fumen.Encode(pages...), sshtest.Size(40, 20), sshtest.Term("xterm"))
		for i := range 600 {
			if p.press(keys[random.IntN(len(keys))]); i%20 == 0 {
				p.press("\x1b")
				p.letPass(time.Second)
			}
		}
		if p.Restored() == nil {
			t.Errorf("the session ended:\n%s", p.Text())
		}
	})
}

func TestEveryPracticeScreenFitsEveryWindow(t *testing.T) {
	expect.Slow(t)
	inEveryLook(t, func(s *testServer, sizes [][2]int, look ...sshtest.Option) {
		p := s.atTheSlot(look...)
		p.fitsEveryWindow(sizes, "q back", "PAGE 1/3 under roof. Queue TIO enter")
		p.press(enter)
		p.fitsEveryWindow(sizes, "? more", "PRACTICE GRAVITY Guideline undo hint")
		p.press("h")
		p.fitsEveryWindow(sizes, "space drop", "Hint:")
		p.press("?")
		p.fitsEveryWindow(sizes, "q back", "Gravity Export help drop")
		p.press("qe?")
		p.fitsEveryWindow(sizes, "q back", "mirror undo")
		p.press("q")
		p.fitsEveryWindow(sizes, "? keys", "EDIT Queue enter")
		p.press("qf")
		p.fitsEveryWindow(sizes, "q back", "v115@ clipboard")
	})
}

func TestGoldenPractice(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		var frames strings.Builder
		for _, size := range [][2]int{{80, 24}, {40, 20}} {
			p := s.atTheSlot(sshtest.Size(size[0], size[1]))
			for _, keys := range []string{right, left + enter, "h", "?", "qe" + up + right, "qf"} {
				p.press(keys)
				frames.WriteString(cropped(fmt.Sprintf("%d×%d after %q", size[0], size[1], keys), p.Text()))
			}
			p.hangUp()
		}
		matchGolden(t, "practice", frames.String())
	})
}
