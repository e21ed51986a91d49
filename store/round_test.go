package store

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestRoundsFillOnlyTheHistory(t *testing.T) {
	s, ann, now := fresh(t), account("ann"), time.Now()
	best := must(s.Save(ann, played(game.Marathon, 30, now))).Game
	for i := range 3 * maxRecent {
		round := played(game.Duel, 5, now)
		round.Serial = uint64(1 + i/2) // Each is tried twice.
		expect.NoError(t, s.SaveRound(ann, round, Placing{Place: 1 + i/2%3, Of: 99, Royale: true}))
	}
	player := must(s.Player(ann.Key))
	expect.Equal(t, "the best", player.Best, map[game.Mode]Game{game.Marathon: best})
	expect.Equal(t, "royale wins, and games", [2]int{player.RoyaleWins, player.Games}, [2]int{10, 31})
	expect.Equal(t, "the last placing", player.Recent[0].Placing, Placing{Place: 3, Of: 99, Royale: true})

	expect.NoError(t, s.RemoveScore(player.Recent[2].ID))
	expect.Equal(t, "royale wins once one is removed", must(s.Player(ann.Key)).RoyaleWins, 9)
	expect.Error(t, s.SaveRound(ann, played(game.Duel, 5, now), Placing{Place: 3, Of: 2}), "no game")
	expect.Equal(t, "games stored", checked(t, s).Games, 30)
}
