package arcade

import (
	"fmt"
	"math/rand/v2"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/games"
	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

func lastNews(view *wire.Room) string { return view.News[len(view.News)-1].Text }

func TestADuelIsStoredForBoth(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann, bob := f.duel()
		saved := ann.await(wire.Over).Saved
		expect.Equal(t, "the ratings", fmt.Sprintf("%.2f %.2f", saved.After.Value, bob.sees().Saved.After.Value), "1662.31 1337.69")
		expect.Equal(t, "the rating that bob's session has", bob.status().Player.Rating, f.stored("bob").Rating)
		replay, err := f.config.Store.Replay(saved.Game.ID)
		expect.NoError(t, err)
		expect.Equal(t, "rounds of each well", [2]int{len(replay.Rounds), len(replay.RivalRounds)}, [2]int{2, 2})
	})
}

func TestGuestsAndBotsMoveNoRating(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.enter("ann")
		ann.drops = true
		f.enqueue(ann, f.enter(""))
		expect.Equal(t, "against a guest", ann.await(wire.Over).Saved.Game.Reason, game.Friendly)
		ann.do(&wire.ChallengeBot{Level: 3})
		expect.Equal(t, "against a bot", ann.await(wire.Over).Saved.Game.Reason, game.Friendly)
		expect.Equal(t, "games stored", f.stored("ann").Games, 2)
		expect.Equal(t, "her rating", f.stored("ann").Rating, store.FirstRating())
	})
}

func TestOnlyItsPlayerGetsAHeldSeatBack(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann, bob := f.duel()
		bob.drops = false
		f.pass(room.Countdown)
		ann.drop()
		f.pass(room.SeatHeld - tick)
		expect.Error(t, f.enter("eve").ask(&wire.ReturnToSeat{}), "has ended")
		ann = f.enter("ann")
		expect.Equal(t, "her seat", ann.status().Seat, &wire.OtherSeat{Format: wire.Duel, Dropped: true})
		ann.do(&wire.JoinQueue{})
		if ann.stage.Now() < room.SeatHeld-time.Second {
			t.Errorf("her game stands at %v", ann.stage.Now())
		}

		ann.drop()
		f.pass(room.SeatHeld)
		expect.Equal(t, "her losses", f.stored("ann").Losses, 1)
		expect.Error(t, f.enter("ann").ask(&wire.ReturnToSeat{}), "has ended")
	})
}

func TestATakeoverSilencesTheOldConnection(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann, old := f.duel()
		f.enter("bob").do(&wire.ReturnToSeat{})
		expect.Equal(t, "why the old connection was ended", *old.ended.Load(), games.ErrTakenOver)
		f.pass(room.Countdown + 5*time.Second)
		old.do(&wire.LeaveRoom{})
		if view := ann.sees(); view.Phase != wire.Playing || view.Others[0].Snapshot.Pieces > 0 {
			t.Errorf("in phase %d, bob has placed %d pieces", view.Phase, view.Others[0].Snapshot.Pieces)
		}
	})
}

func TestASessionThatStallsIsDealtItsGameAgain(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann, bob := f.duel()
		f.pass(room.Countdown)
		first := ann.dealt.Game
		f.people = without(f.people, ann)
		bob.drops = false
		f.pass(5 * time.Second)
		f.people = append(f.people, ann)
		if f.pass(2 * tick); ann.dealt.Game == first || ann.stage.Now() < 5*time.Second {
			t.Errorf("her game stands at %v", ann.stage.Now())
		}
	})
}

func TestStoppingVoidsAMatch(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann, bob := f.duel()
		ann.await(wire.Between)
		f.Stop()
		ann.do(&wire.LeaveRoom{})
		expect.Contains(t, lastNews(bob.await(wire.Closed)), "void")
		expect.Equal(t, "games stored", f.stored("ann").Games+f.stored("bob").Games, 0)
		expect.Error(t, ann.ask(&wire.JoinQueue{}), "stopping")
	})
}

func TestAPanicInOneRoomEndsOnlyThatRoom(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		cat := f.enter("cat")
		cat.do(&wire.ChallengeBot{Level: 3})
		ann, _ := f.duel()
		r := cat.seat.Load().room
		r.locked(func() { r.unattended = append(r.unattended, &unattendedGame{}) }) // a game that cannot be rebuilt

		expect.Contains(t, lastNews(cat.await(wire.Closed)), "void")
		expect.Equal(t, "bots in use and games stored", f.bots.Seated()+f.stored("cat").Games, 0)
		expect.Contains(t, f.logs.Take(), `msg=panic in="a room"`)
		expect.Equal(t, "the other duel was won", ann.await(wire.Over).Won, true)
		cat.do(&wire.ChallengeBot{Level: 3})
	})
}

