package store

import (
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

// fill gives each of n players one Marathon with a recording of the given size,
// all on one day. Player 0 has the lowest score.
func fill(tb testing.TB, s *Store, n, size int) {
	tb.Helper()
	const batch = 2000
	random := rand.New(rand.NewPCG(1, 2))
	f := bulky(game.Marathon, size, noon)
	s.db.NoSync = true
	for first := 0; first < n; first += batch {
		expect.NoError(tb, s.update(func(t *txn) error {
			for i := first; i < min(first+batch, n); i++ {
				d, err := t.draft(numbered(i).Key)
				if err != nil {
					return err
				}
				f.Result.Score = min(i, 1) + random.IntN(1+min(i, 1)*50_000)
				d.addToHistory(t.soloEntry(d, f))
				if err := t.store(d); err != nil {
					return err
				}
			}
			return nil
		}))
	}
	s.db.NoSync = false
	expect.NoError(tb, s.db.Sync())
}

func BenchmarkScale(b *testing.B) {
	const recordingSize = 2 << 10
	for _, players := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(players), func(b *testing.B) {
			s := fresh(b)
			fill(b, s, players, recordingSize)
			last := numbered(0)
			for regular := range 10 { // the viewer and nine others have full records
				for i := range 2 * maxRecent {
					must(s.Save(numbered(regular), played([]game.Mode{game.Classic, game.Sprint, game.Ultra, game.Dig}[i%4], 1+i%5, noon)))
				}
			}

			b.Run("TopTenAndLastRank", func(b *testing.B) {
				for b.Loop() {
					expect.Equal(b, "rank", must(s.Board(game.Marathon, AllTime, noon, 10, last.Key)).Own.Rank, players)
				}
			})
			b.Run("TopTenOfRegulars", func(b *testing.B) {
				for b.Loop() {
					must(s.Board(game.Classic, AllTime, noon, 10, last.Key))
				}
			})
			b.Run("Player", func(b *testing.B) {
				for b.Loop() {
					must(s.Player(last.Key))
				}
			})
			random := rand.New(rand.NewPCG(3, 4))
			for _, together := range []int{1, 500} {
				b.Run(fmt.Sprint("Save", together), func(b *testing.B) {
					for b.Loop() {
						var wg sync.WaitGroup
						for range together {
							a, f := numbered(random.IntN(players)), bulky(game.Marathon, recordingSize, noon.Add(time.Hour))
							f.Result.Score = random.IntN(100_000)
							wg.Go(func() { must(s.Save(a, f)) })
						}
						wg.Wait()
					}
				})
			}
			size := must(s.Counts()).Bytes
			expect.NoError(b, s.Close())
			b.Run("Open", func(b *testing.B) {
				for b.Loop() {
					expect.NoError(b, must(Open(s.path)).Close())
				}
				b.ReportMetric(float64(size>>20), "MiB")
			})
			s = open(b, s.path)
			b.Run("Compact", func(b *testing.B) {
				for b.Loop() {
					expect.NoError(b, s.Compact())
				}
			})
		})
	}
}
