//go:build unix

package process

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

var releaseToRecord = flag.String("record-release", "",
	"the absolute path of a released binary named sshtris-VERSION, whose database TestRecordRelease adds to testdata")

// An answer is what a release printed for a command. As is the text that the key was made from.
type answer struct {
	As, Command string
	JSON        any
}

// testdata has, for each release, a database that its binary wrote and its answers about that database.
func TestEveryReleasesDatabaseGivesTheSameAnswers(t *testing.T) {
	t.Parallel()
	for _, release := range []string{"sshtris-3f86798", "sshtris-133caef"} {
		t.Run(release, func(t *testing.T) {
			zipped, err := gzip.NewReader(strings.NewReader(read(t, "testdata", release+".db.gz")))
			expect.NoError(t, err)
			old, err := io.ReadAll(zipped)
			expect.NoError(t, err)
			dir := t.TempDir()
			write(t, dir, database, string(old))

			p, as := serveForRelease(t, dir)
			if read(t, dir, p.logged(`msg="migrated the database" old_file=(\S+)`)) != string(old) {
				t.Error("the old file was not kept as it was")
			}
			for line := range strings.Lines(read(t, "testdata", release+".jsonl")) {
				var want answer
				expect.NoError(t, json.Unmarshal([]byte(line), &want))
				expectIncluded(t, want.As+": "+want.Command, ask[any](t, as(want.As), want.Command), want.JSON)
			}
			fails(t, as("mallory"), "me", "You are banned from this server: spam")

			// The release kept 20 recent games. From now on none is deleted.
			kept := len(ask[[]result](t, as("ann"), "history"))
			finishGame(as("ann"))
			expect.Equal(t, "games in the history", len(ask[[]result](t, as("ann"), "history")), kept+1)
			p.stop()
			expect.Contains(t, succeed(t, dir, "check", database), "is sound: 3 players")
		})
	}
}

// expectIncluded wants two JSON values to be equal, but for fields that only got has.
func expectIncluded(t *testing.T, path string, got, want any) {
	t.Helper()
	gotList, _ := got.([]any)
	gotFields, _ := got.(map[string]any)
	switch want := want.(type) {
	case map[string]any:
		for name, value := range want {
			expectIncluded(t, path+"."+name, gotFields[name], value)
		}
	case []any:
		expect.Equal(t, path+": length", len(gotList), len(want))
		for i := range min(len(gotList), len(want)) {
			expectIncluded(t, fmt.Sprint(path, ".", i), gotList[i], want[i])
		}
	default:
		expect.Equal(t, path, got, want)
	}
}

// serveForRelease starts a server, and returns a way to connect with the key that a text stands for.
func serveForRelease(t *testing.T, dir string) (p *process, as func(who string) *sshtest.Client) {
	t.Helper()
	write(t, dir, "admins", string(ssh.MarshalAuthorizedKey(sshtest.KeyFrom(t, "admin").PublicKey())))
	p = serve(t, dir, "--admin-keys", "admins", "--max-per-address", "0")
	return p, func(who string) *sshtest.Client { return p.connect(sshtest.KeyFrom(t, who)) }
}

func TestRecordRelease(t *testing.T) {
	if *releaseToRecord == "" {
		t.Skip("it needs -record-release")
	}
	dir := t.TempDir()
	p, as := serveForRelease(t, dir)
	playAnEvening(t, as)

	questions := []answer{{As: "ann", Command: "settings das"}, {As: "admin", Command: "admin bans"}, {As: "admin", Command: "admin motd"}}
	for _, who := range []string{"ann", "bob's laptop"} {
		questions = append(questions, answer{As: who, Command: "export"})
		for _, g := range ask[player](t, as(who), "me").Recent[:3] {
			questions = append(questions, answer{As: who, Command: "replay " + g.Replay})
		}
	}
	for _, mode := range []string{"classic", "marathon", "daily", "duel"} {
		questions = append(questions, answer{As: "ann", Command: "scores " + mode})
	}
	var answers, packed bytes.Buffer
	for _, q := range questions {
		q.JSON = ask[any](t, as(q.As), q.Command)
		dropWhatIsNotStored(q.JSON)
		expect.NoError(t, json.NewEncoder(&answers).Encode(q))
	}
	p.stop()

	zipper := gzip.NewWriter(&packed)
	_, err := io.WriteString(zipper, read(t, dir, database))
	expect.NoError(t, errors.Join(err, zipper.Close()))
	write(t, "testdata", filepath.Base(*releaseToRecord)+".db.gz", packed.String())
	write(t, "testdata", filepath.Base(*releaseToRecord)+".jsonl", answers.String())
}

// dropWhatIsNotStored deletes the fields that depend on today's date, or on a release's defaults.
func dropWhatIsNotStored(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			dropWhatIsNotStored(item)
		}
	case map[string]any:
		for _, name := range []string{"deviation", "provisional", "streak", "news", "settings", "lessons"} {
			delete(value, name)
		}
	}
}

// playAnEvening leaves names, settings, more than 20 games, a Daily, a suspended game, a
// link, a rated duel, a ban, a message of the day and the gap of a deleted player.
func playAnEvening(t *testing.T, as func(who string) *sshtest.Client) {
	t.Helper()
	ann, bob, laptop, gone, admin := as("ann"), as("bob"), as("bob's laptop"), as("gone"), as("admin")
	for _, who := range []string{"ann", "bob", "mallory", "gone"} {
		run(t, as(who), "name "+who)
	}
	run(t, ann, "settings das 100")
	finishGame(gone)
	run(t, gone, "forget --yes")
	run(t, laptop, "link "+ask[struct{ Code string }](t, bob, "link").Code)
	for _, c := range []*sshtest.Client{bob, laptop} {
		finishGame(c)
	}
	for range 22 {
		finishGame(ann)
	}
	for _, mode := range []string{"marathon", "daily"} {
		dropThenClose(ann.Open("play "+mode), "Saved")
	}
	zen := ann.Open("play zen")
	zen.WaitFor("NEXT")
	zen.Type("   ")
	time.Sleep(time.Second)
	zen.Close()

	winner, loser := ann.Open("duel"), bob.Open("duel")
	dropThenClose(loser, "rating 1500 →")
	winner.Close()
	run(t, admin, "admin ban mallory spam")
	run(t, admin, "admin motd Welcome back")
}

// dropThenClose drops pieces until a screen has some text, and then closes it.
func dropThenClose(screen *sshtest.Screen, text string) {
	defer screen.Close()
	for began := time.Now(); !strings.Contains(screen.Text(), text) && time.Since(began) < patience; time.Sleep(250 * time.Millisecond) {
		screen.Type(" ")
	}
	screen.WaitFor(text)
}
