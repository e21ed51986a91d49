package game

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
)

// dropAll drops up to so many pieces at the walls and the middle in turn, and returns their letters.
func dropAll(s *Stage, pieces int) (dealt string) {
	for i := 0; i < pieces && !s.Over(); i++ {
		dealt += string(pieceLetters[s.block.Kind-I])
		s.Do(s.now, [...]Action{WallLeft, WallRight, SoftDrop}[i%3])
		s.Do(s.now, HardDrop)
	}
	return dealt
}

func TestAPositionDealsWhatItsGameWould(t *testing.T) {
	for played := range 12 {
		s := Position{Seed: 3, Queue: "TTIO"}.Start()
		dropAll(s, played)
		from := s.Position()
		from.Board, s.field = Field{}, Field{}
		expect.Equal(t, "pieces", dropAll(from.Start(), 16), dropAll(s, 16))
	}
}

func TestInPracticeOnlyGravityLocksAPiece(t *testing.T) {
	for _, rules := range []Rules{Guideline, League} {
		s := Position{Rules: rules, Queue: "T"}.Start()
		s.Advance(time.Minute)
		expect.Equal(t, "the piece, left alone", s.block, Spawn(T))
		s.Do(s.now, Floor)
		for range 2 * lockResets {
			s.Do(s.now, TurnClockwise)
		}
		s.Advance(time.Hour)
		expect.Equal(t, "pieces with no gravity", s.stats.Pieces, 0)
		s.SetLevel(s.now, 1)
		s.Advance(s.now + 3*time.Second)
		expect.Equal(t, "pieces with gravity", s.stats.Pieces, 1)
	}
}

func TestAClosedQueueEndsWithTheHeldPiece(t *testing.T) {
	s := Position{Queue: "IO", Held: T, Closed: true}.Start()
	expect.Equal(t, "pieces", dropAll(s, 9), "IOT")
	expect.Equal(t, "end", s.end, Finished)

	s = Position{Queue: "I", Closed: true}.Start()
	s.Do(0, Hold)
	expect.Equal(t, "the last piece, after hold", s.block.Kind, I)
}

func TestAPositionKeepsItsChainAndItsGarbage(t *testing.T) {
	board, err := ParseField("##########/.#########/.#########/.#########/.#########/#.########")
	expect.NoError(t, err)
	s := Position{Board: board, Queue: "IO", Chain: 1}.Start()
	expect.Equal(t, "rows once the full one has gone", s.field.Top(), 5)
	s.Receive(0, 8)
	s = s.Position().Start()
	for _, action := range []Action{TurnClockwise, WallLeft, HardDrop, HardDrop} {
		s.Do(0, action)
	}
	expect.Equal(t, "cancelled by a back-to-back quad, and risen", [2]int{s.stats.Cancelled, s.stats.Risen}, [2]int{5, 3})
}

func TestAFullWellEndsPractice(t *testing.T) {
	s := Position{}.Start()
	dropAll(s, 100)
	expect.Equal(t, "end", s.end, ToppedOut)
	expect.Equal(t, "the stack of a game that starts there", s.Position().Start().field, s.field)
}

func TestAReplayReportsEveryLockThoughTheyShareAMoment(t *testing.T) {
	s := New(Setup{Mode: Marathon, Seed: 1})
	var live, replayed []Block
	s.OnLock(func(at Snapshot) { live = append(live, at.Block) })
	dropAll(s, 5)
	s.Advance(25 * time.Second) // The sixth locks by itself.
	r, err := NewReplay(s.Recording())
	expect.NoError(t, err)
	r.OnLock(func(at Snapshot) { replayed = append(replayed, at.Block) })
	r.Seek(r.Length())
	expect.Equal(t, "locks", len(live), 6)
	expect.Equal(t, "replayed", replayed, live)
}
