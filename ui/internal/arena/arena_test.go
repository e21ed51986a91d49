package arena

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/vt"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

var (
	rich       = theme.Get(catalog.DarkTheme, theme.Terminal{Profile: colorprofile.ANSI256})
	sixteen    = theme.Get(catalog.DarkTheme, theme.Terminal{Profile: colorprofile.ANSI})
	colourless = theme.Get(catalog.DarkTheme, theme.Terminal{Profile: colorprofile.ASCII})
	ascii      = theme.Get(catalog.ASCIITheme, theme.Terminal{Profile: colorprofile.ASCII})
	themes     = map[string]*theme.Theme{"256 colours": rich, "16 colours": sixteen, "ASCII": ascii}
)

// shown paints on a new canvas, and returns what a terminal then shows.
func shown(t *theme.Theme, width, height int, paint func(Brush)) string {
	canvas, screen := terminal.NewCanvas(width, height), vt.NewEmulator(width, height)
	paint(Brush{Canvas: canvas, Theme: t, Ghost: true})
	_, _ = screen.Write(canvas.Flush(nil, colorprofile.ASCII))
	return screen.String()
}

func TestTheWellIsAsLargeAsTheWindowAllows(t *testing.T) {
	for _, c := range []struct {
		theme                 *theme.Theme
		width, height, rivals int
		want                  Size
	}{
		{rich, 40, 20, 0, Half}, {rich, 40, 20, 1, Half}, {sixteen, 40, 20, 0, Single}, {ascii, 40, 20, 1, Single},
		{rich, 45, 30, 0, Single}, {rich, 100, 22, 1, Single}, {rich, 80, 23, 98, Single},
		{rich, 120, 35, 0, OneAndAHalf}, {rich, 120, 35, 1, OneAndAHalf}, {sixteen, 120, 35, 98, OneAndAHalf},
		{rich, 160, 45, 98, OneAndAHalf}, {rich, 83, 46, 0, Double}, {rich, 136, 46, 1, Double},
	} {
		if got := NewLayout(c.theme, c.width, c.height, game.Duel, c.rivals).Well.Size; got != c.want {
			t.Errorf("%d×%d with %d rivals has cells %d wide, want %d", c.width, c.height, c.rivals, got, c.want)
		}
	}
}

// parts returns every rectangle that a layout draws in.
func (l *Layout) parts() []image.Rectangle {
	rect := func(x, y, width, height int) image.Rectangle { return image.Rect(x, y, x+width, y+height) }
	top := l.panelTop() - 1
	parts := []image.Rectangle{
		rect(l.Well.X, l.Well.Y, l.Well.Width(), l.Well.Height()),
		rect(l.leftPanel(), top, l.left, l.bottom-top), rect(l.rightPanel(), top, l.right, l.bottom-top),
		rect(l.news.x, l.news.y, l.news.width, l.news.height),
	}
	for _, w := range l.Rivals {
		parts = append(parts, rect(w.X, w.Y, w.Width()+rivalPanel, w.Height()))
	}
	for _, m := range l.Minis {
		parts = append(parts, rect(m.X+1, m.Y, game.Width, miniHeight))
	}
	return parts
}

func TestEveryLayoutFitsItsWindow(t *testing.T) {
	games := []struct {
		mode   game.Mode
		rivals int
	}{{game.Sprint, 0}, {game.Classic, 0}, {game.Duel, 1}, {game.Duel, 2}, {game.Duel, 98}}
	for name, theme := range themes {
		for width := 40; width <= 170; width++ {
			for height := 20; height <= 48; height++ {
				for _, g := range games {
					l := arrange(sizes(theme), width, height, g.mode, g.rivals)
					where := func() string {
						return fmt.Sprintf("%s with %d rivals, at %d×%d in %s", g.mode, g.rivals, width, height, name)
					}
					parts := l.parts()
					for i, part := range parts {
						if !part.In(image.Rect(0, 0, width, min(l.height, height-1))) {
							t.Fatalf("%s: part %d is at %v", where(), i, part)
						}
						for j, other := range parts[:i] {
							if part.Overlaps(other) {
								t.Fatalf("%s: parts %d and %d overlap", where(), i, j)
							}
						}
					}
					if f := l.Figures(Brush{}); g.mode != game.Classic && (f.y+(mostFigures-1)*f.step+2 > l.bottom || l.previews() < 4) {
						t.Fatalf("%s: the panels are too short", where())
					}
					if g.rivals > 0 && l.Shown() == 0 && (theme.Blends || width >= 50) {
						t.Fatalf("%s: no rival is shown", where())
					}
				}
			}
		}
	}
}

// play calls look after each of some seeded random moves, through stacks of every height.
func play(moves int, look func(*game.Snapshot)) {
	actions := []game.Action{game.Left, game.Right, game.WallLeft, game.WallRight, game.TurnClockwise, game.SoftDrop, game.Floor, game.HardDrop}
	random, stage := rand.New(rand.NewPCG(1, 2)), game.New(game.Setup{Mode: game.Dig})
	for range moves {
		if stage.Do(stage.Now(), actions[random.IntN(len(actions))]); stage.Over() {
			stage = game.New(game.Setup{Mode: game.Marathon, Seed: random.Uint64()})
		}
		s := stage.Snapshot()
		look(&s)
	}
}

