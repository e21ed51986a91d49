package arena

import (
	"cmp"
	"strings"
	"testing"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func (g *Gallery) areas() (areas []area) {
	for _, l := range g.Full {
		areas = append(areas, area{l.leftPanel(), l.Well.Y, l.left + l.Well.Width() + l.right, l.Well.Height()})
	}
	for _, w := range g.Wells {
		areas = append(areas, area{w.X, w.Y, w.Width(), w.Height()})
	}
	for _, m := range g.Minis {
		areas = append(areas, area{m.X, m.Y, miniWidth, miniHeight})
	}
	return areas
}

func TestAGallerysWellsAreEqualAndGrowAsTheyBecomeFewer(t *testing.T) {
	for _, window := range [][2]int{{40, 20}, {50, 30}, {79, 24}, {80, 24}, {120, 40}, {160, 45}, {240, 67}} {
		for group := 1; group <= 2; group++ {
			width, height, before := window[0], window[1], 0
			for wells := 98; wells > 0; wells -= group {
				g := NewGallery(rich, width, height, game.Duel, wells, group)
				areas := g.areas()
				for i, a := range areas {
					if a.x < 0 || a.y <= g.heading || a.x+a.width > width || a.y+a.height > height-WellHintRows(width) || a.width != areas[0].width {
						t.Fatalf("at %v, well %d of %d is at %+v", window, i, wells, a)
					}
					for _, b := range areas[:i] {
						if a.x < b.x+b.width && b.x < a.x+a.width && a.y < b.y+b.height && b.y < a.y+a.height {
							t.Fatalf("at %v, two of %d wells overlap: %+v and %+v", window, wells, a, b)
						}
					}
				}
				if len(areas) < 2 && wells > 1 || len(areas)%group != 0 || areas[0].width < before {
					t.Fatalf("at %v, %d of %d wells are shown, %d wide after %d", window, len(areas), wells, areas[0].width, before)
				}
				before = areas[0].width
			}
		}
	}
}

func TestTheLastTwoAreAsLargeAsAPlayersOwnWell(t *testing.T) {
	for _, window := range [][2]int{{80, 24}, {160, 45}} {
		g := NewGallery(rich, window[0], window[1], game.Duel, 2, 1)
		expect.Equal(t, "the size", g.Full[1].Well.Size, NewLayout(rich, window[0], window[1], game.Duel, 0).Well.Size)
	}
}

func TestAMiniNeverTouchesThePreviews(t *testing.T) {
	for width := 40; width <= 100; width++ {
		for _, rivals := range []int{1, 7} {
			l := NewLayout(rich, width, 30, game.Duel, rivals)
			if len(l.Minis) > 0 && l.Minis[0].X < l.rightPanel()+l.right || width >= 50 && l.Shown() == 0 {
				t.Errorf("at %d columns the previews end at %d, and the minis are %+v", width, l.rightPanel()+l.right, l.Minis)
			}
		}
	}
}

func TestATenLetterNameLeavesItsMiniLevelWithTheOthers(t *testing.T) {
	snapshot := game.New(game.Setup{Mode: game.Duel}).Snapshot()
	for _, mark := range []string{"", "!"} {
		rows := strings.Split(shown(rich, miniWidth, miniHeight, func(b Brush) { new(Mini).Paint(b, &snapshot, mark, "alert-swan", &rich.Text) }), "\n")
		expect.Equal(t, "the last two rows", rows[miniHeight-2:miniHeight], []string{" ··········", cmp.Or(mark, " ") + "alert-swan"})
	}
}

func TestPreviewsNeverTouchTheNextPlayersFigures(t *testing.T) {
	for width := 2 * leastFullWidth; width <= 170; width++ {
		for _, height := range []int{20, 24, 45} {
			g := NewGallery(rich, width, height, game.Duel, 2, 1)
			both := g.areas()
			if figures := both[1].x + g.Full[1].leftIndent(); both[0].x < 0 || both[0].x+both[0].width >= figures || both[1].x+both[1].width > width {
				t.Errorf("at %d×%d they are at %+v", width, height, both)
			}
		}
	}
}

func TestWordsThatFitASmallWellLeaveItsWalls(t *testing.T) {
	well := Well{Size: Half, Mode: game.Zen}
	walls := func(words func(Brush)) int {
		return strings.Count(shown(rich, 40, 20, func(b Brush) { well.PaintWalls(b); words(b) }), "┃")
	}
	want := walls(func(Brush) {})
	expect.Equal(t, "walls by a countdown", walls(func(b Brush) { well.Countdown(b, 3, Say("or move to start")) }), want)
	expect.Equal(t, "walls by a banner", walls(func(b Brush) { well.Banner(b, &rich.Gold, Say("PAUSED")) }), want)
}
