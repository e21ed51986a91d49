package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/store"
)

const oneDay = 24 * time.Hour

type printedProgress struct {
	Streak int               `json:"streak"`
	Medals map[string]string `json:"medals"`
	Months map[string][]struct {
		Month string `json:"month"`
		Score int    `json:"score"`
	} `json:"months"`
}

func (s *testServer) hasStreak(key ssh.Signer, want int) {
	s.t.Helper()
	expect.Equal(s.t, "the streak", ask[printedProgress](s, key, "me").Streak, want)
}

func (s *testServer) hasMedals(key ssh.Signer, want map[string]string) {
	s.t.Helper()
	expect.Equal(s.t, "the medals", ask[printedProgress](s, key, "me").Medals, want)
}

// storeResult gives a player a ranked game with any figures, which its recording does not bear out.
func (s *testServer) storeResult(key ssh.Signer, result game.Result, at time.Time) store.ID {
	s.t.Helper()
	result.End = game.Finished
	solo := store.Solo{Result: result, Recording: game.New(game.Setup{Mode: result.Mode}).Recording(), At: at}
	saved, err := s.config.Store.Save(accountOf(key), solo)
	expect.NoError(s.t, err)
	return saved.Game.ID
}

// sleepUntil waits for the next moment that is so long after a UTC midnight.
func sleepUntil(timeOfDay time.Duration) {
	wait := time.Until(time.Now().Truncate(oneDay).Add(timeOfDay))
	time.Sleep((wait + oneDay) % oneDay)
}

func TestGoldenFirstMenuAndWhatLeadsAfterIt(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := fixedKey(t)
		p := s.play(key, "")
		p.looksLike("menu-first")
		p.press(enter)
		p.sees("MARATHON", "NEXT")
		p.lose()
		p.sees("Next medal: bronze at 10000", "Yours is the score to beat")
		p.seesNo("1 of 1")
		p.press("q")
		p.sees("› Play today's Daily")
		p.press(enter)
		p.lose()
		p.press("q")
		p.sees("› Go for bronze in Marathon", "1-day streak")
		p.pick("Zen")
		p.press(" q")
		p.sees("› Resume Zen")
		p.hangUp()

		time.Sleep(oneDay)
		p = s.play(key, "")
		p.sees("› Play today's Daily", "1 of 2", "make your streak 2 days")
		p.press(right)
		p.sees("› Resume Zen", "2 of 2")
		p.press(right)
		p.sees("› Duel")
		p.press(up + right + enter)
		expect.Equal(t, "pieces of the resumed game", p.current().Pieces, 1)
	})
}

func TestTheMenuLeadsAGuestOnFromTheDaily(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		p := s.play(nil, "")
		for _, lead := range []string{"Play your first game", "Play today's Daily", "Go for bronze in Marathon"} {
			p.sees("› "+lead, "You are a guest")
			p.seesNo("streak")
			p.press(enter)
			p.lose()
			p.press("q")
		}
		s.refuse(nil, "share", "you are a guest")
	})
}

func TestTheMenuLeadsWithAFriendsRoom(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann, join := s.hostRoom()
		bob := s.play(s.keyNamed("bob"), join)
		ann.sees("bob")
		bob.press("q")
		bob.sees("› Back to "+join, "1 there", "The host is ann.")
		bob.hangUp()
		bob = s.play(bob.key, "")
		bob.sees("› Back to " + join)
		bob.press(enter)
		bob.sees("ann", "bob", join)
		bob.seesNo("UP NEXT")
	})
}

func TestAResultNamesItsMedalAndTheNext(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		key := s.keyNamed("ann")
		s.hasMedals(key, map[string]string{})
		s.storeResult(key, game.Result{Mode: game.Sprint, Time: 4 * time.Minute}, time.Now())
		p := s.play(key, "play sprint")
		sprint := func() { // of about 105 pieces, in 75 to 100 s
			for p.placePiece() {
				time.Sleep(550 * time.Millisecond)
			}
			p.letPass(time.Second)
		}
		sprint()
		p.sees("★ Silver medal won! Next: gold at 1:00", "Yours is the time to beat")
		p.fitsEveryWindow(windows, "? help", "Silver won! gold 1:00 Try next:")
		s.hasMedals(key, map[string]string{"sprint": "silver"})
		p.press("r")
		sprint()
		p.sees("Silver again · next: gold at 1:00")
		p.press("r")
		p.lose()
		p.sees("Next medal: gold at 1:00")
		p.press("q")
		p.sees("●●○○")
	})
}

func TestAStreakCountsUTCDays(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := s.keyNamed("ann")
		s.refuse(key, "share", "no ranked Daily")
		s.loseGame(key, "daily --seed 1")
		s.hasStreak(key, 0)
		s.loseGame(key, "daily")
		s.loseGame(key, "daily")
		s.hasStreak(key, 1)

		time.Sleep(oneDay)
		sleepUntil(oneDay - 5*time.Second)
		s.hasStreak(key, 1)
		p := s.play(key, "play daily")
		p.press(left)
		p.letPass(10 * time.Second)
		p.lose()
		line := fmt.Sprintf("sshtris Daily 2000-01-02: %d, 2-day streak. ssh tetris.example.com", s.lastGame(key).Score)
		p.sees(line)
		p.fitsEveryWindow(windows, "? help", line, "Saved Next medal: Try next:")
		expect.Equal(t, "the line to share", s.run(key, "share"), line+"\n")
		p.press("r")
		p.lose()
		p.sees("sshtris Daily 2000-01-03", "3-day streak")
		p.press("r")
		p.lose()
		p.seesNo("sshtris Daily")
		p.hangUp()
		s.prints(key, "share", "2000-01-03")
		s.prints(key, "me", "3-day streak")

		sleepUntil(oneDay - time.Minute)
		time.Sleep(oneDay)
		s.hasStreak(key, 3)
		time.Sleep(time.Minute)
		s.hasStreak(key, 0)
		s.loseGame(key, "daily")
		s.hasStreak(key, 1)
	})
}

