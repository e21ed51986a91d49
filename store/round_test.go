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

func TestARoundIsStoredOnceAndGoesWithItsLastGame(t *testing.T) {
	s, now := fresh(t), time.Now()
	ann, bob, cat := account("ann"), account("bob"), account("cat")
	short, long := played(game.Duel, 2, now).Recording, played(game.Duel, 9, now).Recording
	save := func(a Account, name string, place int, bots game.Recording) (ID, game.Recording) {
		expect.NoError(t, s.Rename(a, name))
		solo := played(game.Duel, 8-place, now)
		solo.Round = &Round{Serial: 7, Options: map[string]int{"format": 1}, Keyless: []KeylessWell{{Well: Well{Name: "bot", Place: 4, Recording: bots}, Seat: 9}}}
		expect.NoError(t, s.SaveRound(a, solo, Placing{Place: place, Of: 4}))
		return must(s.Player(a.Key)).Recent[0].ID, solo.Recording
	}
	_, cats := save(cat, "cat", 3, short)
	anns, _ := save(ann, "ann", 1, long)
	_, bobs := save(bob, "bob", 2, short) // The saves of a round can pass each other.
	others := func(v Viewer) []Well { return must(s.ReplayFor(anns, v, now)).Others }
	expect.Equal(t, "the other wells", others(Viewer{}), []Well{{"bob", 2, 0, bobs}, {"cat", 3, 0, cats}, {"bot", 4, 0, long}})

	expect.NoError(t, s.SetSettings(bob, map[string]string{privacySetting: "off"}))
	expect.Equal(t, "a private player, to a stranger and to ann", [2]string{others(Viewer{})[0].Name, others(Viewer{Key: ann.Key})[0].Name}, [2]string{privateRival, "bob"})
	expect.NoError(t, s.Forget(bob.Key))
	expect.Equal(t, "the wells once bob is forgotten", others(Viewer{}), []Well{{"cat", 3, 0, cats}, {"bot", 4, 0, long}})

	stored := func() int {
		return must(read(s, func(t *txn) (int, error) {
			return len(must(rounds.list(t, nil))) + len(must(roundGames.list(t, nil))), nil
		}))
	}
	expect.Equal(t, "the round, and its two games", stored(), 3)
	expect.NoError(t, s.RemoveScore(anns))
	expect.NoError(t, s.Forget(cat.Key))
	expect.Equal(t, "what is left", stored(), 0)
	checked(t, s)
}
