package puzzle

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/bot/stack"
	"github.com/sshtris/sshtris/internal/learn/coach"
	"github.com/sshtris/sshtris/internal/test/expect"
)

var noon = time.Unix(1_800_000_000, 0)

// coveredWell returns the mistake of dropping an O over a well some rows deep.
func coveredWell(t *testing.T, rows int, next game.Queue) coach.Mistake {
	t.Helper()
	board, err := game.ParseField(strings.Repeat("/#########.", rows)[1:])
	expect.NoError(t, err)
	s := game.New(game.Setup{Mode: game.Sprint, Board: board, Queue: "O" + next})
	s.Do(0, game.WallRight)
	s.Do(0, game.HardDrop)
	review, err := coach.Begin([]game.Recording{s.Recording()}).Finish(func() error { return nil })
	expect.NoError(t, err)
	return review.Mistakes[0]
}

// progress is a player's settings.
type progress map[string]string

func (p progress) deck() *Deck { return new(Load(func(name string) string { return p[name] })) }

func TestAnyGoodMoveSolvesAPuzzle(t *testing.T) {
	m := coveredWell(t, 3, "JLTSZ")
	p, ok := FromMistake(&m, noon)
	expect.Equal(t, "it is a puzzle, with its queue", fmt.Sprint(ok, p.Start.Queue), fmt.Sprint(true, game.Queue("OJLTSZ")))
	why, good := p.Assess(m.Played)
	expect.Equal(t, "the mistake again", []any{why, good}, []any{"This left three holes.", false})

	others := 0
	for _, move := range bot.Placements(p.view()) {
		_, good := p.Assess(move)
		switch holes := stack.Of(&p.Start.Board).NewHoles(move.Block).Count(); {
		case move == p.Answer && !good, holes > 1 && good:
			t.Errorf("%+v leaves %d holes, and good is %v", move, holes, good)
		case move != p.Answer && good:
			others++
		}
	}
	if others == 0 {
		t.Error("only the coach's own move is accepted")
	}
}

func TestAMissedPuzzleReturnsLater(t *testing.T) {
	settings := progress{}
	mistakes := []coach.Mistake{coveredWell(t, 3, "JLTSZ"), coveredWell(t, 4, "JLTSZ")}
	maps.Copy(settings, settings.deck().Add(mistakes, noon))
	expect.Equal(t, "changes from the same game again", len(settings.deck().Add(mistakes, noon)), 0)

	now := noon
	// try answers the first puzzle that is due, and returns the heights of those that then are.
	try := func(solved bool, wait time.Duration) (heights []int) {
		now = now.Add(time.Minute)
		maps.Copy(settings, settings.deck().Answer(&settings.deck().Due(now)[0], solved, now))
		now = now.Add(wait)
		for _, p := range settings.deck().Due(now) {
			heights = append(heights, p.Start.Board.Top())
		}
		return heights
	}
	expect.Equal(t, "after a miss", try(false, 0), []int{4, 3})
	expect.Equal(t, "after a solution", try(true, 0), []int{3})
	expect.Equal(t, "once the missed one is solved", try(true, time.Hour), nil)
	now = now.Add(24 * time.Hour)
	expect.Equal(t, "once it is solved the next day", try(true, 1000*time.Hour), nil)
}

func TestAFullDeckKeepsWhatWasMissed(t *testing.T) {
	var deck Deck
	for rows := 2; rows <= maxRows; rows++ {
		now := noon.Add(time.Duration(rows) * time.Minute)
		for name, value := range deck.Add([]coach.Mistake{coveredWell(t, rows, "JLTSZ")}, now) {
			if len(value) > 200 { // The store takes 256 bytes, and the optional fields need the rest.
				t.Errorf("%s is %d bytes long", name, len(value))
			}
		}
		if rows == 2 {
			deck.Answer(deck[0], false, now)
		}
	}
	due := deck.Due(noon.Add(time.Hour))
	expect.Equal(t, "the count, the oldest and the newest", []int{len(due), due[0].Start.Board.Top(), due[len(due)-1].Start.Board.Top()}, []int{MaxPuzzles, 2, maxRows})
}

// A player's own client may store anything.
func FuzzDecode(f *testing.F) {
	const good = `{"m":"sprint","b":[511,511],"q":"OJ","a":[2,0,0,2,0],"due":1}`
	f.Add(good)
	for _, change := range [][2]string{{"sprint", "nes"}, {"511", "1023"}, {"511", "65535"}, {"OJ", "O?"}, {"[2,0,0", "[99,9,-50"}, {`"due"`, `"r":77,"h":3,"due"`}} {
		f.Add(strings.Replace(good, change[0], change[1], 1))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if p := decode(text); p != nil {
			_, good := p.Assess(p.Answer)
			expect.Equal(t, "the answer is good", good, true)
			expect.Equal(t, "stored again", decode(encode(p)), p)
		}
	})
}