func TestAStopDoesNotBreakAStreak(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		key := s.keyNamed("ann")
		s.loseGame(key, "daily")
		time.Sleep(oneDay)
		s.play(key, "play daily").place(2)
		s.hasStreak(key, 2)
		s.restart()
		s.hasStreak(key, 1)

		// The try is taken again, and this time its day ends before the server stops.
		sleepUntil(oneDay - 5*time.Second)
		p := s.play(key, "play daily")
		p.place(2)
		p.letPass(10 * time.Second)
		s.restart()
		s.hasStreak(key, 2)
		s.loseGame(key, "daily")
		s.hasStreak(key, 3)
	})
}

func TestMedalsAndStreaksFollowLinksAndModeration(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key, other := s.keyNamed("ann"), sshtest.NewKey(t)
		s.storeResult(key, game.Result{Mode: game.Ultra, Score: 2500}, time.Now())
		gold := s.storeResult(other, game.Result{Mode: game.Ultra, Score: 25_000}, time.Now())
		for _, k := range []ssh.Signer{key, other, key} {
			time.Sleep(oneDay)
			s.loseGame(k, "daily")
		}
		s.run(other, "link "+s.linkCode(key)+" --yes")
		s.hasStreak(other, 3)
		s.hasMedals(key, map[string]string{"ultra": "gold"})
		s.asAdmin("remove-score " + gold.String())
		s.hasMedals(key, map[string]string{"ultra": "bronze"})
		expect.Equal(t, "the month's best", ask[printedProgress](s, key, "me").Months["ultra"][0].Score, 2500)
		s.asAdmin("purge ann")
		after := ask[printedProgress](s, nil, "profile ann")
		expect.Equal(t, "what a purge leaves", after.Streak+len(after.Medals)+len(after.Months), 0)
		s.run(key, "forget --yes")
		s.refuse(nil, "profile ann", "nobody called")
	})
}

func TestAProfileIsThePublicPartOfMe(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, bob := s.annBeatsBob()
		ann.hangUp()
		s.loseGame(ann.key, "daily")
		zen := s.play(ann.key, "play zen")
		zen.place(80)
		zen.hangUp()
		s.hasMedals(ann.key, map[string]string{"duel": "bronze", "zen": "bronze"})

		want := ask[map[string]json.RawMessage](s, ann.key, "me")
		maps.DeleteFunc(want, func(field string, _ json.RawMessage) bool {
			return slices.Contains([]string{"keys", "guest", "suspended", "room"}, field)
		})
		for _, name := range []string{"ann", "ANN", "@ann"} {
			expect.Equal(t, "the profile of "+name, ask[map[string]json.RawMessage](s, nil, "profile "+name), want)
		}
		s.prints(bob.key, "profile ann", "1-day streak", "next: silver at 10 rated wins", "Last games")
		if text := s.run(ann.key, "profile ann"); strings.Contains(text, "SHA256") || strings.Contains(text, "Suspended") {
			t.Errorf("a profile tells too much:\n%s", text)
		}
		s.refuse(nil, "profile", "usage: profile NAME")
		s.refuse(nil, "profile \x1b[2J", `"\x1b[2J"`)

		board := s.play(nil, "")
		board.pick("Leaderboards")
		board.press(left)
		s.asAdmin("ban --for 1h ann")
		s.refuse(nil, "profile ann", "nobody called")
		board.press("p")
		board.sees("No player has that name.")
		board.hangUp()
		bob.hangUp()
		time.Sleep(time.Hour)
		s.prints(nil, "profile ann", "1-day streak")
	})
}

func TestGoldenMonthsAndProfile(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := fixedKey(t)
		for i, seconds := range []int{290, 201, 150, 0, 118, 96, 104, 71, 58} {
			if at := time.Now().AddDate(0, i-8, 0); seconds > 0 {
				s.storeResult(key, game.Result{Mode: game.Sprint, Lines: 40, Time: time.Duration(seconds) * time.Second}, at)
			}
		}
		for i := range 30 {
			s.storeResult(key, game.Result{Mode: game.Marathon, Lines: 5 * i, Score: 5000 + 400*i*i + i%3*9000}, time.Now().AddDate(0, i-29, 0))
		}
		months := ask[printedProgress](s, key, "me").Months
		expect.Equal(t, "months", []any{len(months["sprint"]), months["sprint"][0].Month, len(months["marathon"])}, []any{8, "1999-05", 24})

		p := s.play(s.keyNamed("bob"), "")
		p.pick("Leaderboards")
		p.press("p")
		frames := cropped("marathon", p.Text())
		p.press(down)
		frames += cropped("sprint", p.Text())
		p.fitsEveryWindow(windows, "q back", "PROFILE snappy-salmon Gold medal platinum 0:30")
		p.resize(40, 20)
		frames += cropped("bests", p.Text())
		p.press(left)
		frames += cropped("sprint", p.Text())
		p.press(up)
		frames += cropped("marathon", p.Text())
		matchGolden(t, "profile", frames)
		p.press("q")
		p.sees("LEADERBOARDS")
	})
}
