package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/internal/test/tbptest"
	"github.com/sshtris/sshtris/store"
)

// An entrant is an outside bot on a connection of its own.
type entrant struct {
	t      *testing.T
	key    ssh.Signer
	client *sshtest.Client
	said   expect.Output
	ended  chan error
}

func (s *testServer) enter(addr string, key ssh.Signer, command string, bot *tbptest.Bot) *entrant {
	s.t.Helper()
	e := &entrant{t: s.t, key: key, client: s.connectFrom(addr, key), ended: make(chan error, 1)}
	session, err := e.client.NewSession()
	expect.NoError(s.t, err)
	in, err := session.StdinPipe()
	expect.NoError(s.t, err)
	out, err := session.StdoutPipe()
	expect.NoError(s.t, err)
	session.Stderr = &e.said
	expect.NoError(s.t, session.Start(command))
	go func() {
		bot.Run(out, in)
		e.ended <- session.Wait()
	}()
	return e
}

// says waits until the server has told the bot's author of something.
func (e *entrant) says(text string) {
	e.t.Helper()
	for limit := time.Now().Add(15 * time.Minute); !strings.Contains(e.said.String(), text); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(limit) {
			e.t.Fatalf("the server never said %q:\n%s", text, &e.said)
		}
	}
}

func (e *entrant) fails(text string) {
	e.t.Helper()
	e.says(text)
	expect.Error(e.t, <-e.ended, "status 1")
}

func strongBot(name string) *tbptest.Bot { return &tbptest.Bot{Name: name, Level: 4} }

// lyingBot puts every piece in the floor.
func lyingBot(name string) *tbptest.Bot {
	return &tbptest.Bot{Name: name, Answer: func(n int, honest string) string {
		if n == 1 {
			return honest
		}
		return `{"type":"suggestion","moves":[{"location":{"type":"T","orientation":"south","x":4,"y":0},"spin":"none"}]}` + "\n"
	}}
}

func (s *testServer) ladder() string {
	s.t.Helper()
	return fmt.Sprint(ask[[]struct{ Name string }](s, nil, "scores bots"))
}

func TestABotBeatsALevelAndIsRatedOnlyOnItsOwnLadder(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		e := s.enter(usualAddress, sshtest.NewKey(t), "tbp 1 --games 1", strongBot("Cold Clear 2"))
		e.says("Playing as bot-Cold-Clear-2.")
		time.Sleep(5 * time.Second)
		expect.Contains(t, s.run(nil, "who --json"), `{"name":"bot-Cold-Clear-2","doing":"ladder","watchable":true,"bot":true}`)
		viewer := s.play(nil, "watch bot-cold-clear-2")
		viewer.sees("bot-Cold-Clear-2", "bot-L1 3/s", " 800")
		viewer.hangUp()
		e.says("Won 2-0 against bot-L1 3/s. Rating 15")
		expect.NoError(t, <-e.ended)

		expect.Equal(t, "the ladder", s.ladder(), "[{bot-Cold-Clear-2}]")
		s.hasRatings("[]")
		me := ask[struct {
			Bot    bool
			Recent []struct{ Pieces, MS int }
		}](s, e.key, "export")
		if last := me.Recent[0]; !me.Bot || last.MS/333 != last.Pieces {
			t.Errorf("the bot's records are %+v; want 333 ms a piece", me)
		}
		s.stop()
		_, err := store.Check(s.database())
		expect.NoError(t, err)
	})
}

func TestBotsMeetEachOtherAndNeverThePeopleInTheQueue(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann := s.play(s.keyNamed("ann"), "duel")
		good := s.enter("192.0.2.7", sshtest.NewKey(t), "tbp --games 2", strongBot("good"))
		near := s.enter("192.0.2.7", sshtest.NewKey(t), "tbp --games 1", lyingBot("near"))
		good.says("Won 2-0 against bot-near. Unrated: duels between players at one address")
		near.says("Game lost: the bot's move (T south at x=4, y=0) is illegal")
		expect.Equal(t, "the ladder", s.ladder(), "[]")
		s.enter("192.0.2.8", sshtest.NewKey(t), "tbp --games 1", lyingBot("far"))
		good.says("Won 2-0 against bot-far. Rating 1662 (+162).")
		expect.Equal(t, "the ladder", s.ladder(), "[{bot-good} {bot-far}]")
		ann.sees("WARM-UP")

		s.run(s.adminKey, "admin ban bot-good")
		expect.Equal(t, "the ladder after a ban", s.ladder(), "[{bot-far}]")
		s.run(s.adminKey, "admin unban bot-good")
		s.run(s.adminKey, "admin purge bot-far")
		expect.Equal(t, "the ladder after a purge", s.ladder(), "[{bot-good}]")
	}, limitingAddresses)
}

func TestABotAloneGetsTheLevelNearestItsRatingUntilItHasLiedTooOften(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		e := s.enter(usualAddress, sshtest.NewKey(t), "tbp", lyingBot("alone"))
		e.fails("lost 6 games in a row by mistakes")
		expect.Contains(t, e.said.String(), "Lost 0-2 against bot-L4", "Lost 0-2 against bot-L3")
		time.Sleep(2 * time.Second) // The count is made once a second.
		expect.Equal(t, "our bots in use", ask[struct{ Bots int }](s, s.adminKey, "admin stats").Bots, 0)
	})
}

