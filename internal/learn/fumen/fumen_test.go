package fumen

import (
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func board(t testing.TB, text string) Board {
	t.Helper()
	f, err := game.ParseField(text)
	expect.NoError(t, err)
	return BoardOf(&f)
}

func decode(t testing.TB, text string) []Page {
	t.Helper()
	pages, err := Decode(text)
	expect.NoError(t, err)
	for i := range pages {
		pages[i].stored = ""
	}
	return pages
}

func texts(pages []Page) (all []string) {
	for _, p := range pages {
		all = append(all, p.Text())
	}
	return all
}

// single is worked out by hand: 220 cells unchanged, 6 grey and 14 unchanged; a flat
// I anchored at 7,0 with the comment "Hi"; and an empty page once the row has cleared.
const single = "v115@bhF8NexRYCAIuBAAvhAAAA"

func TestAKnownStringIsReadAndWritten(t *testing.T) {
	pages := []Page{{Board: board(t, "######...."), Piece: game.Block{Kind: game.I, X: 6, Y: -2}, Comment: "Hi"}, {Comment: "Hi"}}
	expect.Equal(t, "pages", decode(t, single), pages)
	expect.Equal(t, "string", Encode(pages...), single)
	expect.Equal(t, "a blank page", Encode(Page{}), "v115@vhAAgH")
	expect.Equal(t, "a blank page of the older version", decode(t, "v110@7eAA4G"), []Page{{}})
}

func TestEachPieceHasItsCellsAboutItsAnchor(t *testing.T) {
	flat, upright := [4]point{{-1, 0}, {0, 0}, {1, 0}, {2, 0}}, [4]point{{0, -2}, {0, -1}, {0, 0}, {0, 1}}
	square := [4]point{{0, -1}, {1, -1}, {0, 0}, {1, 0}}
	for kind, want := range map[game.Kind][2][4]point{
		game.I: {flat, upright},
		game.O: {square, square},
		game.S: {{{-1, -1}, {0, -1}, {0, 0}, {1, 0}}, {{0, -1}, {-1, 0}, {0, 0}, {-1, 1}}},
		game.Z: {{{0, -1}, {1, -1}, {-1, 0}, {0, 0}}, {{0, -1}, {0, 0}, {1, 0}, {1, 1}}},
	} {
		for turn := range game.Turn(4) {
			expect.Equal(t, Letter(kind), cellsOf(anchored(kind, turn, point{})), want[turn%2])
		}
	}
}

// sample has several pages, and is long enough to be broken by ?.
func sample(t testing.TB) []Page {
	return []Page{
		{Board: board(t, "LL.....SS./L...ZZSS.T/L.###ZZ#TT"), Comment: "Fill the gap, 50% of the time"},
		{Board: board(t, "JJJ....OO./..J####OO."), Comment: "次 🙂\n\x1b[2J", Piece: game.Block{Kind: game.T, X: 3, Y: 1}, Unlocked: true},
		{Board: board(t, "IIII.#####"), Below: board(t, "#.########")[0], Rise: true, Mirror: true},
	}
}

func TestAFumenIsFoundAsPeoplePasteIt(t *testing.T) {
	want := sample(t)
	s := Encode(want...)
	data := strings.TrimPrefix(s, "v115@")
	pasted := []string{
		s, " " + s + "\r\n", Viewer + s, "fumen.zui.jp/?D115@" + data, "harddrop.com/fumen/?m115@" + data + "#top",
		"https://knewjade.github.io/fumen-for-mobile/#?d=" + s + "&lng=en", url.QueryEscape(Viewer + s), url.QueryEscape(url.QueryEscape(s)),
		strings.ReplaceAll(s, "?", ""), strings.ReplaceAll(s, "?", "?\n"), strings.ReplaceAll(s, "?", "\u200b"),
		"try " + s + " and then the other TSD", "Is it " + s + "? Thanks", "see [this](" + Viewer + s + ").", "<" + Viewer + s + ">",
		`<a href="` + s + `">here</a>`, "`" + s + "`", "**" + s + "**", s + ", which is 100% mine", s + "です", "100% " + s,
	}
	for width := 20; width < len(s); width++ {
		var wrapped []string
		for row := range slices.Chunk([]byte(s), width) {
			wrapped = append(wrapped, string(row))
		}
		pasted = append(pasted, strings.Join(wrapped, "\n"))
	}
	for _, text := range pasted {
		expect.Equal(t, text, decode(t, text), want)
	}
}

func TestTextAfterAFumenIsNoPage(t *testing.T) {
	after := []string{",TIO,2,2,48,TIO;ITO", " TSpin setup", "\tTSpin", ";ITO", ":87.5%", "|PCO", "(DTCannon)", " McDonald's", "\n" + single, "," + single, single}
	r := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("TSpin setup iPhone YouTube then the other openers PCs TSDs left mirror DTCannon MKOs 100 works")
	for range 2000 {
		r.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
		after = append(after, string(" ,\n"[r.IntN(3)])+strings.Join(words, " "))
	}
	for _, s := range []string{single, Encode(sample(t)...)} {
		want := decode(t, s)
		for _, text := range after {
			expect.Equal(t, text, decode(t, s+text), want)
		}
	}
}

func TestABadStringGetsItsCause(t *testing.T) {
	for text, cause := range map[string]string{
		"hello":                                 "begins with v115@",
		"https://tinyurl.com/abc":               "short link",
		"v105@7eAA4G":                           "version 105",
		"v115@":                                 "page 1 of that fumen cannot be read: it stops short",
		single[:len(single)-1]:                  "page 2 of that fumen cannot be read: it stops short",
		"v115@vhAAgH...":                        "stops short",
		single + "TSpin":                        "if it ends at page 2, put a space",
		"v115@vhBAgH":                           "stops short",
		"v115@vh*AgH":                           `it has '*'`,
		"v115@vhAAgH-vhAAAA":                    `it has '-'`,
		"v115@vh\x1bAgH":                        `it has '\x1b'`,
		"v115@AAuhAgH":                          "colour that does not exist",
		"v115@vhARAA":                           "outside the board",
		strings.Repeat(" ", MaxLength) + single: "the most is 32 KiB",
		Encode(make([]Page, MaxPages+1)...):     "the most is 2000",
	} {
		_, err := Decode(text)
		expect.Error(t, err, cause)
	}
	expect.Equal(t, "pages at the limit", len(decode(t, Encode(make([]Page, MaxPages)...))), MaxPages)
}

func TestALastRunMayPassTheLastCell(t *testing.T) {
	expect.Equal(t, "pages", decode(t, "v115@bhF8OeAgH"), []Page{{Board: board(t, "######....")}})
}

func TestAPageLocksClearsRisesAndMirrors(t *testing.T) {
	p := Page{Board: board(t, "LL......../######...."), Below: board(t, ".#########")[0], Piece: game.Block{Kind: game.I, X: 6, Y: -2}, Rise: true, Mirror: true}
	next, below := p.nextBoard()
	expect.Equal(t, "the next board", next.Lines(), []string{"........LL", "XXXXXXXXX."})
	expect.Equal(t, "under its floor", below, Row{})
	p.Unlocked = true
	next, _ = p.nextBoard()
	expect.Equal(t, "the board after an unlocked page", next, p.Board)
}

func TestAQuizMovesOnWithEachPiece(t *testing.T) {
	// The one comment is stored on the first page, and the others only place pieces.
	follow := func(comment, pieces string) []string {
		pages := []Page{{}}
		pages[0].setText(comment)
		for i, letter := range pieces {
			pages[i].Piece = game.Block{Kind: Piece(letter), Y: 4}
			pages = append(pages, Page{})
			pages[i+1].inherit(&pages[i])
		}
		read := decode(t, Encode(pages...))
		expect.Equal(t, "the last page is of a quiz", read[len(read)-1].Quizzed, pages[0].Quiz != Quiz{})
		return texts(read)
	}
	expect.Equal(t, "hold", follow("#Q=[](L)JZO;well done", "JLZO"), []string{"#Q=[](L)JZO;well done", "#Q=[L](Z)O;well done", "#Q=[Z](O);well done", "#Q=[](O);well done", "well done"})
	expect.Equal(t, "a second quiz", follow("#Q=[](I);#Q=[S] (Z) T", "IOZ"), []string{"#Q=[](I);#Q=[S] (Z) T", "#Q=[S](Z)T", "#Q=[S](Z)T", "#Q=[S](T)"})
	expect.Equal(t, "no quiz", follow("#Q=what", "T"), []string{"#Q=what", "#Q=what"})
}

func TestCommentsAreEscapedAsInJavaScript(t *testing.T) {
	expect.Equal(t, "escaped", string(escape("a+ é次🙂")), "a+%20%E9%u6B21%uD83D%uDE42")
	expect.Equal(t, "stray marks", unescape("5% %u12 %zz%"), "5% %u12 %zz%")
	expect.Equal(t, "a comment that is too long", unescape(string(escape(strings.Repeat("🙂", 400)))), strings.Repeat("🙂", maxComment/12))
}

func TestAnyPagesComeBackAsTheyWere(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		pages := make([]Page, 1+r.IntN(80))
		for i := range pages {
			p := &pages[i]
			if i > 0 {
				p.Board, p.Below = pages[i-1].nextBoard()
			}
			for range r.IntN(20) / 19 * r.IntN(99) {
				*p.cell(r.IntN(cells), Rows) = kinds[r.IntN(len(kinds))]
			}
			if piece := (game.Block{Kind: game.I + game.Kind(r.IntN(7)), Turn: game.Turn(r.IntN(4)), X: r.IntN(12) - 2, Y: r.IntN(25) - 2}); within(piece, Rows) {
				p.Piece = piece
			}
			p.Unlocked, p.Rise, p.Mirror, p.Comment = r.IntN(4) == 0, r.IntN(9) == 0, r.IntN(9) == 0, strings.Repeat("é?", r.IntN(3))
		}
		expect.Equal(t, "pages", decode(t, Encode(pages...)), pages)
	}
}

