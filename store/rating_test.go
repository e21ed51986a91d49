package store

import (
	"math"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

// settling returns a duel that also lowers both deviations by a tenth.
func settling(winner, loser Account, at time.Time) Duel {
	d := duelOf(winner, loser, at)
	d.Rate = func(w, l Rating) (Rating, Rating) {
		return Rating{w.Value + 20, w.Deviation * 0.9, 0.05}, Rating{l.Value - 30, l.Deviation * 0.9, 0.07}
	}
	return d
}

// A duelRecord is the part of a Player that duels change.
type duelRecord struct {
	Rating       Rating
	Wins, Losses int
	Last         time.Time
}

func duelsOf(s *Store, a Account) duelRecord {
	p := must(s.Player(a.Key))
	return duelRecord{p.Rating, p.Wins, p.Losses, p.LastDuel}
}

var noDuels = duelRecord{Rating: FirstRating()}

func TestAnAbandonedDuelCostsOnlyTheQuitter(t *testing.T) {
	s := fresh(t)
	d := settling(bob, ann, noon)
	d.Winner, d.Reason = 1, game.Abandoned
	saved := must(s.SaveDuel(d))
	expect.Equal(t, "the winner", duelsOf(s, ann), noDuels)
	expect.Equal(t, "the winner's reason", saved[1].Game.Reason, game.Abandoned)
	expect.Equal(t, "the winner's row", must(s.Board(game.Duel, AllTime, noon, 10, ann.Key)).Own, nil)
	expect.Equal(t, "the quitter", duelsOf(s, bob), duelRecord{Rating{1470, 315, 0.07}, 0, 1, noon})

	expect.NoError(t, s.RemoveScore(saved[1].Game.ID))
	expect.Equal(t, "the winner after its removal", duelsOf(s, ann), noDuels)
	expect.Equal(t, "the quitter after its removal", duelsOf(s, bob), noDuels)

	d.Sides[1].Account = Account{}
	expect.Equal(t, "against a guest", must(s.SaveDuel(d))[0].Game.Reason, game.Friendly)
	checked(t, s)
}

func TestADuelWithAReasonIsUnrated(t *testing.T) {
	s := fresh(t)
	d := duelOf(ann, bob, noon)
	d.Reason = game.SameAddress
	for i, saved := range must(s.SaveDuel(d)) {
		expect.Equal(t, "reason", saved.Game.Reason, game.SameAddress)
		expect.Equal(t, "duels", duelsOf(s, d.Sides[i].Account), noDuels)
	}
}

func TestARatingAgesBetweenRatedDuels(t *testing.T) {
	s := fresh(t)
	must(s.SaveDuel(settling(ann, bob, noon)))
	must(s.SaveDuel(duelOf(ann, Account{}, noon.Add(time.Hour))))
	d := duelOf(ann, cat, noon.Add(7*time.Hour))
	d.Age = func(r Rating, away time.Duration) Rating {
		r.Deviation += away.Hours()
		return r
	}
	saved := must(s.SaveDuel(d))
	expect.Equal(t, "a newcomer's deviation", saved[1].After.Deviation, 350)
	expect.Equal(t, "ann", duelsOf(s, ann), duelRecord{Rating{1530, 315 + 7, 0.05}, 2, 0, d.At})
}

func TestADeviationGrowsAsInGlickmansPaper(t *testing.T) {
	const day = 24 * time.Hour
	// Step 6 of the paper's example takes φ from 1.1513 to 1.152862.
	example := Rating{1500, 1.1513 * 173.7178, 0.05999}
	expect.Equal(t, "φ*", math.Round(example.Aged(day).Deviation/173.7178*1e6), 1152862)
	for _, away := range []time.Duration{-day, 0, day - 1} {
		expect.Equal(t, "within a period", example.Aged(away), example)
	}
	expect.Equal(t, "at most", example.Aged(math.MaxInt64), Rating{1500, 350, 0.05999})
	expect.Equal(t, "never lowered", Rating{1500, 400, 0.06}.Aged(day).Deviation, 400)
}

func TestARatingIsProvisionalUntilSettledAndAfterALongAbsence(t *testing.T) {
	s := fresh(t)
	d := duelOf(ann, bob, noon)
	d.Rate = func(Rating, Rating) (Rating, Rating) { return Rating{1600, 60, 0.06}, Rating{1400, 111, 0.06} }
	must(s.SaveDuel(d))
	for days, want := range map[int]bool{0: false, 78: false, 79: true} {
		board := must(s.Board(game.Duel, AllTime, noon.AddDate(0, 0, days), 10, ann.Key))
		expect.Equal(t, "provisional", []bool{board.Own.Provisional, board.Rows[0].Provisional, board.Rows[1].Provisional}, []bool{want, want, true})
	}
}

func TestRemovingADuelTakesItBack(t *testing.T) {
	s := fresh(t)
	first := must(s.SaveDuel(settling(ann, bob, noon)))
	before := []duelRecord{duelsOf(s, ann), duelsOf(s, bob)}
	last := must(s.SaveDuel(settling(bob, ann, noon.Add(time.Hour))))
	for _, side := range last { // removing the other side's game must not take it back twice
		expect.NoError(t, s.RemoveScore(side.Game.ID))
		expect.Equal(t, "duels", []duelRecord{duelsOf(s, ann), duelsOf(s, bob)}, before)
		expect.Equal(t, "row", must(s.Board(game.Duel, AllTime, noon, 0, ann.Key)).Own.Game, first[0].Game)
	}

	// Bob plays on, until his own game of the first duel is archived.
	at := noon.Add(2 * time.Hour)
	must(s.SaveDuel(settling(bob, cat, at)))
	playOn(s, bob)
	expect.NoError(t, s.RemoveScore(first[0].Game.ID))
	expect.Equal(t, "bob's game", must(s.Replay(first[1].Game.ID)).Game.Reason, game.Annulled)
	expect.Equal(t, "ann", duelsOf(s, ann), noDuels)
	expect.Equal(t, "bob", duelsOf(s, bob), duelRecord{Rating{1520, 283.5, 0.05}, 1, 0, at})
	checked(t, s)
}

func TestResetAndPurge(t *testing.T) {
	s := fresh(t)
	expect.NoError(t, s.Rename(ann, "ann"))
	expect.NoError(t, s.SetSettings(ann, map[string]string{"das": "90"}))
	must(s.Save(ann, played(game.Daily, 2, noon)))
	must(s.Save(ann, held(game.Sprint, 2, noon)))
	expect.NoError(t, s.Suspend(ann, played(game.Zen, 2, noon)))
	won := must(s.SaveDuel(duelOf(ann, bob, noon)))
	other := must(s.SaveDuel(duelOf(ann, cat, noon.Add(time.Minute))))

	expect.NoError(t, s.ResetRating("ANN"))
	expect.Equal(t, "duels", duelsOf(s, ann), noDuels)
	expect.Equal(t, "duel rows", must(s.Board(game.Duel, AllTime, noon, 10, "")).Total, 2)
	expect.Equal(t, "reason", must(s.Replay(won[0].Game.ID)).Game.Reason, game.Annulled)
	expect.NoError(t, s.RemoveScore(won[0].Game.ID))
	expect.Equal(t, "both, after a removal", []duelRecord{duelsOf(s, ann), duelsOf(s, bob)}, []duelRecord{noDuels, noDuels})

	expect.NoError(t, s.Purge("ann"))
	must(s.SaveDuel(duelOf(ann, bob, noon.Add(time.Hour))))
	expect.NoError(t, s.RemoveScore(other[1].Game.ID))
	expect.Equal(t, "a rating from after the purge", duelsOf(s, ann).Rating.Value, 1510)

	expect.NoError(t, s.Purge("ann"))
	expect.Equal(t, "purged", must(s.Find("ann")), Player{
		ID: 1, Name: "ann", Keys: []Key{ann.Key}, Rating: FirstRating(), Settings: map[string]string{"das": "90"},
		Best: map[game.Mode]Game{}, DailyTried: noon.Add(-12 * time.Hour),
	})
	expect.Equal(t, "latest and held", append(must(s.Latest()), must(s.Held())...), nil)
	refused(t, s.Purge("nobody"), ErrNotFound)
	checked(t, s)
}
