package e2e

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

func TestEachModeIsPlayedToItsEndAndReplayed(t *testing.T) {
	twoMinutes := func(r printedResult) bool { return r.MS == 120_000 }
	unhurried := func(p *player) {
		for p.placePiece() {
			p.letPass(2 * time.Second)
		}
	}
	for _, c := range []struct {
		mode, headline string
		play           func(*player)
		reached        func(printedResult) bool
	}{
		{"classic", "GAME OVER", (*player).topOut, func(r printedResult) bool { return r.Score > 0 }},
		{"marathon", "MARATHON COMPLETE", (*player).finish, func(r printedResult) bool { return r.Lines >= 150 }},
		{"sprint", "SPRINT COMPLETE", (*player).finish, func(r printedResult) bool { return r.Lines >= 40 }},
		{"dig", "DIG COMPLETE", (*player).finish, func(r printedResult) bool { return r.Lines >= 18 }},
		{"ultra", "ULTRA COMPLETE", unhurried, twoMinutes},
		{"daily", "DAILY COMPLETE", unhurried, twoMinutes},
	} {
		t.Run(c.mode, func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				p := s.play(sshtest.NewKey(t), "play "+c.mode)
				c.play(p)
				p.sees(c.headline, "to beat", "Saved")
				best := s.recordsOf(p.key).Best[c.mode]
				if best.Mode != c.mode || !c.reached(best) {
					t.Fatalf("the best is %+v", best)
				}
				s.replayAs(p.key, best) // Today's Daily is closed to a guest.
			})
		})
	}
}

func TestASprintRecordingIsUnderFourKiB(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play sprint --seed 1")
		p.finish()
		p.sees("SPRINT COMPLETE")
		if size := len(ask[printedExport](s, p.key, "export").Replays[0].Recordings[0]); size == 0 || size >= 4096 {
			t.Errorf("the recording has %d bytes", size)
		}
	})
}

func TestACastEndsOnTheFinalWell(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play dig --seed 1")
		p.finish()
		result := s.lastGame(p.key)
		s.refuse(nil, "replay "+result.Replay+" --cast --json", "not both")

		first, events, _ := strings.Cut(s.run(nil, "replay "+result.Replay+" --cast"), "\n")
		var header struct{ Version, Width, Height int }
		expect.NoError(t, json.Unmarshal([]byte(first), &header))
		if header.Version != 2 || header.Width != 80 || header.Height != 24 {
			t.Fatalf("the header is %s", first)
		}
		screen, last := vt.NewEmulator(header.Width, header.Height), 0.0
		for line := range strings.Lines(events) {
			var (
				at           float64
				kind, output string
			)
			expect.NoError(t, json.Unmarshal([]byte(line), &[]any{&at, &kind, &output}))
			if at < last || kind != "o" {
				t.Fatalf("after %.3f s comes %s", last, line)
			}
			last = at
			_, err := screen.WriteString(output)
			expect.NoError(t, err)
		}
		if ms := int(last*1000 + 0.5); ms != result.MS {
			t.Errorf("the cast lasts %d ms, and the game %d", ms, result.MS)
		}
		want := strings.Join(s.replayOf(result).Board, "\n")
		for name, shown := range map[string]string{"cast": screen.String(), "result": p.Text()} {
			if want == "" || strings.Join(stackShown(shown), "\n") != want {
				t.Errorf("the %s shows\n%s\nwant the stack\n%s", name, shown, want)
			}
		}
	})
}

func TestAReplayPausesSeeksAndChangesSpeed(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play marathon --seed 1")
		p.press(left)
		p.letPass(40 * time.Second)
		p.lose()

		v := s.play(nil, "replay "+strings.ToUpper(s.lastGame(p.key).Replay))
		v.sees("REPLAY", p.name)
		clock := regexp.MustCompile(`0:(\d\d)/0:40`)
		for _, step := range []struct {
			keys          string
			after, reads  int // in seconds
			state, reason string
		}{
			{"", 3, 3, "×1", "playing"},
			{" ", 9, 3, "paused", "pausing"},
			{right + right, 1, 13, "paused", "seeking on"},
			{left, 1, 8, "paused", "seeking back"},
			{" " + up, 2, 12, "×2", "doubling the speed"},
			{down + down, 4, 14, "×0.5", "halving it"},
			{up + "5", 1, 21, "×1", "jumping half way"},
			{"", 30, 40, "the end", "playing to the end"},
			{" ", 1, 1, "×1", "starting again"},
			{left, 2, 2, "×1", "seeking before the start"},
		} {
			v.press(step.keys)
			v.letPass(time.Duration(step.after)*time.Second + 50*time.Millisecond)
			v.sees(step.state)
			match := clock.FindStringSubmatch(v.Text())
			if match == nil {
				t.Fatalf("there is no clock:\n%s", v.Text())
			}
			// The clock is drawn a few times a second, so it may lag.
			if got, _ := strconv.Atoi(match[1]); got != step.reads && got != step.reads-1 {
				t.Errorf("after %s the clock reads %d s, want %d", step.reason, got, step.reads)
			}
		}
	})
}

func TestAReplayOpensFromEveryList(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play marathon")
		p.lose()
		watch := func(key, backAt string) {
			p.press(key)
			p.sees("REPLAY", p.name)
			p.press("q")
			p.sees(backAt)
			p.press("q")
		}
		watch("v", "GAME OVER")
		p.pick("Leaderboards")
		watch(enter, "LEADERBOARDS")
		p.pick("Your records")
		watch(enter, "BESTS")
		p.pick("Your records")
		watch(right+enter, "LAST GAMES")
	})
}

func TestTheBestAndTheLastTwentyGamesKeepTheirReplays(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		best := s.loseGame(key, "classic")
		p := s.play(key, "play classic --seed 1")
		for range 21 {
			p.lose()
			p.press("r")
		}
		me := s.recordsOf(key)
		if me.Games != 22 || len(me.Recent) != 20 {
			t.Fatalf("%d games are counted and %d listed, want 22 and 20", me.Games, len(me.Recent))
		}
		s.replayOf(best)
		s.replayOf(me.Recent[19])
	})
}
