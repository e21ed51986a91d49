package bot

import (
	"fmt"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
)

// BenchmarkMove measures one piece: choosing, every press, and the Stage's work.
func BenchmarkMove(b *testing.B) {
	for level := MinLevel; level <= MaxLevel; level++ {
		b.Run(fmt.Sprint(level), func(b *testing.B) {
			s, bot := game.New(game.Setup{Mode: game.Zen}), New(level, 0)
			var now time.Duration
			b.ReportAllocs()
			for b.Loop() {
				for piece := s.Stats().Pieces; s.Stats().Pieces == piece; {
					now = bot.Play(s, now)
				}
			}
		})
	}
}

// BenchmarkRoyaleSecond measures one second of 98 bots and their Stages. Each
// attacks its neighbour, and one that loses starts again, so all 98 always play.
func BenchmarkRoyaleSecond(b *testing.B) {
	type seat struct {
		level     Level
		bot       *Bot
		stage     *game.Stage
		delivered int
	}
	var seed uint64
	sit := func(level Level) seat {
		seed++
		return seat{level: level, bot: New(level, seed), stage: game.New(game.Setup{Mode: game.Duel, Seed: seed})}
	}
	var seats []seat
	for i, count := range []int{35, 30, 20, 10, 3} {
		for range count {
			seats = append(seats, sit(MinLevel+Level(i)))
		}
	}
	b.ReportAllocs()
	for b.Loop() {
		for range time.Second / tick {
			for i := range seats {
				s, target := &seats[i], seats[(i+1)%len(seats)].stage
				s.bot.Play(s.stage, s.stage.Now()+tick)
				sent := s.stage.Stats().Sent
				target.Receive(target.Now(), sent-s.delivered)
				s.delivered = sent
				if s.stage.Over() {
					*s = sit(s.level)
				}
			}
		}
	}
}
