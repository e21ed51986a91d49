package e2e

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

func TestJSONHasItsDocumentedFields(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		type object = map[string]json.RawMessage
		has := func(what string, got object, fields string) {
			for field := range strings.FieldsSeq(fields) {
				if value := string(got[field]); value == "" || value == "null" {
					t.Errorf("%s has no field %q", what, field)
				}
			}
		}
		const player, totals = "name guest keys games rating suspended best recent", "mode score lines pieces ms "
		key := sshtest.NewKey(t)
		has("a guest", ask[object](s, nil, "me"), player)
		has("a new player", ask[object](s, key, "me"), player)
		for _, empty := range []string{"scores classic --json", "who --json"} {
			if got := s.run(key, empty); got != "[]\n" {
				t.Errorf("%s printed %q, want []", empty, got)
			}
		}

		id := s.loseGame(key, "classic").Replay
		has("a result", ask[struct{ Recent []object }](s, key, "me").Recent[0], totals+"ranked at replay")
		has("a row", ask[[]object](s, key, "scores classic")[0], totals+"ranked at replay rank name")
		has("a replay", ask[object](s, key, "replay "+id), totals+"board")
		s.play(key, "")
		has("a person", ask[[]object](s, key, "who")[0], "name doing")
	})
}

func TestBadCommandsSayWhatIsRight(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		for command, want := range map[string]string{
			"dance":                        "play, resume, duel",
			"play":                         "marathon, sprint",
			"play pong":                    "marathon, sprint",
			"play duel":                    "marathon, sprint",
			"play sprint --seed x":         "--seed cannot be",
			"play sprint --seed -1":        "--seed cannot be",
			"resume pong":                  "marathon, sprint",
			"scores":                       "usage: scores MODE",
			"scores zen":                   "marathon, sprint",
			"scores sprint --limit 0":      "from 1 to 1000",
			"scores sprint --today --week": "not both",
			"scores sprint --yes":          "unknown flag",
			"me too":                       "too many",
			"name":                         "usage: name NEW",
			"replay nothing --json":        "no replay has that ID",
			"replay ../1 --json":           "no replay has that ID",
		} {
			s.refuse(key, command, want)
		}
	})
}

func TestAnUnclosedQuoteIsRefusedAndCounted(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		s.refuse(sshtest.NewKey(t), `name "ann`, "unclosed quote")
		expect.Equal(t, "refusals", s.metric(`refusals_total{reason="bad_command"}`), 1)
	})
}

func TestASettingsReplyNamesItsUnit(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		for command, want := range map[string]string{
			"das 6f": "das  100 ms", "arr 16,7 ms": "arr  17 ms", "das cut 0.05s": "das-cut  50 ms", "sdf 30x": "sdf  30 times",
			"key.hold shift": "only with held keys", "key.left ←": "key.left  left", "colors 256color": "colours  256", "key.counterclockwise '": "key.anticlockwise  '",
		} {
			s.prints(key, "settings "+command, want)
		}
		expect.Equal(t, "the JSON", ask[map[string]string](s, key, "settings DAS"), map[string]string{"das": "100"})
		s.refuse(key, "settings gohst", "did you mean ghost?")
	})
}

func TestACodeMayHaveASpace(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		code := s.linkCode(s.keyNamed("bob"))
		s.prints(sshtest.NewKey(t), "link "+strings.ReplaceAll(code, "-", " "), "plays as bob")

		_, join := s.hostRoom()
		s.play(nil, strings.ToLower(join[:len(join)-3]+" "+join[len(join)-3:])).sees("ann")
	})
}

func TestAScreenNeedsATerminal(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		replay := "replay " + s.loseGame(key, "classic").Replay
		for _, command := range []string{"", "play classic", "resume", replay, "duel", "royale", "bot 1", "room", "watch someone"} {
			s.refuse(key, command, strings.TrimSpace("ssh -t tetris.example.com "+command))
		}
	})
}

func TestCommandsAndModesIgnoreLetterCase(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "PLAY Classic")
		p.sees("CLASSIC")
		p.lose()
		if got := ask[[]printedRow](s, nil, "Scores CLASSIC"); len(got) != 1 || got[0].Mode != "classic" {
			t.Errorf("the board is %+v, want one classic row", got)
		}
	})
}

func TestHelpListsEveryCommandWithinEightyColumns(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		s.prints(nil, "help", "ssh tetris.example.com", "play MODE", "resume", "replay ID", "me", "scores MODE", "who",
			"name NEW", "link", "unlink", "settings", "export", "forget", "marathon", "classic")
		s.prints(nil, "scores --help", "scores MODE")
		for _, command := range []string{"help", "settings"} {
			for line := range strings.SplitSeq(s.run(nil, command), "\n") {
				if len(line) > 80 {
					t.Errorf("%s prints a line of %d columns: %s", command, len(line), line)
				}
			}
		}
	})
}

func TestTextOnATerminalStartsEachLineAtTheLeft(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		screen := s.open(sshtest.NewKey(t), "me")
		if status := screen.Wait(); status != 0 || !strings.Contains(screen.Text(), "\nGames") {
			t.Errorf("status %d, and the screen:\n%s", status, screen.Text())
		}
	})
}

func TestLeaderboardsCoverAllTimeThisWeekAndToday(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		days := []string{"saturday", "monday", "tuesday"} // the simulated clock starts on a Saturday
		for _, name := range days {
			for !strings.EqualFold(time.Now().UTC().Weekday().String(), name) {
				time.Sleep(24 * time.Hour)
			}
			key := sshtest.NewKey(t)
			s.run(key, "name "+name)
			s.loseGame(key, "marathon")
			s.loseGame(key, "marathon")
		}

		p := s.play(nil, "")
		p.pick("Leaderboards")
		for i, period := range []string{"", "--week", "--today"} {
			if got, want := slices.Sorted(slices.Values(s.namesOn("marathon "+period))), slices.Sorted(slices.Values(days[i:])); !slices.Equal(got, want) {
				t.Errorf("scores marathon %s lists %v, want %v", period, got, want)
			}
			p.sees(days[i:]...)
			p.seesNo(days[:i]...)
			p.press("\t")
		}
		rows := ask[[]printedRow](s, nil, "scores marathon")
		for i, row := range rows {
			if row.Rank != i+1 || i > 0 && row.Score > rows[i-1].Score {
				t.Errorf("the board is out of order: %+v", rows)
			}
		}
	})
}
