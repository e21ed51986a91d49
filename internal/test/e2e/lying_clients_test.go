package e2e

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/follow"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/internal/wire/remote"
	"github.com/sshtris/sshtris/store"
)

// A liar is a modified client, which sends what it likes.
type liar struct {
	t      *testing.T
	stream io.ReadWriter
	events chan wire.Event // closed when the stream ends
}

func (s *testServer) liar(key ssh.Signer) *liar {
	s.t.Helper()
	stream, err := openStream(s.t, s.dialFrom(usualAddress), key, strings.Join(remote.Command(""), " "))
	expect.NoError(s.t, err)
	l := &liar{t: s.t, stream: stream, events: make(chan wire.Event, 1<<14)}
	go func() {
		defer close(l.events)
		in := bufio.NewReader(stream)
		_, err := in.ReadString('\n')
		for length := uint32(0); err == nil && binary.Read(in, binary.BigEndian, &length) == nil; {
			message := make([]byte, length)
			_, _ = io.ReadFull(in, message) // What is cut short does not decode.
			var event wire.Event
			if event, err = wire.DecodeEvent(message); err == nil {
				l.events <- event
			}
		}
	}()
	return l
}

func (l *liar) write(message []byte) {
	_, _ = l.stream.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(message))), message...)) // The server may have hung up.
}

func (l *liar) send(request wire.Request) {
	message, err := wire.EncodeRequest(request)
	expect.NoError(l.t, err)
	l.write(message)
}

// next skips to the next event of a type.
func next[E wire.Event](l *liar) E {
	l.t.Helper()
	for timeout := time.After(time.Minute); ; {
		select {
		case event, open := <-l.events:
			if wanted, ok := event.(E); ok {
				return wanted
			} else if !open {
				l.t.Fatalf("the stream ended before any %T", wanted)
			}
		case <-timeout:
			l.t.Fatalf("no %T came", *new(E))
		}
	}
}

func (l *liar) ask(request wire.Request) *wire.Answer {
	l.t.Helper()
	l.send(&wire.Ask{Request: request})
	return next[*wire.Answer](l)
}

// A liarsGame is played by a bot, on any clock.
type liarsGame struct {
	*game.Stage
	liar *liar
	id   wire.GameID
	bot  *bot.Bot
	sent game.Bookmark
}

func (l *liar) take(dealt *wire.Dealt) *liarsGame {
	stage, err := dealt.Stage()
	expect.NoError(l.t, err)
	return &liarsGame{Stage: stage, liar: l, id: dealt.Game, bot: bot.New(4, 1), sent: stage.Bookmark()}
}

func (l *liar) start(mode game.Mode) *liarsGame {
	return l.take(l.ask(&wire.StartGame{Mode: mode, Displace: true}).Result.(*wire.Dealt))
}

func (g *liarsGame) report(paused bool) {
	now := g.Bookmark()
	g.liar.send(&wire.Played{Game: g.id, Progress: now.Since(g.sent), Paused: paused})
	g.sent = now
}

// play gives the game some half seconds, each of which really takes another time.
func (g *liarsGame) play(steps int, each time.Duration, paused bool) {
	for ; steps > 0 && !g.Over(); steps-- {
		time.Sleep(each)
		g.bot.Play(g.Stage, g.Now()+time.Second/2)
		g.report(paused)
	}
}

func (g *liarsGame) rejoin(by *liar) *wire.Answer {
	g.liar, g.sent = by, g.Bookmark()
	return by.ask(&wire.RejoinGame{Game: g.id, Mode: g.Setup().Mode, Progress: g.sent.Since(game.Bookmark{})})
}

const toTheEnd, honest = 1000, time.Second / 2

