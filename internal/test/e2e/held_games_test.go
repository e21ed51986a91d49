package e2e

import (
	"cmp"
	"fmt"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/server"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func reviewingAbove(pps float64) option {
	return func(c *server.Config) { c.ReviewAbove = pps }
}

// A test's player places 4 pieces a second in process, and fewer over a slow link.
var reviewingAll = reviewingAbove(0.5)

type printedHeld struct {
	printedRow
	PPS float64 `json:"pps"`
}

func (s *testServer) held() []printedHeld { return ask[[]printedHeld](s, s.adminKey, "admin held") }

// playFast plays the Daily or a Marathon well, for just long enough to be held.
func (p *player) playFast() {
	p.letPass(3 * time.Second)
	p.place(40)
	p.topOut()
	p.letPass(time.Second)
}

func TestAFastGameWaitsForAnAdmin(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		reason := game.HeldForReview.String()
		s.asAdmin("held", "No game")
		s.asAdmin("held --json", "[]")
		ann := s.play(s.keyNamed("ann"), "play daily", smallest)
		ann.playFast()
		ann.reads("Not ranked yet: " + reason + " Saved")
		ann.seesNo("personal best")
		played := s.lastGame(ann.key)
		expect.Equal(t, "the reason in the history", played.Unranked, reason)
		s.prints(ann.key, "me", "unranked: "+reason)
		records := s.play(ann.key, "", smallest)
		records.pick("Your records")
		records.press(right)
		records.reads("in review " + reason)
		expect.Equal(t, "rows", len(s.namesOn("daily")), 0)

		held := s.held()
		if len(held) != 1 || held[0].Name != "ann" || held[0].printedResult != played {
			t.Fatalf("held: %+v, want %+v", held, played)
		}
		pace := fmt.Sprintf("%.2f", 1000*float64(played.Pieces)/float64(played.MS))
		expect.Equal(t, "the pace", fmt.Sprintf("%.2f", held[0].PPS), pace)
		s.asAdmin("held", "ann", "daily", played.Replay, pace+" pieces/s")
		s.asAdmin("player ann", "Held for review", pace+" pieces/s")

		s.asAdmin("approve "+played.Replay, "ann", "rank 1 of 1")
		ann.reads("Ranked: an admin has approved it")
		records.seesNo("in review")
		expect.Equal(t, "today's board", s.namesOn("daily --today"), []string{"ann"})
		expect.Equal(t, "games still held", len(s.held()), 0)
		s.refuse(s.adminKey, "admin approve "+played.Replay, "not waiting for review")
		s.refuse(s.adminKey, "admin approve zzzz", "no replay")
	}, reviewingAll)
}

func TestAHeldGameOutlivesARestartAndCanBeRejected(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann := s.play(s.keyNamed("ann"), "play daily")
		ann.letPass(3 * time.Second)
		ann.place(40)
		ann.hangUp() // A Daily that is left is ranked as it stands.
		s.restart()
		held := s.held()
		expect.Equal(t, "games held", len(held), 1)
		s.asAdmin("remove-score " + held[0].Replay)
		expect.Equal(t, "games held and rows", len(s.held())+len(s.namesOn("daily")), 0)
		expect.Equal(t, "a second try", s.loseGame(ann.key, "daily").Unranked, game.NotFirstTry.String())
	}, reviewingAll)
}

func TestOnlyALongFastRankedGameIsHeld(t *testing.T) {
	for name, c := range map[string]struct {
		limit   float64
		command string
		pieces  int
		want    game.Reason
	}{
		"fast":        {0.5, "play daily", 40, game.HeldForReview},
		"short":       {0.5, "play daily", 39, game.NoReason},
		"slow":        {6, "play daily", 40, game.NoReason},
		"no limit":    {0, "play daily", 40, game.NoReason},
		"chosen seed": {0.5, "play daily --seed 1", 40, game.ChosenSeed},
	} {
		t.Run(name, func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				ann := s.play(s.keyNamed("ann"), c.command)
				ann.letPass(3 * time.Second)
				ann.place(c.pieces)
				ann.hangUp()
				played := s.lastGame(ann.key)
				expect.Equal(t, "pieces", played.Pieces, c.pieces)
				expect.Equal(t, "the reason", cmp.Or(played.Unranked, game.NoReason.String()), c.want.String())
			}, reviewingAbove(c.limit))
		})
	}
}