func TestRoomsAndRoyalesLeaveBotsForOthers(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		for range 6 {
			host := f.enter("")
			host.do(&wire.OpenRoom{})
			for range wire.MaxSeats {
				_ = host.ask(&wire.AddBot{Level: 1}) // It is refused once the room or the share is full.
			}
		}
		expect.Equal(t, "bots in rooms", f.bots.Seated(), 250)
		for range 3 {
			p := f.enter("")
			p.do(&wire.JoinRoyale{})
			p.do(&wire.Ready{})
		}
		expect.Equal(t, "bots in rooms and royales", f.bots.Seated(), 450)
		f.enter("").do(&wire.ChallengeBot{Level: 1})
	})
}

func TestABusyBotLeavesThePlayerInTheQueue(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		f.bots.Limit = 0
		ann := f.enter("ann")
		f.enqueue(ann)
		expect.Error(t, ann.ask(&wire.ChallengeBot{Level: 1}), "busy")
		f.enqueue(f.rated("bob", 1500))
		expect.Equal(t, "her opponent", ann.opponent(), "bob")
	})
}

func TestTheHundredthPersonWaitsForTheNextRoyale(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		for range wire.MaxSeats + 1 {
			f.enter("").do(&wire.JoinRoyale{})
		}
		expect.Equal(t, "the first's phase", f.people[0].sees().Phase, wire.Playing)
		expect.Equal(t, "seats beside the last", f.people[wire.MaxSeats].sees().Seats, 1)
	})
}

func TestGuessingCodesIsLimitedByNetwork(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		host := f.enter("ann")
		host.do(&wire.OpenRoom{})
		join := func(network, typed string) error {
			account := accountOf(fmt.Sprint("key", len(f.people)))
			account.Network = netip.MustParsePrefix(network)
			return f.enterAs(account).ask(&wire.JoinRoom{Code: typed})
		}
		for range 300 {
			expect.Error(t, join("192.0.2.1/32", "0000"), "no room")
		}
		expect.Error(t, join("192.0.2.1/32", host.room.Code), "too many")
		expect.NoError(t, join("192.0.2.2/32", strings.ToLower(host.room.Code)))
		f.pass(21 * time.Second)
		expect.NoError(t, join("192.0.2.1/32", host.room.Code))
	})
}

func TestValuesThatNoScreenSendsAreRefused(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.enter("ann")
		ann.do(&wire.ChallengeBot{Level: 1})
		for _, request := range []wire.Request{
			nil, &wire.Ask{}, &wire.StartGame{Mode: 200}, &wire.StartGame{Mode: game.Duel}, &wire.ResumeGame{Mode: 200},
			&wire.ChallengeBot{Level: -1}, &wire.AddBot{Level: 1}, &wire.JoinRoom{},
		} {
			if f.enter("").ask(request) == nil && ann.ask(request) == nil {
				t.Errorf("%#v was accepted", request)
			}
		}
		expect.Equal(t, "bots in use", f.bots.Seated(), 1)

		ann.Send(&wire.Played{Game: ann.dealt.Game, Progress: game.Progress{Offset: 1000, Data: []byte{0}}})
		expect.Error(t, *ann.ended.Load(), "cannot follow")
	})
}

func TestASessionThatNeverPollsIsEnded(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.enter("ann")
		for range maxEvents + 1 {
			ann.Send(&wire.Ask{Request: &wire.ReadStatus{}})
		}
		expect.Equal(t, "why it was ended", *ann.ended.Load(), errNotPolling)
		expect.Equal(t, "events that waited, with its status", len(ann.Poll()), maxEvents+1)
	})
}

// What is left behind at the end is simulate's to find.
func TestRandomComingsAndGoingsLeaveNothingBehind(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			simulate(t, func(_ *testing.T, f *fixture) {
				f.bots.Limit = 12
				random := rand.New(rand.NewPCG(seed, 0))
				for range 800 {
					if len(f.people) < 8 {
						p := f.enter([]string{"", "ann", "bob", "cat", "dan", "eve"}[random.IntN(6)])
						p.drops = random.IntN(2) == 0
						p.Send(&wire.ReturnToSeat{})
					}
					f.people[random.IntN(len(f.people))].actAtRandom(random)
					f.pass(time.Duration(1+random.IntN(5)) * tick)
					f.checkSeats()
				}
			})
		})
	}
}

