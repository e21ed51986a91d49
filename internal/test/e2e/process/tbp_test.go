//go:build unix

package process

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/sshtris/sshtris/internal/bot/tbp"
	"github.com/sshtris/sshtris/internal/test/expect"
)

// exampleBot builds the example bot, and returns its path.
func exampleBot(t *testing.T) string {
	dir := t.TempDir()
	build := exec.CommandContext(t.Context(), "go", "build", "-o", filepath.Join(dir, "bot.exe"), "./tools/examplebot")
	build.Dir = repository
	if said, err := build.CombinedOutput(); err != nil {
		t.Fatalf("the example does not build: %v\n%s", err, said)
	}
	return filepath.Join(dir, "bot.exe")
}

func TestTheManualsBotBeatsLevel1AndLosesToLevel5(t *testing.T) {
	t.Parallel()
	program := exampleBot(t)
	var tally tbp.Tally
	expect.NoError(t, json.Unmarshal([]byte(succeed(t, t.TempDir(), "tbp", "--against", "1", "--games", "2", "--think", "0", "--json", "--", program)), &tally))
	if tally.Games != 2 || tally.Wins != 2 || tally.Sent == 0 || tally.Opponent.Pieces == 0 {
		t.Errorf("the tally is %+v; want two wins", tally)
	}
	expect.Contains(t, succeed(t, t.TempDir(), "tbp", "--against", "5", "--games", "1", program), "Won 0 and lost 1 against level 5.", "Your bot")
}

func TestTBPExplainsAWrongCommandLine(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, dir, "mybot", "")
	refuse(t, dir, "name the bot's program", "tbp")
	refuse(t, dir, "flags first", "tbp", "./mybot", "--games", "2")
	refuse(t, dir, `write \./mybot`, "tbp", "--", "mybot")
	refuse(t, dir, "cannot run the bot", "tbp", "--", "./missing")
	refuse(t, dir, "not a bot's level", "tbp", "--against", "0", "--", "./mybot")
	refuse(t, dir, "at least 1", "tbp", "--games", "0", "--", "./mybot")
	refuse(t, dir, "need --host", "tbp", "--ssh", "ssh", "--", "./mybot")
	refuse(t, dir, "for offline games", "tbp", "--host", "localhost", "--json", "--", "./mybot")
}