func TestAGameIsRankedOnlyIfItKeptToRealTime(t *testing.T) {
	type lie struct {
		play func(*liarsGame)
		want game.Reason
	}
	for name, lie := range map[string]lie{
		"honest": {func(g *liarsGame) { g.play(toTheEnd, honest, false) }, game.NoReason},
		"stalled": {func(g *liarsGame) {
			g.play(9, honest, false)
			g.play(1, 21*honest, false)
			g.play(20, 0, false)
			g.play(toTheEnd, honest, false)
		}, game.NoReason},
		"started late": {func(g *liarsGame) { time.Sleep(time.Minute); g.play(toTheEnd, honest, false) }, game.NoReason},

		"slowed":                {func(g *liarsGame) { g.play(toTheEnd, honest*5/4, false) }, game.ClockBehind},
		"slowed, claiming rest": {func(g *liarsGame) { g.play(toTheEnd, 2*honest, true) }, game.ClockBehind},
		"slowed in silence": {func(g *liarsGame) {
			g.bot.Play(g.Stage, time.Hour)
			time.Sleep(2 * g.Now())
			g.report(false)
		}, game.ClockBehind},
		"slowed and rejoined": {func(g *liarsGame) {
			g.play(20, 2*honest, false)
			g.liar.ask(&wire.CloseGame{Game: g.id})
			g.rejoin(g.liar)
			g.play(toTheEnd, honest, false)
		}, game.ClockBehind},
		"hurried": {func(g *liarsGame) { g.play(toTheEnd, honest/2, false) }, game.ClockAhead},
		"hurried and rejoined": {func(g *liarsGame) {
			g.play(20, 0, false)
			g.liar.ask(&wire.CloseGame{Game: g.id})
			g.rejoin(g.liar)
			g.play(toTheEnd, honest, false)
		}, game.ClockAhead},
	} {
		t.Run(name, func(t *testing.T) {
			withLinks(t, func(t *testing.T, s *testServer) {
				key := sshtest.NewKey(t)
				g := s.liar(key).start(game.Sprint)
				lie.play(g)
				expect.Equal(t, "the end", next[*wire.Receipt](g.liar).Saved.Game.End, game.Finished)
				s.hasGames(key, lie.want)
			})
		})
	}
}

func TestInputsCannotBeTakenBack(t *testing.T) {
	withLinks(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		l := s.liar(key)
		dealt := l.ask(&wire.StartGame{Mode: game.Marathon}).Result.(*wire.Dealt)
		first, second := l.take(dealt), l.take(dealt)
		first.Do(0, game.HardDrop)
		first.report(false)
		second.play(10, honest, false)
		expect.Contains(t, next[*wire.Ended](l).Why, "differs from what is already known")
		expect.Contains(t, second.rejoin(s.liar(key)).Refusal, "differs from what the server already has")
		expect.Equal(t, "the first's refusal", first.rejoin(s.liar(key)).Refusal, "")
	})
}

func TestARecordingCannotBePadded(t *testing.T) {
	withLinks(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		l := s.liar(key)
		g := l.start(game.Zen)
		for range game.MaxInputsPerSecond + 1 {
			g.Do(0, game.HardDrop)
		}
		g.report(false)
		expect.Contains(t, next[*wire.Ended](l).Why, "more inputs in one second")
		if g.rejoin(s.liar(key)).Refusal == "" {
			t.Error("the padded game was rejoined")
		}
	})
}

func TestAnothersGameCannotBeTouched(t *testing.T) {
	withLinks(t, func(t *testing.T, s *testServer) {
		ann, mallory := sshtest.NewKey(t), sshtest.NewKey(t)
		owner := s.liar(ann)
		g := owner.start(game.Sprint)
		g.play(10, honest, false)
		owner.send(&wire.Leave{Dropped: true})
		next[*wire.Left](owner)
		for _, key := range []ssh.Signer{mallory, nil} {
			expect.Contains(t, g.rejoin(s.liar(key)).Refusal, "no longer has this game")
			g.liar.ask(&wire.DiscardGame{Game: g.id})
		}
		g.play(toTheEnd, honest, false)

		// Nor can its recording be passed off as that of a game of one's own.
		thief := s.liar(mallory)
		thief.send(&wire.Played{Game: thief.start(game.Sprint).id, Progress: g.Bookmark().Since(game.Bookmark{})})
		expect.Contains(t, next[*wire.Ended](thief).Why, "cannot follow your game")
		s.hasGames(mallory)
		expect.Equal(t, "the owner's refusal", g.rejoin(s.liar(ann)).Refusal, "")
		expect.Equal(t, "the owner's games", len(s.lastGames(ann)), 1)
	})
}