// paintAndCheck paints a snapshot as a screen would, and reports whether that was only
// a move. It returns what painting every cell then changes, which should be nothing.
func paintAndCheck(w Well, b Brush, last, s *game.Snapshot) (short bool, stale []byte) {
	if short = w.PaintMove(b, last, s); !short {
		w.Paint(b, s)
	}
	*last = *s
	b.Canvas.Flush(nil, colorprofile.ANSI256)
	w.painted.forget()
	w.Paint(b, s)
	return short, b.Canvas.Flush(nil, colorprofile.ANSI256)
}

func TestPaintingWhatChangedGivesTheWholePictureAtEverySize(t *testing.T) {
	for name, theme := range themes {
		for _, height := range []int{12, 18, 21, 23, 34, 45} {
			well, b := NewWell(theme, game.Marathon, 50, height), Brush{Canvas: terminal.NewCanvas(50, height), Theme: theme, Ghost: true}
			well.painted = new(painted)
			var last game.Snapshot
			shortCuts := 0
			play(500, func(s *game.Snapshot) {
				short, stale := paintAndCheck(well, b, &last, s)
				if len(stale) > 0 {
					t.Fatalf("in %s, %d rows high, a full paint changed %q", name, height, stale)
				} else if short {
					shortCuts++
				}
			})
			if shortCuts == 0 {
				t.Errorf("in %s, %d rows high, no move was painted alone", name, height)
			}
		}
	}
}

func TestACutDownWellShowsThePieceClearOfTheStack(t *testing.T) {
	well := NewLayout(ascii, 40, 20, game.Marathon, 0).Well
	scrolled := false
	play(3000, func(s *game.Snapshot) {
		lowest := well.lowestRow(s)
		scrolled = scrolled || lowest > 0
		for x, y := range well.piece(s).Cells() {
			if y < lowest+well.rows() && s.Field.At(x, y) == game.Empty || y >= game.Marathon.Rows()+game.Marathon.SpawnRows() {
				continue
			}
			t.Fatalf("with a stack of %d, the piece has a cell at %d,%d", s.Field.Top(), x, y)
		}
	})
	if !scrolled {
		t.Error("the well never scrolled")
	}
}

func TestHalfBlocksKeepCellsSquare(t *testing.T) {
	stage := game.New(game.Setup{Mode: game.Marathon, Seed: 1})
	for range 5 {
		stage.Do(0, game.HardDrop)
	}
	s := stage.Snapshot()
	for _, size := range sizes(rich) {
		well, _ := wellOf(size, game.Marathon, 50)
		text := shown(colourless, 50, 50, func(b Brush) {
			b.Ghost = false
			well.Paint(b, &s)
		})
		halves := 2*strings.Count(text, "█") + strings.Count(text, "▀") + strings.Count(text, "▄")
		expect.Equal(t, fmt.Sprint("the half blocks in six pieces at size ", size), halves, 6*4*int(size*size))
	}
}

func TestNoNameIsCutOff(t *testing.T) {
	for _, name := range []string{"bot-98 L5", "bot-120 L5", "guest-123456", "snappy-salmon", "a-bcdefghijklmno", "abcdefghijklmn-o", "abcdefghijklmnop"} {
		painters := map[string]func(Brush){
			"a mini": func(b Brush) { new(Mini).Paint(b, new(game.Snapshot), "!", name, &b.Theme.Text) },
		}
		for _, size := range sizes(rich) {
			well, _ := wellOf(size, game.Duel, 50)
			painters[fmt.Sprint("the floor at size ", size)] = func(b Brush) { well.Name(b, Say(name), &b.Theme.Text) }
			painters[fmt.Sprint("a banner at size ", size)] = func(b Brush) { well.Banner(b, &b.Theme.Text, Say("WINNER"), Say(name)) }
		}
		squeezed := func(text string) string { return strings.Join(strings.Fields(text), "") }
		for where, paint := range painters {
			if text := shown(rich, 50, 50, paint); !strings.Contains(squeezed(text), squeezed(name)) {
				t.Errorf("%s does not show %q:\n%s", where, name, text)
			}
		}
	}
}

func TestLongNewsIsShownAPartAtATime(t *testing.T) {
	const news = "abcdefghijklmnop knocked out qrstuvwxyzabcdef"
	l := NewLayout(rich, 80, 24, game.Duel, 98)
	first := shown(rich, 80, 24, func(b Brush) { l.News(b, Say(news), 0) })
	second := shown(rich, 80, 24, func(b Brush) { l.News(b, Say(news), newsTurn) })
	expect.Equal(t, "the news", strings.Join(strings.Fields(first+" "+second), " "), news)
}
