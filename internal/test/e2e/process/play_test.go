//go:build unix

package process

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

const up, down, right, left = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"

// onTerminal runs sshtris on a terminal, for a user whose home is a directory of the test's.
func onTerminal(t *testing.T, home string, words []string, options ...sshtest.Option) *sshtest.Process {
	t.Helper()
	cmd := sshtris(t, home, words)
	cmd.Env = append(cmd.Env, "HOME="+home, "PATH="+os.Getenv("PATH"))
	return sshtest.Start(t, cmd, options...)
}

func playOffline(t *testing.T, home, line string, options ...sshtest.Option) *sshtest.Process {
	t.Helper()
	return onTerminal(t, home, strings.Fields("play "+line), options...)
}

// ends checks a process's exit status, what it leaves on the terminal, and that
// the terminal is as it was found.
func ends(t *testing.T, p *sshtest.Process, status int, parts ...string) {
	t.Helper()
	if got := p.Wait(); got != status {
		t.Errorf("status %d, want %d:\n%s", got, status, p.Text())
	}
	expect.Contains(t, strings.ReplaceAll(p.Raw(), "\r\n", "\n"), parts...)
	expect.NoError(t, p.Restored())
}

// dropOnePiece plays the first move of a game of Classic.
func dropOnePiece(screen *sshtest.Screen) {
	screen.WaitFor("SCORE")
	screen.Type(" ")
	shown(screen, `█.*\n.*━━`) // on the floor
}

func TestPlayKeepsRecordsAndReplays(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	game := playOffline(t, home, "Classic")
	game.WaitFor("SCORE")
	finish(game.Screen)
	id := shown(game.Screen, `replay (\w{4}) `)
	game.Type("\x03")
	ends(t, game, 0, "Thanks for playing")

	menu := playOffline(t, home, "")
	menu.WaitFor("offline")
	menu.Type(left + "\r")
	menu.WaitFor("1 game")
	menu.WaitFor("replay " + id)
	menu.Type("q" + down + down + "\r")
	menu.WaitFor("CHANGE NAME")
	menu.Type("ada\r")
	menu.WaitFor("Hello, ada")
	menu.Type("q")
	ends(t, menu, 0, "Thanks for playing, ada.")

	replay := playOffline(t, home, "replay "+id)
	replay.WaitFor("SCORE")
	replay.Type("\x03")
	ends(t, replay, 0, "Thanks for playing, ada.")

	files, err := filepath.Glob(filepath.Join(home, "*", "sshtris", "*"))
	expect.NoError(t, err)
	if macOS, _ := filepath.Glob(filepath.Join(home, "Library", "*", "sshtris", "*")); len(macOS) > 0 {
		files = macOS
	}
	expect.Equal(t, "files", len(files), 1)
	expect.Contains(t, succeed(t, home, "check", files[0]), "1 player, 1 game")
}

func TestPlaySuspendsTheGameHoweverItEnds(t *testing.T) {
	t.Parallel()
	signal := func(s syscall.Signal) func(*sshtest.Process) { return func(p *sshtest.Process) { p.Signal(s) } }
	for name, c := range map[string]struct {
		end    func(*sshtest.Process)
		status int
	}{
		"Ctrl+C":  {func(p *sshtest.Process) { p.Type("\x1a\x03") }, 0}, // Ctrl+Z does nothing.
		"SIGINT":  {signal(syscall.SIGINT), 130},
		"SIGTERM": {func(p *sshtest.Process) { p.Signal(syscall.SIGTSTP); p.Signal(syscall.SIGTERM) }, 143},
		"SIGHUP":  {signal(syscall.SIGHUP), 129},
		"closed":  {func(p *sshtest.Process) { p.Close() }, -1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			home := t.TempDir()
			game := playOffline(t, home, "classic --data=~/mine", sshtest.Kitty())
			dropOnePiece(game.Screen)
			game.WaitUntil("keyboard flags", func(string) bool { return game.KittyFlags() != 0 })
			c.end(game)
			if game.Wait(); c.status >= 0 {
				ends(t, game, c.status, "Suspended: classic. Go on with: sshtris play --data ", " resume\n")
			}
			resumed := playOffline(t, home, "resume --data mine")
			resumed.WaitFor("SCORE")
			resumed.Type("\x03")
			ends(t, resumed, 0, "Suspended: classic")
		})
	}
}

