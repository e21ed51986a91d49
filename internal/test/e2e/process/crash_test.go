//go:build unix

package process

import (
	"flag"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/store"
)

var crashRounds = flag.Int("crash-rounds", 5, "how many times TestCrash kills the server")

const keptGames = 20 // of a player's latest

// A witness is a player who remembers every result that the server has shown them.
type witness struct {
	key     ssh.Signer
	client  *sshtest.Client
	screen  *sshtest.Screen
	history []result // newest first
	inDoubt bool     // the server died before it answered their last game
}

func TestCrash(t *testing.T) {
	t.Parallel()
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	witnesses := make([]*witness, 8)
	for i := range witnesses {
		witnesses[i] = &witness{key: sshtest.NewKey(t)}
	}
	var acknowledged, inDoubt, storedUnseen, roundsInDoubt int
	start := func() *process {
		p := serve(t, dir, "--max-per-address", "0")
		for _, w := range witnesses {
			w.client = p.connect(w.key)
			if w.verify(t) {
				storedUnseen++
			}
		}
		return p
	}
	// volley ends a game for everyone at once.
	volley := func() (began time.Time) {
		for _, w := range witnesses {
			w.screen = openClassic(w.client)
		}
		began = time.Now()
		for _, w := range witnesses {
			w.screen.Type(topOut)
		}
		return began
	}

	for range *crashRounds {
		p := start()
		began := volley()
		for _, w := range witnesses {
			w.screen.WaitUntil("the save", func(string) bool { return w.note(t) })
			acknowledged++
		}
		took := time.Since(began)
		for _, w := range witnesses {
			w.screen.Close()
		}

		// The first volley's length aims the kill at the second's saves, on a machine of any speed.
		time.Sleep(time.Until(volley().Add(time.Duration(random.Float64() * float64(took)))))
		p.kill()
		earlier := inDoubt
		for _, w := range witnesses {
			w.screen.Wait()
			if w.inDoubt = !w.note(t); w.inDoubt {
				inDoubt++
			} else {
				acknowledged++
			}
		}
		roundsInDoubt += min(inDoubt-earlier, 1)
		_, err := store.Check(filepath.Join(dir, database))
		expect.NoError(t, err)
	}
	start().stop()
	t.Logf("%d kills, %d of them with games unanswered; %d results acknowledged; %d unanswered, of which %d were stored",
		*crashRounds, roundsInDoubt, acknowledged, inDoubt, storedUnseen)
}

var savedResult = regexp.MustCompile(`(?s)Saved.* replay (\w+) .*Score +(\d+) `)

// note adds the result on the screen to the history, if it is shown as saved.
func (w *witness) note(t *testing.T) bool {
	match := savedResult.FindStringSubmatch(w.screen.Text())
	if match != nil {
		score, err := strconv.Atoi(match[2])
		expect.NoError(t, err)
		w.history = slices.Insert(w.history, 0, result{Replay: match[1], Score: score})
	}
	return match != nil
}

// verify compares the server's records with the witness's, and reports whether
// a game in doubt was stored.
func (w *witness) verify(t *testing.T) (stored bool) {
	t.Helper()
	me := ask[player](t, w.client, "me")
	if stored = w.inDoubt && me.Games == len(w.history)+1; stored {
		w.history = slices.Insert(w.history, 0, me.Recent[0])
	}
	if want := w.history[:min(len(w.history), keptGames)]; me.Games != len(w.history) || !slices.Equal(me.Recent, want) {
		t.Fatalf("%s has %d games, ending in %v; want %d, ending in %v", me.Name, me.Games, me.Recent, len(w.history), want)
	}
	if me.Games == 0 {
		return false
	}

	best := me.Best["classic"]
	if !slices.Contains(w.history, best) || slices.ContainsFunc(w.history, func(r result) bool { return r.Score > best.Score }) {
		t.Fatalf("%v is not the best of %v", best, w.history)
	}
	if board := ask[[]result](t, w.client, "scores classic"); !slices.Contains(board, best) {
		t.Fatalf("the best, %v, is not on the leaderboard %v", best, board)
	}
	for _, r := range []result{best, me.Recent[0]} {
		if played := ask[result](t, w.client, "replay "+r.Replay); played.Score != r.Score {
			t.Fatalf("replay %s scores %d, want %d", r.Replay, played.Score, r.Score)
		}
	}
	return stored
}
