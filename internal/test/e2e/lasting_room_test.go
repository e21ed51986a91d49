package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

type printedLastingRoom struct {
	Code, Name, Owner, Format string
	FirstTo                   int `json:"first_to"`
	Players                   []struct {
		Name       string
		Wins       int
		Host, Away bool
	}
	Standings []struct {
		Name                 string
		Points, Wins, Rounds int
	}
	Results []struct{ Name string }
	Bracket []struct {
		Players [2]string
		State   string
		Winner  string
	}
}

func (s *testServer) room(name string) printedLastingRoom {
	s.t.Helper()
	return ask[printedLastingRoom](s, nil, "room "+name)
}

func (s *testServer) hasStandings(room, want string) {
	s.t.Helper()
	expect.Equal(s.t, "the standings of "+room, fmt.Sprint(s.room(room).Standings), want)
}

// hostRound starts a round that some players lose in turn, and waits until its results take keys.
func (p *player) hostRound(losers ...*player) {
	p.t.Helper()
	p.press(enter)
	p.awaitRound()
	for _, loser := range losers {
		loser.lose()
	}
	p.letPass(5 * time.Second)
}

func TestALastingRoomKeepsItsTableAcrossEvenings(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		owner, bobsKey := s.keyNamed("ann"), s.keyNamed("bob")
		s.prints(owner, "room --name friday --first-to 1", "ssh -t tetris.example.com room friday")
		bob := s.play(bobsKey, "room FRIDAY")
		bob.seesLine(`bob +host`)
		ann, cat := s.play(owner, "room --name friday"), s.play(s.keyNamed("cat"), "room "+s.room("friday").Code)
		bob.seesLine(`ann +host`)
		s.refuse(nil, "room friday --results", "no series")
		ann.hostRound(cat, bob)
		s.hasStandings("friday", "[{ann 2 1 1} {bob 1 0 1} {cat 0 0 1}]")
		s.prints(nil, "room friday --results", "```\nfriday, ", "first to 1", "ROUNDS WON", " 1  ann            1", " 3  cat            0")
		s.prints(nil, "room friday --standings", "POINTS  ROUNDS WON", "1      0 of 1")
		cat.hangUp()
		cat.sees("You came 3rd of 3 in room friday.")
		ann.hangUp()
		bob.hangUp()
		time.Sleep(2 * time.Minute)
		s.restart()

		s.prints(nil, "room friday --results", " 2  bob")
		bob, ann = s.play(bobsKey, "room friday"), s.play(owner, "room friday")
		ann.hostRound(ann)
		bob.press("\t")
		bob.seesLine(`(?s)FRIDAY · SEASON 1.*ROUNDS WON.*1 ann +2 +1 of 2.*2 bob +2 +1 of 2`)
		s.prints(owner, "room friday --new-season", "new season")
		bob.sees("SEASON 2", "Nobody has played yet")
		s.hasStandings("friday --season 1", "[{ann 2 1 2} {bob 2 1 2} {cat 0 0 1}]")
		s.refuse(nil, "room friday --season 3", "it is in season 2")
		s.run(bobsKey, "forget --yes")
		s.hasStandings("friday --season 1", "[{ann 2 1 2} {cat 0 0 1}]")
		expect.Equal(t, "players once bob is forgotten", len(s.room("friday").Players), 1)
	})
}

