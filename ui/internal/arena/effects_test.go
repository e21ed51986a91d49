package arena

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

var update = flag.Bool("update", false, "rewrite the golden frames in testdata")

// A display is one well, on a terminal of its own.
type display struct {
	Well
	brush  Brush
	screen *vt.Emulator
}

func newDisplay(t *theme.Theme, mode game.Mode, height int) *display {
	w := NewWell(t, mode, 50, height)
	w.effects, w.painted = new(effects), new(painted)
	canvas := terminal.NewCanvas(w.Width(), w.Height())
	return &display{w, Brush{Canvas: canvas, Theme: t, Ghost: true}, vt.NewEmulator(w.Width(), w.Height())}
}

// flush returns how many bytes it took to bring the terminal up to date.
func (d *display) flush() int {
	n, _ := d.screen.Write(d.brush.Canvas.Flush(nil, colorprofile.ANSI256))
	return n
}

func (d *display) lines() []string {
	d.flush()
	lines := make([]string, d.Height())
	for y := range lines {
		for x := range d.Width() {
			lines[y] += d.screen.CellAt(x, y).Content
		}
	}
	return lines
}

// steps lists the start of each step of the effects, until all have ended.
var steps = func() (ages []time.Duration) {
	for age := time.Duration(0); age < 1200*time.Millisecond; age += stepTime {
		ages = append(ages, age)
	}
	return ages
}()

func TestGoldenMoments(t *testing.T) {
	ages := []time.Duration{0, stepTime, 2 * stepTime, 4 * stepTime, 9 * stepTime}
	for name, on := range map[string]struct {
		theme  *theme.Theme
		height int
	}{"single": {sixteen, 23}, "half": {rich, 12}, "ascii": {ascii, 18}} {
		var got strings.Builder
		for _, m := range moments {
			d := newDisplay(on.theme, m.setup.Mode, on.height)
			rows := make([]string, d.Height())
			m.play(d.Well, d.brush, ages, func(*game.Snapshot) {
				for y, line := range d.lines() {
					rows[y] += line + " "
				}
			})
			fmt.Fprintln(&got, "==", m.name, "after", ages)
			for _, row := range rows {
				fmt.Fprintln(&got, strings.TrimRight(row, " "))
			}
		}
		path := filepath.Join("testdata", name+".txt")
		if *update {
			expect.NoError(t, os.WriteFile(path, []byte(got.String()), 0o644))
		}
		want, err := os.ReadFile(path)
		expect.NoError(t, err)
		if got.String() != string(want) {
			t.Errorf("the frames differ from %s. To see how, run with -run Golden -update and compare.", path)
		}
	}
}

// everyDisplay runs a check for each moment, at each depth of colour and size of well.
func everyDisplay(check func(where string, m moment, with, without *display)) {
	light := theme.Get(catalog.LightTheme, theme.Terminal{Profile: colorprofile.TrueColor})
	for name, t := range map[string]*theme.Theme{"true colour on white": light, "16 colours": sixteen, "no colour": colourless, "ASCII": ascii} {
		for _, height := range []int{18, 21, 34, 45} {
			for _, m := range moments {
				check(fmt.Sprintf("%s in %s, %d rows high", m.name, name, height), m, newDisplay(t, m.setup.Mode, height), newDisplay(t, m.setup.Mode, height))
			}
		}
	}
}

