package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/server"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

type printedRoom struct {
	Code, Format, Rules string
	FirstTo             int `json:"first_to"`
	Players             []printedSeat
}

type printedSeat struct {
	Name string
	Host bool
	Wins int
	Team string
}

type printedRounds struct {
	Room       string
	RoyaleWins int `json:"royale_wins"`
	Best       map[string]struct{}
	Recent     []struct {
		Replay string
		Pieces int
		Round  struct {
			In             string
			Place, Players int
		}
	}
}

// gather opens a room for the first of some players, and seats the rest in it.
func (s *testServer) gather(flags string, names ...string) (players []*player, join string) {
	s.t.Helper()
	players = []*player{s.play(s.keyNamed(names[0]), "room "+flags)}
	join = "room " + ask[printedRounds](s, players[0].key, "me").Room
	for _, name := range names[1:] {
		players = append(players, s.play(s.keyNamed(name), join))
	}
	return players, join
}

func TestASeriesOfEachFormatSurvivesADropAndAReturn(t *testing.T) {
	for _, format := range []string{"survival", "teams", "race"} {
		t.Run(format, func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				players, join := s.gather("--first-to 2 --rules League --format "+format, "ann", "bob", "cat")
				ann, bob, cat := players[0], players[1], players[2]
				winner, teams, mates := "ann", [3]string{}, 0
				if format == "teams" {
					winner, teams, mates = "Red team", [3]string{"red", "blue", "red"}, 1
				}
				playRound := func() {
					ann.press(enter)
					ann.awaitRound()
					expect.Equal(t, "the rules", ann.current().Rules, game.League)
					cat.lose()
					if format == "race" {
						ann.finish()
						bob.sees("s LEFT", "#1")
					}
					bob.lose()
				}
				playRound()
				bob.WaitFor(winner + " wins round 1")
				bob.sees("TIME", "PIECES/S", "WINS", "ann", "cat")

				ann.client.Cut()
				bob.letPass(room.SeatHeld + time.Minute)
				expect.Equal(t, "those who stayed", ask[printedRoom](s, nil, join).Players, []printedSeat{{"bob", true, 0, teams[1]}, {"cat", false, mates, teams[2]}})
				expect.Equal(t, "the room that waits for her", "room "+ask[printedRounds](s, ann.key, "me").Room, join)
				ann = s.play(ann.key, "")
				ann.press(enter)
				expect.Equal(t, "the room", ask[printedRoom](s, nil, strings.ToLower(join)), printedRoom{join[len("room "):], format, "league", 2, []printedSeat{
					{"ann", true, 1, teams[0]}, {"bob", false, 0, teams[1]}, {"cat", false, mates, teams[2]},
				}})

				cat.client.Cut()
				cat = s.play(cat.key, "")
				cat.sees("Invite a friend")
				playRound()
				cat.WaitFor(winner + " wins the series")
				cat.sees("2 wins")

				me := ask[printedRounds](s, ann.key, "me")
				if len(me.Recent) != 2 || me.Recent[0].Round.Place != 1 || me.Recent[0].Round.Players != 3 || len(me.Best) > 0 {
					t.Fatalf("her records: %+v", me)
				}
				lost := ask[printedRounds](s, bob.key, "me").Recent[0]
				expect.Equal(t, "the pieces of his replay", ask[struct{ Pieces int }](s, nil, "replay "+lost.Replay).Pieces, lost.Pieces)
				bob.letPass(time.Second)
				bob.press("v")
				bob.sees("REPLAY")
			})
		})
	}
}

func TestThereIsSomethingToDoWhileWaiting(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, join := s.hostRoom()
		bob, cat, dan := s.play(sshtest.NewKey(t), join), s.play(sshtest.NewKey(t), join), s.play(sshtest.NewKey(t), join)
		bob.sees("WELCOME", bob.name)
		bob.press("bob" + enter)
		cat.press(enter)
		ann.sees("bob", cat.name)

		bob.press("w ")
		bob.sees("WARM-UP")
		bob.press(enter)
		ann.seesLine(`bob +ready`)
		cat.press("?")
		cat.sees("hard drop")
		cat.press("qs")
		cat.sees("Theme")
		eve := s.play(s.keyNamed("eve"), join)
		eve.press("i")
		ann.seesLine(`eve +sitting out`)

		ann.press(enter)
		for _, p := range []*player{bob, cat, dan} {
			p.sees("get ready")
		}
		eve.sees("4 OF 4 LEFT")
		eve.letPass(time.Second)
		eve.press("w")
		eve.sees("WARM-UP")
		eve.press("qs")
		eve.sees("Theme")
		dan.letPass(room.Countdown)
		dan.isAnswered()
	})
}

