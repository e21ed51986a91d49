package arcade

import (
	"fmt"
	"net/netip"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/arcade/botpool"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

const home, away = "192.0.2.1/32", "198.51.100.1/32"

func (f *fixture) guestAt(network string) *person {
	return f.enterAs(store.Account{Network: netip.MustParsePrefix(network)})
}

// startRoyale returns how many bots some people get in a royale of their own.
func (f *fixture) startRoyale(people ...*person) int {
	before := f.bots.Seated()
	for _, request := range []wire.Request{&wire.JoinRoyale{}, &wire.Ready{}} {
		for _, p := range people {
			p.do(request)
		}
	}
	return f.bots.Seated() - before
}

func TestAnAddressGetsAShareOfTheBots(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		first := f.guestAt(home)
		expect.Equal(t, "bots in its first royale", f.startRoyale(first), 98)
		expect.Equal(t, "in its second", f.startRoyale(f.guestAt(home)), 98)
		expect.Equal(t, "in its third", f.startRoyale(f.guestAt(home)), 0)
		expect.Equal(t, "once a stranger has joined that", f.startRoyale(f.guestAt(away)), 97)

		host := f.guestAt(home)
		host.do(&wire.OpenRoom{})
		expect.Error(t, host.ask(&wire.AddBot{Level: 1}), "your address has its share")
		for range botpool.MaxAddressDuels {
			f.guestAt(home).do(&wire.ChallengeBot{Level: 1})
		}
		expect.Error(t, f.guestAt(home).ask(&wire.ChallengeBot{Level: 1}), "your address has its share")
		f.guestAt(away).do(&wire.ChallengeBot{Level: 1})

		first.do(&wire.LeaveRoom{})
		host.do(&wire.AddBot{Level: 1})
	})
}

func TestStrongBotsCountForWhatTheyCost(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		cost, host := bot.MaxLevel.Cost(0), f.enter("")
		host.do(&wire.OpenRoom{})
		var refusal error
		for range wire.MaxSeats - 1 {
			refusal = host.ask(&wire.AddBot{Level: bot.MaxLevel})
		}
		expect.Equal(t, "of 98 that were asked for, bots seated", f.bots.Seated(), botpool.MaxRoomCost/cost)
		expect.Error(t, refusal, fmt.Sprint("This bot counts as ", cost))
		host.do(&wire.RemoveBot{})
		host.do(&wire.AddBot{Level: bot.MaxLevel, Pace: bot.MinPace})
		host.do(&wire.LeaveRoom{})
		f.pass(time.Second)

		for range botpool.MaxAddressDuelCost / cost {
			f.guestAt(home).do(&wire.ChallengeBot{Level: bot.MaxLevel})
		}
		expect.Error(t, f.guestAt(home).ask(&wire.ChallengeBot{Level: bot.MaxLevel}), "your address has its share")

		f.bots.Limit = f.bots.Seated()*cost + cost - 1
		expect.Error(t, f.guestAt(away).ask(&wire.ChallengeBot{Level: bot.MaxLevel}), "busy")
		f.guestAt(away).do(&wire.ChallengeBot{Level: 5})
		expect.Error(t, f.guestAt(away).ask(&wire.ChallengeBot{Level: 1, Pace: -1}), "0.3 to 5")
		for _, p := range f.people {
			p.do(&wire.LeaveRoom{})
		}
	})
}

func TestABotPlaysAtItsSeatsPace(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.enter("")
		ann.do(&wire.ChallengeBot{Level: 2, Pace: 400})
		f.pass(8 * time.Second)
		view := ann.sees().Others[0].Snapshot
		if pace := float64(view.Pieces) / view.Time.Seconds(); pace < 3.5 || pace > 4.5 {
			t.Errorf("%d pieces in %v", view.Pieces, view.Time)
		}
	})
}

func TestASlowBotHoldsUpNeitherKeysNorTheClock(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		f.restAfterMove = time.Hour
		ann := f.enter("")
		ann.do(&wire.ChallengeBot{Level: 1})
		f.pass(time.Second)
		ann.drops = true
		first := ann.dealt
		ann.await(wire.Between)
		ann.await(wire.Playing)
		ann.poll()
		expect.Equal(t, "the next round was dealt", ann.dealt != first, true)
	})
}