func TestOnlyItsOwnerOrAnAdminChangesALastingRoom(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		ann, bob := s.keyNamed("ann"), s.keyNamed("bob")
		s.run(ann, "room --name friday --format knockout")
		s.run(ann, "room --name friday --first-to 2")
		room := s.room("friday")
		expect.Equal(t, "the options", fmt.Sprint(room.Format, room.FirstTo), "knockout2")
		for command, want := range map[string]string{
			"--name Fri-day": "another room", "--name friday night": "one word", "--name café": "ASCII", "friday --rename mine": "owner",
			"friday --give bob": "owner", "friday --close --yes": "owner", "friday --new-season": "owner", "--results": "name the room", "--watch": "name the room",
			"friday --results --close": "only one",
		} {
			s.refuse(bob, "room "+command, want)
		}
		s.refuse(nil, "room --name guests", "key")

		host, pest := s.play(ann, "room friday"), s.play(bob, "room friday")
		host.press(up + "x" + enter)
		pest.sees("removed you from room friday")
		host.press("q")
		s.restart()
		s.open(bob, "room friday").WaitFor("removed you")
		s.open(bob, "room friday --watch").WaitFor("removed you")
		s.prints(ann, "rooms", "friday", "bob")
		s.run(ann, "room friday --unban bob")
		s.run(ann, "room friday --rename saturday")
		s.run(s.adminKey, "room saturday --give bob")
		inside := s.play(bob, "room "+room.Code)
		inside.seesLine(`(?s)room saturday.*bob +host`)
		s.refuse(ann, "room saturday --close --yes", "owner")
		s.refuse(bob, "room saturday --close", "--yes")
		s.run(bob, "room saturday --close --yes")
		inside.sees("has been closed")
		s.refuse(nil, "room saturday --json", "no room")

		for _, name := range []string{"one", "two", "three"} {
			s.run(ann, "room --name "+name)
		}
		s.refuse(ann, "room --name four", "can own 3")
	})
}

func TestAnOwnerCanLiftAStandInsBan(t *testing.T) {
	withOneServer(t, func(_ *testing.T, s *testServer) {
		ann, bob, cat := s.keyNamed("ann"), s.keyNamed("bob"), s.keyNamed("cat")
		s.run(ann, "room --name friday")
		standIn, removed := s.play(bob, "room friday"), s.play(cat, "room friday")
		standIn.press(up + "x" + enter)
		removed.sees("removed you from room friday")
		s.refuse(ann, "room friday --unban bob", "nobody of that name")
		s.open(cat, "room friday").WaitFor("removed you")
		s.run(ann, "room friday --unban Cat")
		s.play(cat, "room friday").seesLine(`(?s)room friday.*bob +host.*cat`)
	})
}

// intoSecondRound has a host win a round, and start the next.
func (p *player) intoSecondRound(loser *player) {
	p.t.Helper()
	p.hostRound(loser)
	p.press(enter)
	p.awaitRound()
}

func TestARoomSurvivesARestartAndEachDoorLeadsBack(t *testing.T) {
	hasItsScore := func(s *testServer, code string) {
		s.t.Helper()
		expect.Equal(s.t, "the seats", fmt.Sprint(s.room(code).Players), "[{ann 1 true false} {bob 0 false false}]")
	}
	t.Run("ssh and connect", func(t *testing.T) {
		withLinks(t, func(_ *testing.T, s *testServer) {
			ann, join := s.hostRoom()
			code := strings.TrimPrefix(join, "room ")
			bob := s.onLaptop(s.keyNamed("bob"), 0, catalog.JoinRoom{Code: code}).player
			ann.intoSecondRound(bob)
			s.restart()
			ann.Wait()
			ann.sees("Go back with: ssh -t tetris.example.com room " + code)
			bob.WaitFor("bob is back")
			ann = s.play(ann.key, "")
			hasItsScore(s, code)
			ann.hostRound(bob)
			bob.sees("ann wins round 2")
		})
	})
	t.Run("edge", func(t *testing.T) {
		withTheHomeGoing(t, func(_ *testing.T, r *regions, homeGoes func()) {
			ann, bob := r.begin(r.keyNamed("ann"), "room --name friday"), r.begin(r.keyNamed("bob"), "room friday")
			projector := r.begin(sshtest.NewKey(t), "room friday --watch")
			ann.intoSecondRound(bob)
			homeGoes()
			r.startHome()
			ann.letPass(toNotice)
			hasItsScore(r.testServer, "friday")
			ann.hostRound(bob)
			projector.WaitFor("ann wins round 2")
		})
	})
	t.Run("browser", func(t *testing.T) {
		withBrowsers(t, func(_ *testing.T, s *testServer) {
			s.run(s.keyNamed("ann"), "room --name friday")
			b := s.browserPlayer()
			tabs := []*tab{b.open("room friday"), b.open("room friday --watch")}
			s.play(s.keyNamed("bob"), "room friday")
			s.restart()
			for i, want := range []string{"is back", "2 here"} {
				tabs[i].endedWith("The server is stopping", true)
				_, state, _ := tabs[i].seen()
				b.open(state.Back).sees(want)
			}
		})
	})
}