func TestARecordingHasAPageForEachPiece(t *testing.T) {
	for _, mode := range []game.Mode{game.Dig, game.Classic} {
		s := game.New(game.Setup{Mode: mode, Seed: 4})
		for i := 0; !s.Over(); i++ {
			s.Do(s.Now(), [...]game.Action{game.WallLeft, game.WallRight, game.TurnClockwise}[i%3])
			s.Advance(s.Now() + 12*time.Second) // in which some lock by themselves
		}
		encoder, err := NewGameEncoder(s.Recording())
		expect.NoError(t, err)
		for whole := false; !whole; {
			whole = encoder.Step()
		}
		pages, final := decode(t, encoder.String()), s.Snapshot()
		if extra := len(pages) - final.Pieces; extra != 1 {
			t.Errorf("%v: %d pages for %d pieces", mode, len(pages), final.Pieces)
		}
		expect.Equal(t, "the last board", pages[len(pages)-1].Board, BoardOf(&final.Field))
		for i, p := range pages[:len(pages)-2] {
			if next, _ := p.nextBoard(); !slices.Equal(next[:], pages[i+1].Board[:]) && pages[i+1].Piece.Kind != game.Empty {
				t.Errorf("%v: page %d does not lead to the next", mode, i+1)
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{single, "v110@7eAA4G", Viewer + Encode(sample(f)...), Encode(Page{Quiz: Quiz{game.T, "IO"}, Piece: game.Spawn(game.T)}, Page{Quiz: Quiz{game.I, "O"}})} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		pages, err := Decode(text)
		if err != nil {
			if strings.ContainsFunc(err.Error(), func(r rune) bool { return r < ' ' || r > '~' }) {
				t.Fatalf("the error is not plain text: %q", err)
			}
			return
		}
		again, err := Decode(Encode(pages...))
		if err != nil && len(text) > MaxLength/8 { // Escapes and breaks can lengthen it.
			return
		}
		expect.NoError(t, err)
		expect.Equal(t, "pages", len(again), len(pages))
		for i, p := range pages {
			q := again[i]
			if len(escape(p.Text())) < maxComment/2 {
				expect.Equal(t, "comment", q.Text(), p.Text())
			}
			if q.Board != p.Board || q.Below != p.Below || q.Piece != p.Piece {
				t.Fatalf("page %d came back as %v, not %v", i+1, q, p)
			}
		}
	})
}
