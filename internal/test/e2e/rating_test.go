package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/store"
)

type printedRating struct {
	Rating, Deviation float64
	Provisional       bool
	Wins, Losses      int
}

func (s *testServer) ratingOf(key ssh.Signer) printedRating {
	s.t.Helper()
	return ask[printedRating](s, key, "me")
}

var newRating = printedRating{Rating: 1500, Deviation: 350, Provisional: true}

func TestADuelAtOneAddressIsUnratedAndBothAreToldFirst(t *testing.T) {
	for _, addresses := range [][2]string{{"198.51.100.7", "198.51.100.7"}, {"2001:db8::1", "2001:db8::2"}} {
		t.Run(addresses[0], func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				ann, bob := s.playFrom(addresses[0], s.keyNamed("ann"), "duel"), s.playFrom(addresses[1], s.keyNamed("bob"), "duel", smallest)
				for _, p := range []*player{ann, bob} {
					p.WaitFor("get ready")
					p.reads("unrated: you are both at one address")
				}
				bob.awaitRound()
				bob.throwMatch()
				s.hasRatings("[]")
				for _, p := range []*player{ann, bob} {
					p.reads("unrated: you are both at one address")
					expect.Equal(t, "the reason", s.lastGame(p.key).Unranked, game.SameAddress.String())
				}

				ann.press("r")
				bob.press("r")
				bob.sees("get ready")
				bob.press("q" + enter)
				expect.Equal(t, "the quitter's rating", s.ratingOf(bob.key), newRating)
			}, limitingAddresses)
		})
	}
}

func TestADuelBetweenTwoAddressesIsRated(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann, bob := s.playFrom("2001:db8::1", s.keyNamed("ann"), "duel"), s.playFrom("2001:db8:0:1::1", s.keyNamed("bob"), "duel")
		ann.WaitFor("get ready")
		ann.seesNo("unrated")
		bob.awaitRound()
		bob.throwMatch()
		s.hasRatings(annBeatBob)
	}, limitingAddresses)
}

func TestADuelGivenUpBeforeItsFirstPieceCostsOnlyTheQuitter(t *testing.T) {
	for name, giveUp := range map[string]func(*player){
		"in the countdown": func(p *player) { p.press("q" + enter) },
		"after a move":     func(p *player) { p.awaitRound(); p.press(left + ctrlC) },
		// Pieces fall and lock by themselves while the seat is held.
		"by hanging up": func(p *player) { p.client.Cut(); p.letPass(room.SeatHeld + time.Second) },
	} {
		t.Run(name, func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				ann, bob := s.play(s.keyNamed("ann"), "duel", smallest), s.play(s.keyNamed("bob"), "duel")
				bob.WaitFor("get ready")
				s.settle()
				giveUp(bob)
				ann.reads("YOU WIN unrated: they left before their first piece")
				s.hasRatings("[{bob 1337.69}]")
				expect.Equal(t, "the winner's rating", s.ratingOf(ann.key), newRating)
				expect.Equal(t, "the reason", s.lastGame(ann.key).Unranked, game.Abandoned.String())
			})
		})
	}
}

// showsRating checks each place where a player who has duelled sees their rating.
func (s *testServer) showsRating(key ssh.Signer, rating string, provisional bool) {
	t := s.t
	t.Helper()
	shows := func(where, text, mark string) {
		t.Helper()
		if !strings.Contains(text, rating) || strings.Contains(text, mark) != provisional {
			t.Errorf("%s should show %s, provisional: %v:\n%s", where, rating, provisional, text)
		}
	}
	for _, size := range []sshtest.Option{smallest, sshtest.Size(80, 24)} {
		p := s.play(key, "", size)
		p.press(right)
		shows("the menu", p.Text(), rating+"?")
		p.press(left + left + enter)
		p.press(left)
		shows("the leaderboard", p.Text(), rating+"?")
		shows("the leaderboard", p.Text(), "? is provisional")
		p.press("q" + down + enter)
		shows("the records", p.Text(), rating+"?")
		p.hangUp()
	}
	for _, command := range []string{"me", "scores duel"} {
		shows(command, s.run(key, command), "provisional")
		expect.Contains(t, s.run(key, command+" --json"), fmt.Sprintf(`"provisional":%v`, provisional))
	}
}

func TestARatingIsProvisionalUntilSettledAndAgainAfterALongAbsence(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		annKey, bobKey := s.keyNamed("ann"), s.keyNamed("bob")
		duel := func(before, after string) {
			t.Helper()
			ann, bob := s.play(annKey, "duel"), s.play(bobKey, "duel")
			bob.awaitRound()
			ann.sees(before)
			bob.press(" q" + enter)
			ann.sees(after)
			ann.hangUp()
			bob.hangUp()
		}
		duel("1500?", "1500 → 1662?")
		s.showsRating(annKey, "1662", true)

		s.storeSettledDuel(annKey, bobKey)
		s.showsRating(annKey, "1600", false)
		duel("1600 ", "1600 → 1610 ")

		s.storeSettledDuel(annKey, bobKey)
		s.stop() // A stopped server has no chores to do in the meantime.
		time.Sleep(100 * 24 * time.Hour)
		s.start()
		s.showsRating(annKey, "1600", true)
		expect.Equal(t, "the deviation, which is √(60² + 100 × (173.7178 × 0.06)²)", s.ratingOf(annKey).Deviation, 120.27)
		duel("1600?", "1600 → 1635?")
	})
}

// storeSettledDuel stores a duel that leaves both players at 1600, with a deviation of 60.
func (s *testServer) storeSettledDuel(winner, loser ssh.Signer) {
	s.t.Helper()
	stage, rating := game.New(game.Setup{Mode: game.Duel}), store.Rating{Value: 1600, Deviation: 60, Volatility: 0.06}
	duel := store.Duel{At: time.Now(), Rate: func(_, _ store.Rating) (store.Rating, store.Rating) { return rating, rating }}
	for i, key := range []ssh.Signer{winner, loser} {
		duel.Sides[i] = store.Side{
			Account: accountOf(key),
			Result:  stage.Result(), Rounds: []game.Recording{stage.Recording()},
		}
	}
	_, err := s.config.Store.SaveDuel(duel)
	expect.NoError(s.t, err)
}