func TestAProjectorTakesNoSeatAndFollowsTheEvening(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		owner := s.keyNamed("ann")
		s.run(owner, "room --name friday")
		projector := s.play(sshtest.NewKey(t), "room friday --watch", sshtest.Size(160, 45))
		projector.sees("Nobody is here yet", "ssh -t tetris.example.com room friday")
		ann, bob, cat := s.play(owner, "room friday"), s.play(s.keyNamed("bob"), "room friday"), s.play(s.keyNamed("cat"), "room friday")
		projector.WaitFor("3 here")
		ann.press(enter)
		ann.awaitRound()
		projector.sees("3 OF 3 LEFT", "ann", "bob", "cat")
		cat.lose()
		cat.letPass(2 * time.Second)
		for _, viewer := range []*player{projector, cat} {
			expect.Equal(t, "wells at full size", strings.Count(viewer.Text(), "NEXT"), 2)
		}
		bob.lose()
		projector.WaitFor("ann wins round 1")
		projector.WaitFor("FRIDAY · SEASON 1")
		s.run(owner, "room friday --close --yes")
		projector.WaitFor("Room friday has closed")
	})
}

func TestARoundsReplayHasAllItsWellsAndItsFormat(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann, join := s.hostRoom()
		bob := s.play(s.keyNamed("bob"), join)
		ann.press(strings.Repeat("b", 7) + enter)
		ann.awaitRound()
		bob.lose()
		ann.lose()
		ann.press(enter)
		viewer := s.play(bob.key, "replay "+s.lastGame(ann.key).Replay)
		viewer.sees("SURVIVAL", "8 / 9", "bot-", "more wells")
		viewer.seesNo("DUEL", "bob")
		viewer.resize(200, 50)
		viewer.sees("bob")
		viewer.resize(80, 24)
		for presses := 0; !strings.Contains(viewer.Text(), "bob") && presses < 8; presses++ {
			viewer.press("\t")
		}
		viewer.press("9")
		viewer.sees("bob", "#9")
	})
}

func TestAProjectorTimesOutOnlyInAnEmptyRoom(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		ann := s.play(s.keyNamed("ann"), "room --name friday")
		projector := s.play(sshtest.NewKey(t), "room friday --watch")
		for range 4 {
			ann.letPass(10 * time.Minute)
			ann.press(down)
		}
		projector.sees("1 here")
		ann.hangUp()
		projector.letPass(40 * time.Minute)
		projector.Wait()
	})
}

func TestADuelsResultHasARowForEachRound(t *testing.T) {
	withOneServer(t, func(_ *testing.T, s *testServer) {
		ann, _ := s.annBeatsBob()
		ann.WaitFor("ROUNDS · you, then bob")
		ann.seesLine(`(?s)ATTACK/MIN +PIECES/S.* 1 +won +0:00 +0\.0 +0\.00 +0\.0 +[\d.]+ .* 2 +won `)
	})
}

func TestAHostMakesARoomLastFromItsScreen(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		s.run(s.keyNamed("cat"), "room --name taken")
		host := s.play(sshtest.NewKey(t), "room --first-to 2") // The store has nothing of this key yet.
		bob := s.play(s.keyNamed("bob"), invitation.FindStringSubmatch(host.Text())[1])
		bob.seesNo("keep room")
		bob.press("?")
		bob.sees("say that you are ready", "sit out")
		bob.press("q")
		host.press("?")
		host.sees("add a bot", "name the room")
		host.press("q")
		host.press("p")
		host.press("taken" + enter)
		host.sees("Another room has that name")
		host.press("\x15friday" + enter)
		bob.WaitFor("room friday")
		host.seesNo("keep room")
		host.press(right)

		s.play(bob.key, "room friday --watch")
		host.WaitFor("bob has opened the projector view")
		before := s.room("friday")
		host.press("q")
		bob.press("q")
		time.Sleep(2 * time.Minute)
		s.restart()
		after := s.room("friday")
		expect.Equal(t, "the owner and the options", fmt.Sprint(after.Owner, after.Format, after.FirstTo), fmt.Sprint(s.recordsOf(host.key).Name, before.Format, 2))
	})
}