func TestEveryMomentShowsWithoutHidingThePieceAndThenGoes(t *testing.T) {
	everyDisplay(func(where string, m moment, with, without *display) {
		differs := func(x, y int) bool {
			a, b := with.screen.CellAt(x, y), without.screen.CellAt(x, y)
			blank := a.Content == " " && b.Content == " " && (a.Style.Attrs|b.Style.Attrs)&uv.AttrReverse == 0 // in whatever colour
			return !blank && !a.Equal(b)
		}
		var showing []bool
		var last game.Snapshot
		m.play(with.Well, with.brush, steps, func(s *game.Snapshot) {
			if with.flush() == 0 {
				return
			}
			last = *s
			without.Paint(without.brush, s)
			without.flush()
			size, shows := int(with.Size), false
			for i := range with.Width() * with.Height() {
				shows = shows || differs(i%with.Width(), i/with.Width())
			}
			showing = append(showing, shows)
			for x, y := range with.piece(s).Cells() {
				for half := range size {
					if row := with.floor() - 1 - ((y-with.lowestRow(s))*size+half)/2; row >= 0 && differs(with.left()+x*size+half, row) {
						t.Fatalf("%s hides the piece", where)
					}
				}
			}
		})
		if !showing[0] || showing[len(showing)-1] != inDanger(&last) {
			t.Errorf("%s shows in these of its frames: %v", where, showing)
		}
	})
}

func TestARivalsAttackLeavesTowardsThePlayer(t *testing.T) {
	l := NewLayout(sixteen, 80, 24, game.Duel, 1)
	var text string
	for _, ages := range [][]time.Duration{{0}, steps[:attackSteps]} {
		l.Rivals[0].effects = &effects{rival: true}
		text += shown(sixteen, 80, 24, func(b Brush) { moments[2].play(l.Rivals[0], b, ages, func(*game.Snapshot) {}) })
	}
	expect.Contains(t, text, "‹‹ +4 ┃", "┃ ‹‹ +4")
}

func TestLargeLettersStandClearOfThePiece(t *testing.T) {
	d := newDisplay(sixteen, game.Duel, 23)
	var s game.Snapshot
	moments[2].play(d.Well, d.brush, steps[:1], func(after *game.Snapshot) { s = *after })
	s.Block = game.Block{Kind: game.I, X: 3, Y: 13}
	d.brush.Clock = &Clock{Now: time.Minute + 9*stepTime}
	d.Paint(d.brush, &s)
	expect.Contains(t, strings.Join(d.lines(), "\n"), "█   ████████   █")
}

func TestAJumpShowsNoEffects(t *testing.T) {
	stage := game.New(moments[2].setup)
	for _, action := range quad {
		stage.Do(5*time.Second, action)
	}
	stage.Advance(6 * time.Second)
	after := stage.Snapshot()
	for name, c := range map[string]struct {
		from  time.Duration
		shows bool
	}{"a slow frame": {4500 * time.Millisecond, true}, "a seek": {0, false}, "another player's well": {after.Time, false}} {
		d := newDisplay(sixteen, game.Duel, 23)
		d.brush.Clock = &Clock{Now: time.Minute}
		d.Paint(d.brush, &game.Snapshot{Mode: game.Duel, Time: c.from})
		d.Paint(d.brush, &after)
		expect.Equal(t, "effects after "+name, d.painted.scene != scene{}, c.shows)
	}
}

// fastGame calls look sixty times a second with a bot's game under attack, which
// is sped up so many times. The bot places three pieces in a second of its own.
func fastGame(speed, seconds int, look func(now time.Duration, s *game.Snapshot)) {
	stage, player := game.New(game.Setup{Mode: game.Duel, Rules: game.League, Seed: 1}), bot.New(5, 1)
	for frame := range 60 * seconds {
		now := time.Duration(frame) * time.Second / 60
		player.Play(stage, now*time.Duration(speed))
		if frame%(120/speed) == 0 {
			stage.Receive(stage.Now(), 2)
		}
		s := stage.Snapshot()
		look(now, &s)
	}
}

