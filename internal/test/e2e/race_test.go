package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/store"
)

type printedNews struct {
	At                 time.Time
	Kind, Text, Replay string
}

// newsOf writes the kinds of a player's news on one line.
func (s *testServer) newsOf(key ssh.Signer) string {
	s.t.Helper()
	var kinds []string
	for _, item := range ask[[]printedNews](s, key, "news") {
		kinds = append(kinds, item.Kind)
	}
	return strings.Join(kinds, " ")
}

// playFor places some pieces well, and then loses.
func (p *player) playFor(pieces int) {
	p.place(pieces)
	p.lose()
}

// visitFor plays a short game on a connection of its own, and returns its result.
func (s *testServer) visitFor(key ssh.Signer, command string, pieces int) printedResult {
	s.t.Helper()
	p := s.play(key, command)
	p.playFor(pieces)
	p.hangUp()
	return s.lastGame(key)
}

func TestEverySoloModeWithAResultCanBeRaced(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		ann, bob := s.keyNamed("ann"), s.keyNamed("bob")
		s.loseGame(bob, "daily")
		for _, mode := range catalog.SoloModes() {
			p := s.play(ann, "play "+mode.String())
			dealt := p.current()
			if p.lose(); mode == game.Zen {
				p.hangUp()
				continue
			}
			p.WaitForWithin("Saved", 10*time.Minute)
			p.hangUp()
			racer := s.play(bob, "race "+s.lastGame(ann).Replay)
			if raced := racer.current(); raced.Next != dealt.Next || raced.Block != dealt.Block || raced.Field != dealt.Field || raced.Mode != mode {
				t.Errorf("a race of %v begins with other pieces", mode)
			}
			racer.sees("LEAD", "━ ann ━")
			racer.hangUp()
		}
	})
}

func TestARaceShowsTheLeadAndTheMarginAndIsNeverRanked(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann := s.keyNamed("ann")
		ghost := s.visitFor(ann, "play marathon", 6)
		bob := s.play(s.keyNamed("bob"), "")
		bob.pick("Leaderboards")
		bob.WaitFor("ann")
		bob.press("g")
		bob.WaitFor("RACE TO BEAT")
		bob.press(left)
		bob.WaitFor("TOPPED OUT")
		bob.sees(fmt.Sprint("−", ghost.Score))
		bob.fitsEveryWindow([][2]int{{40, 20}, {160, 45}, {80, 24}}, "help", "LEAD")
		bob.playFor(20)
		result := s.lastGame(bob.key)
		bob.sees(fmt.Sprintf("YOU WIN BY %d POINTS", result.Score-ghost.Score), "you lead 1-0", "ann will hear")
		expect.Equal(t, "the leaderboard", s.namesOn("marathon"), []string{"ann"})

		bob.press("r")
		bob.playFor(0)
		bob.sees("ann WINS BY", "you lead 1-0", "not counted")
		s.prints(ann, "news", fmt.Sprintf("bob raced your Marathon: won by %d points; bob leads 1-0", result.Score-ghost.Score))
		s.prints(ann, "export", `"head_to_head":[{"name":"bob","won":0,"lost":1}]`, `"kind":"race-result"`)
	})
}

func TestARaceCanBeSentOrSharedFromAResult(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		bob, ann := s.play(s.keyNamed("bob"), ""), s.play(s.keyNamed("ann"), "play marathon")
		ann.playFor(3)
		ann.press("snobody" + enter)
		ann.WaitFor("No player has that name")
		command := regexp.MustCompile(`ssh -t tetris\.example\.com (race \w+)`).FindStringSubmatch(ann.Text())
		ann.fitsEveryWindow(windows, "esc back", "ssh -t tetris.example.com "+command[1])
		ann.press("\x15bob" + enter)
		ann.WaitFor("Sent to bob")
		bob.WaitFor("ann sent you a race")
		bob.press("g")
		bob.WaitFor("RACE TO BEAT")

		guest := s.play(nil, command[1])
		guest.lose()
		guest.sees("ann WINS BY")
		guest.press("g")
		guest.sees("RACE TO BEAT")
		s.prints(nil, command[1]+" --share", command[0])
		s.refuse(nil, command[1]+" --send bob", "guest")
		s.refuse(ann.key, command[1]+" --send ann", "that is you")
		s.turnsAway("race zzzz", "no stored game")
		expect.Equal(t, "ann's news of a guest's race", s.newsOf(ann.key), "")
	})
}