func TestTheServerPicksTheSeedAndWorksOutTheResult(t *testing.T) {
	withLinks(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		l := s.liar(key)
		g := l.take(l.ask(&wire.StartGame{Mode: game.Ultra, Seed: 7}).Result.(*wire.Dealt))
		if g.Setup().Seed == 7 {
			t.Error("the client chose the seed of a ranked game")
		}
		g.play(4, honest, false)
		forged, err := wire.EncodeEvent(&wire.Receipt{Game: g.id, Saved: store.Saved{Game: store.Game{Result: game.Result{Score: 1e6}}}})
		expect.NoError(t, err)
		l.write(forged)
		expect.Contains(t, next[*wire.Ended](l).Why, "cannot be read")
		s.hasGames(key)
	})
}

func TestAGameIsNotFollowedFarIntoTheFuture(t *testing.T) {
	withLinks(t, func(t *testing.T, s *testServer) {
		g := s.liar(nil).start(game.Zen)
		g.Advance(follow.MaxAhead + time.Second)
		g.report(false)
		expect.Contains(t, next[*wire.Ended](g.liar).Why, "far ahead")
	})
}

func (l *liar) duelBot() *liarsGame {
	l.ask(&wire.ChallengeBot{Level: 5})
	dealt := next[*wire.Dealt](l)
	time.Sleep(dealt.StartsIn)
	return l.take(dealt)
}

func TestGarbageCannotBePutOff(t *testing.T) {
	withLinks(t, func(t *testing.T, s *testServer) {
		g := s.liar(nil).duelBot()
		var attackedAt time.Time
		for range 240 {
			g.play(1, honest, false)
			for synctest.Wait(); len(g.liar.events) > 0; {
				switch event := (<-g.liar.events).(type) {
				case *wire.Garbage:
					attackedAt = cmp.Or(attackedAt, time.Now())
				case *wire.Dealt:
					if late := time.Since(attackedAt); late > 3*time.Second || g.liar.take(event).Stats().Attacks == 0 {
						t.Errorf("%v after the attack, the game was dealt again with %+v", late, g.liar.take(event).Stats())
					}
					return
				}
			}
		}
		t.Error("the room never took the game over")
	})
}

func TestAMatchCannotBeSlowedHurriedOrFedGarbage(t *testing.T) {
	withLinks(t, func(t *testing.T, s *testServer) {
		slowed := s.liar(nil).duelBot()
		slowed.play(6, 2*honest, false)
		if behind := 6*time.Second - slowed.liar.take(next[*wire.Dealt](slowed.liar)).Now(); behind > 3*time.Second {
			t.Errorf("the game was dealt again %v behind", behind)
		}

		hurried := s.liar(nil).duelBot()
		hurried.play(4, 0, false)
		expect.Contains(t, next[*wire.Ended](hurried.liar).Why, "runs ahead")

		fed := s.liar(nil).duelBot()
		fed.Receive(0, 4)
		fed.report(false)
		expect.Contains(t, next[*wire.Ended](fed.liar).Why, "not what was sent")
	})
}

func TestJunkEndsALinkAndIsCounted(t *testing.T) {
	withLinks(t, func(t *testing.T, s *testServer) {
		junk := []func(*liar){
			func(l *liar) { l.write(nil) },
			func(l *liar) { l.write([]byte("hello")) },
			func(l *liar) { _, _ = l.stream.Write([]byte{0xff, 0xff, 0xff, 0xff}) },
			func(l *liar) { l.send(&wire.Rename{Name: strings.Repeat("a", 20<<10)}) },
			func(l *liar) { l.send(&wire.ReadReplay{ID: 1}) },
		}
		for _, send := range junk {
			l := s.liar(nil)
			send(l)
			next[*wire.Ended](l)
		}
		expect.Equal(t, "refusals", s.metric(`refusals_total{reason="bad_message"}`), len(junk))
	})
}

func TestAFloodOfRequestsIsSlowedAndReachesNobodyElse(t *testing.T) {
	const requests = 3000
	withLinks(t, func(t *testing.T, s *testServer) {
		ann, l, began := s.onLaptop(s.keyNamed("ann"), 0, marathon), s.liar(nil), time.Now()
		for range requests {
			l.send(&wire.ReadStatus{})
		}
		ann.lose()
		ann.sees("Saved as ann")
		l.send(&wire.Ping{Number: 1})
		for next[*wire.Pong](l).Number != 1 {
			synctest.Wait()
		}
		if took := time.Since(began); took < 5*time.Second {
			t.Errorf("the flood was answered in %v", took)
		}
	})
}