func TestNothingFlashesMoreThanThreeTimesASecond(t *testing.T) {
	// In ASCII these effects can be told by their glyphs.
	effects := map[string]func(line string) bool{
		"a trail":            func(line string) bool { return strings.Contains(line[2:22], "'") },
		"a cleared row":      func(line string) bool { return strings.Contains(line[2:22], "==") },
		"garbage that comes": func(line string) bool { return line[:2] == ">>" },
	}
	for _, speed := range []int{3, 8} { // a person's best, and the fastest replay
		d := newDisplay(theme.Get(catalog.ASCIITheme, theme.Terminal{Profile: colorprofile.ANSI}), game.Duel, 23)
		looks, changes := map[string]any{}, map[string][]time.Duration{}
		fastGame(speed, 15, func(now time.Duration, s *game.Snapshot) {
			d.brush.Clock = &Clock{Now: now}
			d.Paint(d.brush, s)
			lines := d.lines()[:d.floor()]
			see := func(name string, look any) {
				if before, seen := looks[name]; seen && look != before {
					changes[name] = append(changes[name], now)
				}
				looks[name] = look
			}
			for name, shows := range effects {
				see(name, slices.ContainsFunc(lines, shows))
			}
			see("the walls", d.screen.CellAt(d.Width()-1, d.floor()).Style.Fg)
			// Pieces pass in front of these, which is not a flash.
			show := d.painted.scene
			see("garbage that rises", show.risen > 0)
			see("an attack", show.attackStep > 0)
			see("sparks", show.sparkStep > 0)
			see("a headline", show.headline)
		})
		for name := range looks {
			at := changes[name]
			if len(at) < 2 {
				t.Errorf("at %d times the speed, %s never showed", speed, name)
			}
			for i := range len(at) - 6 { // A flash is two changes.
				if at[i+6]-at[i] < time.Second {
					t.Errorf("at %d times the speed, %s changed at %v", speed, name, at[i:i+7])
					break
				}
			}
		}
	}
}

func TestEffectsLeaveNothingStaleWhenOnlyWhatChangedIsPainted(t *testing.T) {
	for _, height := range []int{12, 18, 23, 34, 45} {
		d := newDisplay(rich, game.Duel, height)
		var last game.Snapshot
		shortCuts := 0
		fastGame(1, 20, func(now time.Duration, s *game.Snapshot) {
			d.brush.Clock = &Clock{Now: now}
			short, stale := paintAndCheck(d.Well, d.brush, &last, s)
			if len(stale) > 0 {
				t.Fatalf("%d rows high, at %v a full paint changed %q", height, now, stale)
			} else if short {
				shortCuts++
			}
			if d.brush.Clock.Due != 0 && d.brush.Clock.Due <= now {
				t.Fatalf("at %v, a frame is due at %v", now, d.brush.Clock.Due)
			}
		})
		if shortCuts < 600 {
			t.Errorf("%d rows high, only %d of 1,200 frames took the short cut", height, shortCuts)
		}
	}
}

func TestLeagueClearsAreNamed(t *testing.T) {
	l := NewLayout(rich, 80, 24, game.Duel, 1)
	for want, s := range map[string]game.Snapshot{
		"S-SPIN":    {Last: game.Clear{Lines: 2, Spin: game.MiniSpin, Kind: game.S}},
		"SURGE 6":   {Last: game.Clear{Lines: 1, Surge: 6}},
		"B2B ×3":    {B2B: 3, Time: time.Minute},
		"B2B ×5 ★5": {B2B: 5, Time: time.Minute},
	} {
		s.Mode, s.Rules = game.Duel, game.League
		expect.Contains(t, shown(rich, 80, 24, func(b Brush) { l.Paint(b, &s) }), want)
	}
}

func TestACountdownFitsEveryWellAndLeavesThePiece(t *testing.T) {
	s := game.New(game.Setup{Mode: game.Duel, Rules: game.League}).Snapshot()
	for name, theme := range themes {
		for _, height := range []int{18, 21, 23, 34, 45} {
			d := newDisplay(theme, game.Duel, height)
			d.Paint(d.brush, &s)
			before := d.lines()
			d.Countdown(d.brush, 3, Say("get ready"), Text{}, Say("unrated: you are both at one address"))
			after, top := d.lines(), d.tall(2)
			if !slices.Equal(before[:top], after[:top]) || !strings.Contains(strings.Join(after[:d.floor()], "\n"), "address") {
				t.Errorf("in %s, %d rows high:\n%s", name, height, strings.Join(after, "\n"))
			}
		}
	}
}