func TestOneKeyRacesAGameWhereverItIsShown(t *testing.T) {
	withOneServer(t, func(_ *testing.T, s *testServer) {
		id := s.visitFor(s.keyNamed("ann"), "play marathon --level 5", 2).Replay
		bob := s.play(s.keyNamed("bob"), "replay "+id)
		raceAndReturn := func() {
			bob.sees("g race")
			bob.press("g")
			bob.sees("RACE TO BEAT", "━ ann ━")
			expect.Equal(s.t, "the level", bob.current().Level, 5)
			bob.lose()
			bob.press("q")
		}
		raceAndReturn()
		bob.sees("REPLAY", "paused")
		bob.press("q")

		bob.pick("Lobby")
		bob.press(right + right)
		raceAndReturn()
		bob.press("p")
		bob.sees("Head to head: ann leads 1-0")
		raceAndReturn()
		bob.press("s")
		bob.sees("SEND THIS RACE", "Race ann's Marathon")
	})
}

func TestASuspendedRaceKeepsItsGhost(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, key := s.keyNamed("ann"), s.keyNamed("bob")
		bob := s.play(key, "race "+s.visitFor(ann, "play marathon", 2).Replay)
		bob.place(3)
		bob.hangUp()
		s.restart()
		bob = s.play(key, "resume")
		bob.WaitFor("LEAD")
		bob.playFor(10)
		bob.sees("YOU WIN")
		expect.Equal(t, "ann's news", s.newsOf(ann), "race-result")
	})
}

func TestARaceOverConnectOutlastsADroppedConnection(t *testing.T) {
	withLinks(t, func(t *testing.T, s *testServer) {
		ann := s.keyNamed("ann")
		p := s.open(ann, "play marathon")
		p.Type(tooManyDrops)
		p.WaitFor("Saved")
		id, err := store.ParseID(s.lastGame(ann).Replay)
		expect.NoError(t, err)
		bob := s.onLaptop(s.keyNamed("bob"), 20*time.Millisecond, catalog.Race{ID: id})
		bob.place(3)
		bob.cut()
		bob.playFor(10)
		bob.sees("YOU WIN")
		bob.restore()
		bob.WaitFor("you lead 1-0")
		expect.Equal(t, "ann's news", s.newsOf(ann), "race-result")
	})
}

func TestASprintBesideAGhostIsRankedOnFreshPieces(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		sprint := func(key ssh.Signer, ghost string) game.Snapshot {
			p := s.play(key, "play sprint --lines 20", sshtest.Size(100, 24))
			dealt := p.current()
			if ghost == "" {
				p.seesNo("LEAD")
			} else {
				p.sees("LEAD", ghost)
			}
			p.finish()
			p.WaitFor("Saved")
			p.hangUp()
			expect.Equal(t, "ranked", s.lastGame(key).Ranked, true)
			return dealt
		}
		ann, bob := s.keyNamed("ann"), s.keyNamed("bob")
		first := sprint(ann, "")
		s.run(ann, "settings sprint-ghost best")
		expect.Equal(t, "the same pieces", sprint(ann, "ann").Next == first.Next, false)
		s.run(bob, "settings sprint-ghost next")
		sprint(bob, "ann")
	})
}

func TestADigRaceHasAMarginAndIsARaceInTheHistory(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann := s.play(s.keyNamed("ann"), "play dig")
		ann.finish()
		ann.WaitFor("Saved")
		bob := s.play(s.keyNamed("bob"), "race "+s.lastGame(ann.key).Replay)
		bob.lose()
		bob.sees("ann WINS BY 18 ROWS")
		s.prints(bob.key, "history", "unranked: it was a race")
		s.prints(ann.key, "news", "lost by 18 rows")

		ann.letPass(2 * time.Second)
		ann.press("g")
		ann.lose()
		s.prints(ann.key, "history", "unranked: it was a race")
	})
}

func TestAMessageStaysOnTheScreenThatItIsAbout(t *testing.T) {
	withOneServer(t, func(_ *testing.T, s *testServer) {
		s.keyNamed("bob")
		ann := s.play(s.keyNamed("ann"), "play marathon")
		ann.playFor(3)
		ann.letPass(2 * time.Second)
		ann.press("s")
		ann.press("bob" + enter)
		ann.WaitFor("Sent to bob")
		ann.press("e")
		ann.seesNo("Sent to bob")
	})
}
