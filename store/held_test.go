package store

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func held(mode game.Mode, pieces int, at time.Time) Solo {
	f := played(mode, pieces, at)
	f.Result.Reason = game.HeldForReview
	return f
}

// playOn pushes all that a player has out of their recent games.
func playOn(s *Store, a Account) {
	s.db.NoSync = true
	for range maxRecent {
		must(s.Save(a, played(game.Zen, 1, noon)))
	}
}

func heldIDs(s *Store) (ids []ID) {
	for _, row := range must(s.Held()) {
		ids = append(ids, row.Game.ID)
	}
	return ids
}

func TestAHeldGameWaitsAndIsRankedAsOfWhenItWasPlayed(t *testing.T) {
	s := fresh(t)
	saved := must(s.Save(ann, held(game.Classic, 3, noon)))
	expect.Equal(t, "saved", saved, Saved{Game: saved.Game, Name: saved.Name})
	playOn(s, ann)
	tomorrow := noon.AddDate(0, 0, 1)
	must(s.Save(bob, played(game.Classic, 3, tomorrow)))
	expect.NoError(t, s.Prune(tomorrow))
	expect.Equal(t, "held", must(s.Held()), []Row{{Name: saved.Name, Game: saved.Game}})
	expect.Equal(t, "rows", must(s.Board(game.Classic, AllTime, noon, 10, "")).Total, 1)

	approved := must(s.Approve(saved.Game.ID))
	expect.Equal(t, "ahead of the later tie", []int{approved.Rank, approved.Of}, []int{1, 2})
	expect.Equal(t, "its day's board", must(s.Board(game.Classic, Today, noon, 10, "")).Rows[0].Game, approved.Game)
	expect.Equal(t, "the next day's rows", must(s.Board(game.Classic, Today, tomorrow, 10, "")).Total, 1)
	expect.Equal(t, "still held", heldIDs(s), nil)
	refused(t, errOf(s.Approve(saved.Game.ID)), nil)
	refused(t, errOf(s.Approve(999)), ErrNotFound)
	checked(t, s)
}

func TestAHeldDailySpendsTheTry(t *testing.T) {
	s := fresh(t)
	f := held(game.Daily, 2, noon)
	first := must(s.Save(ann, f)).Game
	expect.NoError(t, s.ReturnDaily(ann.Key, f.Serial))
	expect.Equal(t, "a second try", must(s.Save(ann, held(game.Daily, 3, noon))).Game.Reason, game.NotFirstTry)

	must(s.Save(bob, held(game.Daily, 4, noon.Add(time.Minute))))
	expect.NoError(t, s.Link(bob, ann))
	expect.Equal(t, "held after a link", heldIDs(s), []ID{first.ID})
	expect.Equal(t, "rank", must(s.Approve(first.ID)).Rank, 1)
	expect.Equal(t, "another try", must(s.ClaimDaily(ann, 99, noon)), false)
	checked(t, s)
}

func TestEveryHeldGameWaitsHoweverOld(t *testing.T) {
	s := fresh(t)
	s.db.NoSync = true
	var ids []ID
	for range 2 * maxRecent {
		ids = append(ids, must(s.Save(ann, held(game.Classic, 2, noon))).Game.ID)
	}
	s.SetMaxData(1)
	expect.NoError(t, s.Prune(noon))
	expect.Equal(t, "held, without their replays", heldIDs(s), ids)
	expect.Equal(t, "rank", must(s.Approve(ids[0])).Rank, 1)
	checked(t, s)
}
