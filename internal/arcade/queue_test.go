package arcade

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
)

// rated enters someone who goes by id, with a rating that only the queue sees.
func (f *fixture) rated(id string, value float64) *person {
	p := f.enter(id)
	p.login.Player().Name, p.login.Player().Rating.Value = id, value
	return p
}

func (p *person) opponent() string {
	if p.sees() == nil {
		return "nobody"
	}
	return p.room.Others[0].Name
}

func TestTheQueuePairsNearRatings(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann, bob, cat, dan, eve := f.rated("ann", 1500), f.rated("bob", 2100), f.rated("cat", 1590), f.rated("dan", 2050), f.rated("eve", 1520)
		f.enqueue(ann, bob, cat, dan, eve)
		expect.Equal(t, "ann's opponent", ann.opponent(), "eve")
		expect.Equal(t, "bob's opponent", bob.opponent(), "dan")
		expect.Equal(t, "cat's opponent", cat.opponent(), "nobody")
	})
}

func TestTheQueueWidensWithTheWait(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.rated("ann", 1000)
		f.enqueue(ann, f.rated("bob", 2500), f.rated("cat", 1600))
		f.pass(9 * time.Second)
		expect.Equal(t, "ann's opponent after 9 s", ann.opponent(), "nobody")
		f.pass(2 * time.Second)
		expect.Equal(t, "ann's opponent after 11 s", ann.opponent(), "cat")
	})
}

func TestTwoAloneArePairedAtOnce(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.rated("ann", 800)
		f.enqueue(ann, f.rated("bob", 2900))
		expect.Equal(t, "ann's opponent", ann.opponent(), "bob")

		guest := f.enter("")
		f.enqueue(guest, f.enter(""))
		expect.Equal(t, "a guest's opponent", guest.opponent(), "guest-2")
	})
}

func TestNobodyIsPairedWithThemselves(t *testing.T) {
	for name, second := range map[string]string{"one key": "ann", "linked keys": "laptop"} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(t *testing.T, f *fixture) {
				older, newer := f.enter("ann"), f.enter(second)
				offer, err := older.login.OfferLink()
				expect.NoError(t, err)
				expect.NoError(t, f.enter("laptop").login.Link(offer, true))
				f.enqueue(older, newer)
				f.pass(time.Minute)
				expect.Equal(t, "her opponent", older.opponent(), "nobody")

				// The older connection may be dead, and must not lose a duel for her.
				f.enqueue(f.rated("bob", 2500))
				expect.Equal(t, "her newer connection's opponent", newer.opponent(), "bob")
				f.enqueue(f.rated("cat", 1500))
				expect.Equal(t, "her older connection's opponent", older.opponent(), "nobody")
			})
		})
	}
}

var waysOutOfTheQueue = map[string]func(*person){
	"leaving it":    func(p *person) { p.Send(&wire.LeaveQueue{}) },
	"disconnecting": (*person).drop,
	"taking a bot":  func(p *person) { p.Send(&wire.ChallengeBot{Level: 1}) },
}

func TestWhoeverLeavesTheQueueIsNotPaired(t *testing.T) {
	for name, leave := range waysOutOfTheQueue {
		simulate(t, func(t *testing.T, f *fixture) {
			ann, bob := f.enter("ann"), f.enter("bob")
			ann.do(&wire.JoinQueue{})
			bob.do(&wire.JoinQueue{})
			leave(ann)
			f.pass(time.Second)
			expect.Equal(t, "bob's opponent, after "+name, bob.opponent(), "nobody")
		})
	}
}

func TestLeavingTheQueueJustAsItPairsCostsNothing(t *testing.T) {
	for name, leave := range waysOutOfTheQueue {
		simulate(t, func(t *testing.T, f *fixture) {
			ann, bob := f.enter("ann"), f.enter("bob")
			f.enqueue(ann, bob)
			expect.Equal(t, "bob's opponent", bob.opponent(), ann.name())
			leave(ann)
			if view := bob.sees(); view.Phase != wire.Closed || !view.CalledOff {
				t.Errorf("after %s, bob is in phase %d", name, view.Phase)
			}
			f.pass(room.Countdown)
			expect.Equal(t, "games stored after "+name, f.stored("ann").Games+f.stored("bob").Games, 0)
		})
	}
}

func TestADuelThatWasSeenCannotBeLeftAsTheQueue(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann, _ := f.duel()
		ann.do(&wire.LeaveQueue{})
		expect.Equal(t, "her losses", f.stored("ann").Losses, 1)
	})
}
