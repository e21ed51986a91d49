package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/store"
)

var adminCommands = strings.Fields("stats who kick ban unban bans player rename reset-rating purge held approve remove-score say motd drain compact backup host-key")

func TestEveryAdminCommandIsForAdminsAndIsLogged(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann := s.play(s.keyNamed("ann"), "")
		for _, name := range adminCommands {
			for _, key := range []ssh.Signer{ann.key, nil} {
				s.refuse(key, "admin "+name, "only this server's admins")
				s.refuse(key, "ADMIN "+name+" ann --json", "only this server's admins")
			}
		}
		ann.sees("Hello, ann")
		if refusals := strings.Count(s.logs.String(), "level=WARN"); refusals != 4*len(adminCommands) {
			t.Errorf("%d refusals are logged, want %d", refusals, 4*len(adminCommands))
		}
		for _, name := range adminCommands {
			s.asAdmin("help", name)
			s.connect(s.adminKey).Run("admin " + name)
			line := regexp.QuoteMeta(fingerprintOf(s.adminKey)) + `.* command=` + name + `\b`
			if !regexp.MustCompile(`msg=admin .*` + line).MatchString(s.logs.String()) {
				t.Errorf("admin %s is not in the log:\n%s", name, s.logs.String())
			}
		}
		s.refuse(s.adminKey, "admin reboot", "choose from stats")
	})
}

func TestAnAdminSeesWhoIsHereAndKicks(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann := s.play(s.keyNamed("ann"), "play marathon")
		ann.letPass(3 * time.Second)
		ann.place(2)
		guest := s.connectFrom("198.51.100.7", nil).Open("bot 1")
		guest.WaitFor("get ready")
		s.asAdmin("who", "ann", "192.0.2.1", "198.51.100.7")
		s.asAdmin("stats --json", `"connections":3,`, `"playing":2,`, `"rooms":1,`, `"bots":1,`, `"stored_players":1,`)

		s.asAdmin("kick ANN", "ended: 1")
		ann.Wait()
		ann.sees("an admin has disconnected you")
		expect.NoError(t, ann.Restored())
		if suspended := s.recordsOf(ann.key).Suspended; !slices.Equal(suspended, []string{"marathon"}) {
			t.Errorf("suspended: %v", suspended)
		}
		s.refuse(s.adminKey, "admin kick ann", "nobody of that name")
	})
}

func TestABanOutlivesARestartAndANewNameAndThenExpires(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann := s.play(s.keyNamed("ann"), "")
		s.refuse(s.adminKey, "admin ban ann --for soon", "such as 30m")
		s.refuse(s.adminKey, "admin ban nobody", "no player has that name")
		s.asAdmin(`ban ann --for 2h --reason "rude name"`, "ended: 1")
		ann.Wait()
		ann.sees("banned", "rude name")
		expect.NoError(t, ann.Restored())

		s.asAdmin("rename ann annie")
		s.restart()
		s.refuse(ann.key, "me", "until 2000-01-01 02:00 UTC: rude name")
		s.asAdmin("bans", "ann", "rude name")
		s.run(nil, "who")

		time.Sleep(2 * time.Hour)
		s.prints(ann.key, "me", "annie")
		s.asAdmin("bans", "Nobody")
	})
}

// The admin's own shell takes the quotes off before ssh sends the words.
func TestABansReasonNeedsNoQuotes(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		key := s.keyNamed("ann")
		s.asAdmin("ban ann --reason spam and abuse")
		s.refuse(key, "me", "spam and abuse")
		s.asAdmin("unban ANN")
		s.run(key, "me")
		s.refuse(s.adminKey, "admin unban ann", "no ban")
	})
}

func TestApostrophesInFreeTextAreKept(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann := s.play(s.keyNamed("ann"), "")
		s.asAdmin("motd Don't go, it's Friday")
		expect.Equal(t, "the message", s.run(s.adminKey, "admin motd"), "Don't go, it's Friday\n")
		s.asAdmin(`say It's "quiet" here`)
		ann.sees(`It's "quiet" here`)

		s.refuse(s.adminKey, "admin ban 203.0.113.7 won't stop --for 2d can't talk", "looks like --for")
		s.asAdmin("ban 203.0.113.7 won't stop can't talk --for 2d")
		s.asAdmin("bans --json", `"reason":"won't stop can't talk","until":"2000-01-03T00:00:0`)
		s.refuse(ann.key, "admin say it's me", "only this server's admins")
	})
}

func TestAdminHelp(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		for _, command := range []string{"admin", "admin --help", "admin -h", "admin HELP", "admin help nonsense", "help admin"} {
			s.prints(s.adminKey, command, "kick NAME", "host-key")
		}
		for _, command := range []string{"admin ban --help", "admin ban ann spam -h", "admin help ban", "help admin ban"} {
			s.prints(s.adminKey, command, "ban TARGET", "--for LENGTH")
		}
		s.asAdmin("bans", "Nobody")
		s.refuse(s.adminKey, "admin bakcup", "did you mean backup?")
	})
}

func TestBansByAddress(t *testing.T) {
	for _, c := range []struct{ target, inside, outside string }{
		{"198.51.100.7", "198.51.100.7", "198.51.100.8"},
		{"198.51.100.77/24", "198.51.100.200", "198.51.101.1"},
		{"2001:db8::1", "2001:db8::ffff", "2001:db8:0:1::1"},
		{"2001:db8::/32", "2001:db8:5::1", "2001:db9::1"},
	} {
		t.Run(c.target, func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				guest := s.connectFrom(c.inside, nil).Open("")
				guest.WaitFor("Hello")
				s.asAdmin("ban "+c.target, "ended: 1")
				guest.WaitFor("banned")
				s.restart()
				got := []bool{s.admits(c.inside, nil), s.admits(c.inside, sshtest.NewKey(t)), s.admits(c.inside, s.adminKey), s.admits(c.outside, nil)}
				if !slices.Equal(got, []bool{false, false, true, true}) {
					t.Errorf("%s: a guest, a key and an admin inside, and a guest outside, got in: %v", c.target, got)
				}
				if s.asAdmin("unban " + c.target); !s.admits(c.inside, nil) {
					t.Errorf("%s is still banned", c.target)
				}
			})
		})
	}
}

