package command

import (
	"io"
	"log/slog"
	"strings"
	"sync"
	"testing"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/keys"
)

// storeless runs the commands that need no store, and has no admins.
var storeless = NewRunner(Config{
	Admins: keys.Admins{},
	Log:    slog.New(slog.DiscardHandler),
	SSH: func(options ...string) string {
		return strings.Join(append([]string{"ssh"}, options...), " ") + " host"
	},
})

func printed(t *testing.T, line string) string {
	t.Helper()
	var out strings.Builder
	if _, err := storeless.Run(Caller{Out: &out}, line); err != nil {
		t.Errorf("%s: %v", line, err)
	}
	return out.String()
}

func TestScreenCommandsNeedNoServer(t *testing.T) {
	for line, want := range map[string]catalog.Screen{
		"":                     catalog.Menu{},
		"PLAY Sprint":          catalog.Play{Mode: game.Sprint},
		"play --seed 0 zen":    catalog.Play{Mode: game.Zen, Chosen: true},
		"play sprint --seed=7": catalog.Play{Mode: game.Sprint, Seed: 7, Chosen: true},
		"resume":               catalog.ResumeNewest{},
		"resume dig":           catalog.Resume{Mode: game.Dig},
		"duel":                 catalog.Duel{},
		"royale":               catalog.Royale{},
		"bot 3":                catalog.Bot{Level: 3},
		"bot 7 --pace 2 pps":   catalog.Bot{Level: 7, Pace: 200},
		"bot 7 --pace 1,5":     catalog.Bot{Level: 7, Pace: 150},
		"room":                 catalog.NewRoom{},
		"room AB CDE":          catalog.JoinRoom{Code: "AB CDE"},
		"watch ann":            catalog.Watch{Name: "ann"},
		"replay 000z":          catalog.Replay{ID: 35},
	} {
		got, err := ParseScreen(strings.Fields(line))
		expect.NoError(t, err)
		expect.Equal(t, line, got, want)
	}
	for line, want := range map[string]string{
		"me": "no command", "bot 8": "1 to 7", "bot 7 1.5": "--pace 1.5", "bot 7 --pace 6": "0.3 to 5", "bot 7 --pace=": "0.3 to 5", "replay !": "not the ID", "play -h": "--seed N", "--help": "watch NAME", "duel --json": "unknown flag",
	} {
		screen, err := ParseScreen(strings.Fields(line))
		expect.Error(t, err, want)
		expect.Equal(t, line, screen, nil)
	}
}

func TestAnUnknownNameGetsTheNearest(t *testing.T) {
	for line, want := range map[string]string{
		"scroes sprint": "scores", "setting": "settings", "leaderboard": "scores", "sprint": "play", "help rom": "room",
		"help admin bna": "ban", "play sprnit": "sprint", "scores mara": "marathon", "scores dig --limt 3": "--limit",
	} {
		_, err := storeless.Run(Caller{}, line)
		expect.Error(t, err, "(did you mean "+want+"?)")
		expect.Equal(t, "the status of "+line, Status(err), 2)
	}
}

func TestCobrasOwnCommandsCannotBeReached(t *testing.T) {
	for _, line := range []string{"__complete who", "__completeNoDesc ''", "completion bash", "--json __complete who", "help __complete"} {
		_, err := storeless.Run(Caller{}, line)
		expect.Error(t, err, "there is no command")
	}
}

func TestNoSpellingOfAdminGetsPastTheCheck(t *testing.T) {
	for _, admin := range []string{"admin", "ADMIN", "'admin'", "ad'min'", `ad\min`, `"" admin`, "\nadmin"} {
		for _, rest := range []string{"", " stats", " say hi", " --help"} {
			_, err := storeless.Run(Caller{}, admin+rest)
			expect.Error(t, err, "only this server's admins")
		}
	}
	for _, line := range []string{"--json admin stats", "-h admin stats", "--json=true ADMIN --json stats"} {
		_, err := storeless.Run(Caller{}, line)
		expect.Error(t, err, "only this server's admins")
	}
	_, err := storeless.Run(Caller{}, "-- admin stats")
	expect.Error(t, err, "there is no command")
}

func TestEveryCommandHasHelpWithinEightyColumns(t *testing.T) {
	for _, cmd := range (&request{}).commands("help").all {
		path := strings.TrimSpace(cmd.CommandPath())
		help := printed(t, "help "+strings.ToUpper(path))
		if !cmd.HasSubCommands() {
			expect.Contains(t, help, cmd.Use, cmd.Short)
		}
		if !strings.HasPrefix(path, adminName) {
			expect.Equal(t, path+" --help", printed(t, path+" --help"), help)
			expect.Equal(t, path+" -h", printed(t, path+" -h"), help)
		}
		for line := range strings.Lines(help) {
			// The usage of ban leaves no room for what it does.
			if len(line) > 81 && !strings.Contains(line, "ban TARGET") {
				t.Errorf("help %s has a line of %d columns: %s", path, len(line)-1, line)
			}
		}
	}
	expect.Contains(t, printed(t, "help scores"), "--limit N", "up to 1000", "Modes: marathon")
}

func TestHelpAsJSON(t *testing.T) {
	const usage = "scores MODE [--today] [--week] [--date DAY]"
	expect.Contains(t, printed(t, "help --json"), `[{"usage":"play MODE [OPTIONS]","about":"start a solo game"},`, `{"usage":"help","about":"this list"}`)
	expect.Equal(t, "one command", printed(t, "help scores --json"), `[{"usage":"`+usage+`","about":"a leaderboard"}]`+"\n")
	expect.Equal(t, "the flag", printed(t, "scores --json -h"), `{"message":"`+usage+`\ta leaderboard"}`+"\n")
}

func TestSessionsShareNoFlags(t *testing.T) {
	var sessions sync.WaitGroup
	for seed, line := range []string{"play zen --seed 0", "play zen --seed 1", "play zen --seed 2"} {
		sessions.Go(func() {
			for range 50 {
				screen, err := storeless.Run(Caller{Terminal: true}, line)
				if want := (catalog.Play{Mode: game.Zen, Seed: uint64(seed), Chosen: true}); screen != want {
					t.Errorf("%s gives %v and %v", line, screen, err)
				}
			}
		})
	}
	sessions.Wait()
}

func BenchmarkRun(b *testing.B) {
	for name, line := range map[string]string{
		"menu": "", "play": "play sprint --seed 7", "help": "help",
		"open quotes": "admin say " + strings.Repeat(`\'' `, 1020),
		"escapes":     "admin say " + strings.Repeat(`'a\!' `, 680),
		"one word":    strings.Repeat("a", 4096),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _ = storeless.Run(Caller{Terminal: true, Out: io.Discard}, line)
			}
		})
	}
}