func TestPlayTakesTheTerminalBackAfterAStop(t *testing.T) {
	t.Parallel()
	game := playOffline(t, t.TempDir(), "classic", sshtest.Kitty())
	game.WaitFor("SCORE")
	game.StopAndContinue()
	dropOnePiece(game.Screen)
	game.Type("\x03")
	ends(t, game, 0, "Suspended: classic")
}

func TestPlayFollowsTheTerminal(t *testing.T) {
	t.Parallel()
	menu := playOffline(t, t.TempDir(), "", sshtest.Size(30, 10), sshtest.Env("COLORTERM", "truecolor"))
	menu.WaitFor("30×10")
	menu.Resize(100, 30)
	menu.WaitFor("Marathon")
	expect.Contains(t, menu.Raw(), "38;2;")

	plain := playOffline(t, t.TempDir(), "", sshtest.Env("NO_COLOR", "yes"))
	plain.WaitFor("Marathon")
	expect.Equal(t, "colours under NO_COLOR", regexp.MustCompile(`\[[\d;]*[34]8;[25];`).FindString(plain.Raw()), "")
}

func TestOfflineScreensSpeakOfNoServer(t *testing.T) {
	t.Parallel()
	online := regexp.MustCompile(`(?i)\bssh\b|server|online|\bping|guest|your key|disconnect|leaderboard|lobby|friend|public|rank \d`)
	p := playOffline(t, t.TempDir(), "")
	for _, step := range []struct{ keys, shows string }{
		{"", "Play your first game"},
		{"?", "ctrl+c"},
		{right, "Marathon"},
		{strings.Repeat(down, 10), "Royale"},
		{right, "sshtris play COMMAND"},
		{right, "ghost"},
		{"q" + right + right, "Room of bots"},
		{"\r", "PLAY A BOT"},
		{"q" + down + down + "\r", "Add some bots"},
		{"bo", "2 OF 16 SEATS"},
		{"q" + left + left + up + up + "\r", "BESTS"},
		{"q" + down + "\r", "this computer"},
		{"\t", "the new key"},
		{"q" + right + up + up + up + "\r", "SCORE"},
		{topOut, "Saved"},
	} {
		p.Type(step.keys)
		p.WaitFor(step.shows)
		if word := online.FindString(p.Text()); word != "" {
			t.Errorf("%q is on an offline screen:\n%s", word, p.Text())
		}
	}
}

func TestPlayHasBots(t *testing.T) {
	t.Parallel()
	for line, shows := range map[string]string{"bot 3": "bot-L3", "royale": "99"} {
		p := playOffline(t, t.TempDir(), line)
		p.WaitFor("NEXT")
		p.WaitFor(shows)
		if strings.Contains(p.Raw(), "Bots will fill") {
			t.Error("it waited for people who cannot come")
		}
		p.Signal(syscall.SIGTERM)
		ends(t, p, 143, "Thanks for playing")
	}
}

func TestPlaySaysWhyItCannot(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	refuse(t, home, "needs a terminal", "play")
	server := serve(t, home)
	defer server.stop()
	playOffline(t, home, "--data taken").WaitFor("Marathon")
	write(t, home, "file", "")
	for line, want := range map[string]string{
		"--data taken":      "in use by another process, such as a server or sshtris play",
		"--data data":       "in use by another process, such as a server or sshtris play",
		"--data file/mine":  "cannot write to file/mine",
		"sprnt":             "sprint",
		"--seed 3":          "an argument is missing",
		"zen --seed x":      `--seed cannot be "x"`,
		"bot 3 --rules tgm": `"tgm" is not a set of rules`,
		"room --seats 1":    `--seats cannot be "1"`,
		"zen --pace 2":      "--pace",
		"duel":              "sshtris connect HOST duel",
		"room ABCDE":        "sshtris connect HOST room ABCDE",
		"resume":            "suspended",
	} {
		ends(t, playOffline(t, home, line), 1, "sshtris: ", want)
	}
}
