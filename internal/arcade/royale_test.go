package arcade

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestAWholeRoyale(t *testing.T) {
	simulate(t, func(t *testing.T, h *hall) {
		ann, bob, joined := h.enter("ann", skilled), h.enter("", idle), time.Now()
		must(t, ann.JoinRoyale())
		ann.reseed(1)
		h.pass(5 * time.Second)
		must(t, bob.JoinRoyale())
		if scene := ann.await(Playing); scene.Players != MaxSeats || scene.Start.Sub(joined) > 15*time.Second {
			t.Fatalf("%d players start after %v", scene.Players, scene.Start.Sub(joined))
		}
		equal(t, "bots", h.botsInUse(), 97)

		scene := ann.await(Over)
		var places []int
		knockouts := 0
		for _, well := range append(scene.Others, scene.Own) {
			places = append(places, well.Place)
			knockouts += well.Knockouts
			equal(t, well.Name+" is labelled as a bot", strings.HasPrefix(well.Name, "bot-"), well.Level != 0)
			equal(t, well.Name+" is the winner", well.Name == scene.Winner, well.Place == 1)
		}
		slices.Sort(places)
		if len(slices.Compact(places)) != MaxSeats || places[0] != 1 || places[MaxSeats-1] != MaxSeats {
			t.Errorf("places: %v", places)
		}
		if knockouts < MaxSeats/2 || knockouts > MaxSeats || h.botsInUse() > 1 {
			t.Errorf("%d knockouts, and %d bots still in use", knockouts, h.botsInUse())
		}
	})
}

func TestARoyaleStartsEarlyOnceAllWhoStayAreReady(t *testing.T) {
	simulate(t, func(t *testing.T, h *hall) {
		ann, bob := h.enter("ann", idle), h.enter("bob", idle)
		must(t, ann.JoinRoyale())
		must(t, bob.JoinRoyale())
		ann.Ready()
		equal(t, "the phase", ann.scene().Phase, Gathering)
		bob.Stand()
		equal(t, "the phase", ann.scene().Phase, Playing)
		ann.Stand()
		equal(t, "bots", h.botsInUse(), 0)
	})
}

func TestTheHundredthPersonWaitsForTheNextRoyale(t *testing.T) {
	simulate(t, func(t *testing.T, h *hall) {
		for range MaxSeats + 1 {
			must(t, h.enter("", idle).JoinRoyale())
		}
		equal(t, "the first's phase", h.people[0].scene().Phase, Playing)
		equal(t, "seats beside the last", h.people[MaxSeats].scene().Seats, 1)
		h.people[MaxSeats].Stand()
	})
}

func TestBotsAreCappedAcrossTheServer(t *testing.T) {
	simulate(t, func(t *testing.T, h *hall) {
		h.config.MaxBots = 10
		ann, bob, cat, dan := h.enter("ann", idle), h.enter("bob", idle), h.enter("cat", idle), h.enter("dan", idle)
		must(t, ann.ChallengeBot(1))
		must(t, bob.JoinRoyale())
		bob.Ready()
		equal(t, "players in a royale that is short of bots", bob.scene().Players, 10)

		refused(t, cat.ChallengeBot(1), "busy")
		h.gather(1, cat)
		refused(t, cat.AddBot(1), "busy")
		must(t, dan.JoinRoyale())
		dan.Ready()
		equal(t, "a royale of one waits", dan.scene().Phase == Gathering && dan.heard("busy"), true)

		ann.Stand()
		equal(t, "players once a bot is free", dan.await(Playing).Players, 2)
	})
}