func TestAPersonChallengesABot(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		e := s.enter("192.0.2.7", sshtest.NewKey(t), "tbp", strongBot("rival"))
		e.says("Waiting for an opponent.")
		ann := s.play(s.keyNamed("ann"), "challenge RIVAL")
		ann.awaitRound()
		ann.sees("bot-rival")

		bob := s.play(s.keyNamed("bob"), "")
		bob.pick("Lobby")
		bob.pointAt("bot-rival")
		bob.sees("d duel")
		bob.press("d")
		bob.sees("WARM-UP", "bot-rival is in a match")

		ann.throwMatch()
		e.says("Won 2-0 against ann. Unrated.")
		bob.WaitFor("get ready")
		ann.press("r")
		ann.sees("WARM-UP", "bot-rival")
		e.client.Cut()
		bob.WaitFor("YOU WIN")
		ann.WaitFor("bot-rival has left")
		s.hasRatings("[]")
		expect.Equal(t, "the ladder", s.ladder(), "[]")
		bob.hangUp()
		s.play(nil, "challenge nobody").WaitFor("no bot or person of that name is here")
	})
}

func TestABotThatHangsOrFloodsForfeitsToItsRival(t *testing.T) {
	for answer, want := range map[string]string{"": "no suggestion within 1.5s", strings.Repeat("spam\n", 9999): "lines that answer nothing"} {
		t.Run(want, func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				good := s.enter("192.0.2.7", sshtest.NewKey(t), "tbp --games 1", strongBot("good"))
				bad := s.enter("192.0.2.8", sshtest.NewKey(t), "tbp", &tbptest.Bot{Name: "bad", Answer: func(n int, honest string) string {
					if n < 5 {
						return honest
					}
					return answer
				}})
				bad.fails(want)
				expect.Contains(t, bad.said.String(), "Piece 5: queue")
				good.says("Won by forfeit against bot-bad. Rating 1662")
			})
		})
	}
}

func TestASlowBotPlaysSlowly(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		e := s.enter(usualAddress, sshtest.NewKey(t), "tbp 5 --games 1", &tbptest.Bot{Level: 4, Answer: func(_ int, honest string) string {
			time.Sleep(1300 * time.Millisecond)
			return honest
		}})
		e.says("Lost 0-2 against bot-L5")
		if said := e.said.String(); strings.Contains(said, "illegal") {
			t.Errorf("its moves were refused:\n%s", said)
		}
	})
}

func TestABotGoesOnAfterTheRoomHasRunItsGameForIt(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		// Two answers that are each in time leave the game over 2 s behind.
		bot := &tbptest.Bot{Level: 5, Answer: func(n int, honest string) string {
			switch n {
			case 5:
				time.Sleep(900 * time.Millisecond)
				return `{"type":"suggestion","moves":[]}` + "\n"
			case 6:
				time.Sleep(1400 * time.Millisecond)
			}
			return honest
		}}
		e := s.enter(usualAddress, sshtest.NewKey(t), "tbp 1 --games 1", bot)
		e.says("Won 2-0")
		expect.NoError(t, <-e.ended)
		expect.Contains(t, strings.Join(bot.Heard[:30], " "), "stop start")
	})
}

func TestAPersonsKeyAndABotsNeverMix(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		s.refuse(nil, "tbp", "ssh-keygen")
		s.refuse(s.adminKey, "tbp", "an admin's")
		s.refuse(nil, "tbp 9", "not a bot's level")

		key := sshtest.NewKey(t)
		ann := s.play(key, "play classic")
		s.enter(usualAddress, key, "tbp", strongBot("oops")).fails("a person is playing with this key")
		ann.topOut()
		ann.hangUp()
		before := s.run(key, "export")
		s.refuse(key, "tbp", "ssh-keygen")
		expect.Equal(t, "the person's records", s.run(key, "export"), before)

		e := s.enter(usualAddress, s.keyNamed("mine"), "tbp", strongBot("ignored"))
		e.says("Playing as bot-mine.")
		person := s.open(e.key, "play sprint")
		expect.Equal(t, "the status of a bot's screen", person.Wait(), 1)
		s.refuse(e.key, "link", "cannot be linked")
		s.refuse(e.key, "link "+s.linkCode(key), "cannot be linked")
		s.refuse(e.key, "name L5", "the server's own bots")
		s.refuse(key, "name bot-ann", "would pass for a bot")
		expect.Contains(t, s.run(e.key, "name deep"), "You are now bot-deep.")

		again := s.enter(usualAddress, e.key, "tbp 1", strongBot(""))
		e.fails("has connected again")
		time.Sleep(5 * time.Second)
		s.run(e.key, "forget --yes")
		again.fails("has been deleted")
		expect.Equal(t, "the games of a forgotten bot", s.recordsOf(e.key).Games, 0)
		s.play(e.key, "play sprint").WaitFor("SPRINT")
	})
}

func TestAServerStopVoidsABotsMatch(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		e := s.enter(usualAddress, sshtest.NewKey(t), "tbp 3", strongBot("cut"))
		time.Sleep(10 * time.Second)
		s.restart()
		expect.Error(t, <-e.ended, "status 1")
		expect.Equal(t, "the games", s.recordsOf(e.key).Games, 0)
	})
}