func TestAnAdminRenamesAPlayerAndRemovesAScore(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := s.keyNamed("ann")
		s.keyNamed("bob")
		result := s.loseGame(key, "marathon")
		ann := s.play(key, "")
		s.refuse(s.adminKey, "admin rename ann BOB", "taken")
		s.refuse(s.adminKey, "admin rename cat dan", "no player")
		s.asAdmin("rename ann annie")
		ann.sees("Hello, annie")
		s.prints(nil, "scores marathon", "annie")

		s.asAdmin("remove-score "+result.Replay, "annie")
		if names := s.namesOn("marathon"); len(names) > 0 {
			t.Errorf("the board still has %v", names)
		}
		s.refuse(s.adminKey, "admin remove-score "+result.Replay, "no replay")
	})
}

func TestAnAdminSpeaksToEveryone(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, bob := s.play(s.keyNamed("ann"), "play marathon"), s.play(s.keyNamed("bob"), "")
		s.asAdmin("say 'back \x1b]0;owned\a\nin five'")
		ann.sees("back in five")
		bob.sees("back in five")
		s.refuse(s.adminKey, "admin say "+strings.Repeat("a", 79), "shorten")
		if strings.Contains(ann.Raw(), "owned") || strings.ContainsAny(s.logs.String(), "\x1b\a") {
			t.Error("an escape code reached a player or the log")
		}

		s.asAdmin("motd Tournament on Friday")
		s.restart()
		s.asAdmin("motd", "Tournament on Friday")
		s.play(ann.key, "").sees("Tournament on Friday")
		s.asAdmin("motd -", "cleared")
		s.play(ann.key, "").seesNo("Tournament")
	})
}

func TestABackupDuringPlayIsSound(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, bob := s.duellists()
		bob.throwMatch()
		bob.press("r")
		ann.press("r")
		ann.awaitRound()

		path := filepath.Join(t.TempDir(), "backup.db")
		expect.NoError(t, os.WriteFile(path, []byte(s.run(s.adminKey, "admin backup")), 0o600))
		if counts, err := store.Check(path); err != nil || counts.Players != 2 || counts.Games != 2 {
			t.Errorf("the backup holds %+v: %v", counts, err)
		}
		ann.isAnswered()
	})
}

func TestFilesAreNotWrittenToATerminal(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		for _, command := range []string{"admin backup", "admin host-key"} {
			screen := s.open(s.adminKey, command)
			if status := screen.Wait(); status == 0 || !strings.Contains(screen.Raw(), "ssh -T tetris.example.com "+command) || len(screen.Raw()) > 200 {
				t.Errorf("%s: status %d, with %q", command, status, screen.Raw())
			}
		}
		exported, err := ssh.ParsePrivateKey([]byte(s.run(s.adminKey, "admin host-key")))
		expect.NoError(t, err)
		file, err := os.ReadFile(filepath.Join(s.dir, "host_key"))
		expect.NoError(t, err)
		inUse, err := ssh.ParsePrivateKey(file)
		expect.NoError(t, err)
		if !slices.Equal(exported.PublicKey().Marshal(), inUse.PublicKey().Marshal()) {
			t.Error("the exported key is not the host's")
		}
	})
}

func TestAFewDailySnapshotsAreKept(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		s.loseGame(s.keyNamed("ann"), "marathon")
		time.Sleep(4*24*time.Hour + 2*time.Hour)
		s.settle()
		files, err := os.ReadDir(s.config.Snapshots)
		expect.NoError(t, err)
		if len(files) != 3 {
			t.Fatalf("the snapshots are %v", files)
		}
		for i, file := range files {
			counts, err := store.Check(filepath.Join(s.config.Snapshots, file.Name()))
			if want := fmt.Sprintf("sshtris-2000-01-0%d.db", 3+i); file.Name() != want || err != nil || counts.Games != 1 {
				t.Errorf("%s, in place of %s, holds %+v: %v", file.Name(), want, counts, err)
			}
		}
	})
}

func TestMetricsAndHealth(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := s.keyNamed("ann")
		s.asAdmin("ban 198.51.100.7")
		s.admits("198.51.100.7", nil)
		s.open(key, "bot 1").WaitFor("get ready")
		s.open(nil, "").WaitFor("Hello")
		bob := s.open(sshtest.NewKey(t), "play marathon")
		time.Sleep(4 * time.Second)
		bob.Type(tooManyDrops)
		bob.WaitFor("Saved")
		time.Sleep(time.Second)

		for series, want := range map[string]int{
			"connections": 3, "players": 3, "games": 1, "rooms": 1, "bots": 1,
			`refusals_total{reason="banned"}`: 1, `refusals_total{reason="idle"}`: 0,
			"key_to_output_seconds_count": 1, "save_seconds_count": 1, "save_failures_total": 0,
		} {
			if got := s.metric(series); got != want {
				t.Errorf("%s is %d, want %d", series, got, want)
			}
		}
		if code := get(s.Monitor(), "/healthz").Code; code != http.StatusOK {
			t.Errorf("/healthz answers %d", code)
		}
		if s.stop(); get(s.Monitor(), "/healthz").Code != http.StatusServiceUnavailable {
			t.Error("/healthz is content with a closed database")
		}
	})
}