// actAtRandom does anything that a session can. Refusals are part of that.
func (p *person) actAtRandom(random *rand.Rand) {
	level, other := bot.Level(1+random.IntN(3)), p.fixture.people[random.IntN(len(p.fixture.people))]
	requests := []wire.Request{
		&wire.Ready{}, &wire.Ready{}, &wire.CycleTargeting{}, &wire.StartRound{}, &wire.StartRound{}, &wire.AddBot{Level: level},
		&wire.RemoveBot{}, &wire.Say{Emote: wire.Emote(random.IntN(9))},
		&wire.Watch{Name: other.name()}, &wire.ReadWatched{Others: 5}, &wire.ReadLobby{}, &wire.LeaveRoom{}, &wire.ReturnToSeat{}, nil,
	}
	if seat, back := wire.SeatID(random.IntN(5)), random.IntN(2) == 0; random.IntN(4) == 0 {
		requests = []wire.Request{
			&wire.StepOption{Name: wire.RoomOptions[random.IntN(len(wire.RoomOptions))].Name, Back: back}, &wire.StepHandicap{Seat: seat, Back: back}, &wire.Kick{Seat: seat},
			&wire.HandOver{Seat: seat}, &wire.ToggleReady{}, &wire.ToggleSittingOut{}, &wire.SwitchTeam{Seat: seat},
		}
	}
	if p.seat.Load() == nil || random.IntN(8) == 0 {
		requests = []wire.Request{&wire.JoinQueue{}, &wire.JoinQueue{}, &wire.ChallengeBot{Level: level}, &wire.JoinRoyale{}, &wire.OpenRoom{}, nil}
		if view := other.sees(); view != nil {
			requests = append(requests, &wire.JoinRoom{Code: view.Code})
		}
	}
	if request := requests[random.IntN(len(requests))]; request == nil || p.ended.Load() != nil {
		p.drop()
	} else {
		p.Send(request)
	}
}

func (f *fixture) checkSeats() {
	f.mu.Lock()
	defer f.mu.Unlock()
	bots := 0
	for _, r := range f.rooms {
		var keys []store.Key
		view := new(wire.Room)
		r.mu.Lock()
		for id, seat := range r.seats {
			if !r.rules.View(time.Now(), room.Viewpoint{Seat: id}, view) {
				if priority := r.rules.RejoinPriority(id); priority != room.Kept && priority != room.Barred || seat.session != nil || seat.round != nil {
					f.tb.Errorf("a seat in a %s has gone, and has not been given up", r.format)
				}
				continue
			}
			if away := r.rules.RejoinPriority(id) == room.Held; away != (seat.session == nil) || !away && (seat.session.seat.Load() != seat || seat.session.gone.Load()) {
				f.tb.Errorf("a seat in a %s is neither filled nor held", r.format)
			}
			if r.format == wire.Duel && seat.key != "" && slices.Contains(keys, seat.key) {
				f.tb.Errorf("%s is duelling themselves", seat.key)
			}
			keys = append(keys, seat.key)
		}
		if stuck := r.rules.Next().IsZero() && (view.Phase == wire.Between || view.Phase == wire.Playing && view.Alive < wire.MinSeats); stuck || len(keys) == 0 {
			f.tb.Errorf("a %s in phase %d has %d people; stuck: %v", r.format, view.Phase, len(r.seats), stuck)
		}
		bots += view.Seats - len(keys)
		r.mu.Unlock()
	}
	if bots != f.bots.Seated() || bots > f.bots.Limit {
		f.tb.Errorf("%d bots are seated, and %d are counted", bots, f.bots.Seated())
	}
	if slices.ContainsFunc(f.queue.tickets, func(t ticket) bool { return t.session.seat.Load() != nil || t.session.gone.Load() }) {
		f.tb.Error("someone in the queue is seated or gone")
	}
	for _, s := range f.sessions {
		viewers := slices.DeleteFunc(slices.Clone(f.sessions), func(other *Session) bool { return other.watching.Load() != s })
		expect.Equal(f.tb, "viewers", int(s.viewers.Load()), len(viewers))
	}
}