func TestAHostHandicapsRemovesAndHandsOver(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		players, join := s.gather("", "ann", "bob", "cat")
		ann, bob, cat := players[0], players[1], players[2]
		ann.press(right + down + right + down + left)
		bob.sees("teams · league · first to 2", "RED TEAM")
		ann.pointAt("cat")
		ann.press(right + right + "t")
		cat.sees("cat sends 50%")
		expect.Equal(t, "cat's team", ask[printedRoom](s, nil, join).Players[2].Team, "blue")

		ann.press("xn")
		bob.sees("3 OF 16")
		ann.press("xy")
		cat.sees("removed you")
		again := s.open(cat.key, join)
		if again.Wait(); !strings.Contains(again.Text(), "removed you") || ask[printedRounds](s, cat.key, "me").Room != "" {
			t.Errorf("cat was let back:\n%s", again.Text())
		}

		ann.pointAt("bob")
		ann.press("my")
		bob.seesLine(`bob +host`)
	})
}

func TestAllOfEightAreShownOrCounted(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		var names []string
		for i := range 8 {
			names = append(names, fmt.Sprint("friend", i))
		}
		players, _ := s.gather("", names...)
		host := players[0]
		host.press(enter)
		host.awaitRound()
		host.sees(slices.Concat(names[:7], []string{"+1 more"})...)
		host.lose()
		host.sees("place 8 of 8")
		host.letPass(2 * time.Second)
		host.sees(slices.Concat(names[1:], []string{"7 OF 8 LEFT"})...)
		host.press(left)
		host.sees("WATCHING", "━ friend7 ━")
	})
}

func TestARoyaleEndsInATableAndItsWinIsCounted(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, bob := s.play(s.keyNamed("ann"), "royale"), s.play(s.keyNamed("bob"), "royale")
		ann.press(enter)
		bob.press(enter)
		ann.awaitRound()
		bob.lose()
		bob.WaitFor("ann wins the royale")
		bob.sees("You came 2nd of 2", "ATTACK")
		expect.Equal(t, "their wins", [2]int{ask[printedRounds](s, ann.key, "me").RoyaleWins, ask[printedRounds](s, bob.key, "me").RoyaleWins}, [2]int{1, 0})
		expect.Equal(t, "his last game", ask[printedRounds](s, bob.key, "me").Recent[0].Round.In, "royale")
	}, withoutBots)
}

func withoutBots(c *server.Config) { c.MaxBots = 0 }

func TestABotPlaysByLeagueRulesMatchAfterMatch(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		picked := s.play(s.keyNamed("ann"), "")
		picked.pick("Play a bot")
		picked.press("r" + enter)
		picked.awaitRound()
		expect.Equal(t, "the picker's rules", picked.current().Rules, game.League)

		p := s.play(s.keyNamed("bob"), "bot 1 --rules league")
		p.awaitRound()
		p.throwMatch()
		p.WaitFor("THE MATCH")
		p.press("r")
		p.awaitRound()
		expect.Equal(t, "the rematch's rules", p.current().Rules, game.League)
	})
}

func TestTheRoomCommandSaysWhatIsWrong(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		for command, want := range map[string]string{
			"room --format team": "choose from survival, teams, race", "room --rules tetrio": "choose from guideline, league",
			"room --first-to 100": "from 0 to 99", "room --seats 1": "from 2 to 99", "room --seats many": "from 2 to 99",
			"room ABCDE --seats 4": "for a new room", "room --json": "needs a room's code", "room 00000 --json": "no room has that code",
			"bot 1 --rules none": "choose from guideline, league",
		} {
			s.refuse(nil, command, want)
		}
	})
}
