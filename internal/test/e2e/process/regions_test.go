//go:build unix

package process

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

var regionCrashRounds = flag.Int("region-crash-rounds", 3, "how many times TestCrashInRegions kills the home, an edge or NATS")

const (
	// asNATS, as the first word, makes the child a NATS server with the configuration that the docs give.
	asNATS       = "nats"
	natsPassword = "correct-horse"
)

// runNATS takes its variables as NAME=VALUE.
func runNATS(config string, variables []string) {
	for _, variable := range variables {
		name, value, _ := strings.Cut(variable, "=")
		_ = os.Setenv(name, value) // The names are valid.
	}
	options, err := natsserver.ProcessConfigFile(config)
	if err != nil {
		panic(err)
	}
	server, err := natsserver.NewServer(options)
	if err != nil {
		panic(err)
	}
	server.ConfigureLogger()
	server.Start()
	server.WaitForShutdown()
	os.Exit(0)
}

// An arcade is NATS, a home and edges, each a process.
type arcade struct {
	t          *testing.T
	dir        string
	nats, home *process
}

func newArcade(t *testing.T) *arcade {
	a := &arcade{t: t, dir: t.TempDir(), nats: &process{address: "127.0.0.1:-1"}}
	a.startNATS()
	a.startHome()
	a.home.logged("serving edges")
	return a
}

// startNATS keeps the port of any before it.
func (a *arcade) startNATS() {
	a.nats = serveNATS(a.t, a.dir, "nats.conf", a.nats.address)
}

func serveNATS(t *testing.T, dir, config, address string, variables ...string) *process {
	config, err := filepath.Abs(filepath.Join(repository, "deploy/regions", config))
	expect.NoError(t, err)
	words := []string{asNATS, config, fmt.Sprintf("NATS_LISTEN=%q", address), "NATS_DATA=jetstream", "NATS_PASSWORD=" + natsPassword}
	p := launch(t, dir, append(words, variables...)...)
	p.address = p.logged(`(?s)client connections on (\S+).*Server is ready`)
	return p
}

func natsURL(address string) string { return "nats://sshtris:" + natsPassword + "@" + address }

func (a *arcade) url() string { return natsURL(a.nats.address) }

func (a *arcade) startHome() { a.home = serve(a.t, a.dir, "--nats", a.url(), "--max-per-address", "0") }

func (a *arcade) edgeWords(more ...string) []string {
	return append([]string{"--edge", "--nats", a.url(), "--host-key", "data/host_key", "--max-per-address", "0"}, more...)
}

// refusesToServe runs a server that must refuse to start, for a reason.
func refusesToServe(t *testing.T, dir, why string, words ...string) {
	t.Helper()
	p := launch(t, dir, words...)
	if status, log := p.wait(), p.stderr.String(); status != 1 || !strings.Contains(log, why) || strings.Contains(log, "msg=serving") {
		t.Errorf("%q: status %d; want 1 and %q, before serving:\n%s", words, status, why, log)
	}
}

func TestWhatARegionRefuses(t *testing.T) {
	t.Parallel()
	a := newArcade(t)
	refusesToServe(t, a.dir, "already has a home", "--nats", a.url(), "--data", "second")
	_, err := keys.LoadHost(filepath.Join(a.dir, "other_key"))
	expect.NoError(t, err)
	refusesToServe(t, a.dir, "and the home's is SHA256:", a.edgeWords("--host-key", "other_key")...)
	refuse(t, a.dir, "--edge needs --nats", "--edge")
	refuse(t, a.dir, "--edge needs --host-key", "--edge", "--nats", a.url())
	refuse(t, a.dir, "--restore is for the home", a.edgeWords("--restore", "backup.db")...)
	refuse(t, a.dir, "--region cannot be", "--region", "new york")
	refuse(t, a.dir, "--nats: it is not a URL", "--nats", "nats://sshtris:100%@"+a.nats.address)

	stranger := launch(t, a.dir, a.edgeWords("--nats", "nats://sshtris:wrong-password@"+a.nats.address)...)
	stranger.logged("(?i)authorization violation")
	edge := serve(t, a.dir, append([]string{"SSHTRIS_MAX_BOTS=10"}, a.edgeWords()...)...)
	expect.Equal(t, "the edge's host key", edge.hostKey(), a.home.hostKey())
	finishGame(edge.connect(sshtest.NewKey(t)))
	edge.stop()
	a.home.stop()
	if logs := stranger.stderr.String() + edge.stderr.String() + a.home.stderr.String(); strings.Contains(logs, "wrong-password") || strings.Contains(logs, natsPassword) {
		t.Errorf("a password is in the logs:\n%s", logs)
	}
}

func TestTheAlertRulesNameOnlyRealMetrics(t *testing.T) {
	t.Parallel()
	a := newArcade(t)
	metrics := serve(t, t.TempDir(), "--metrics-listen", "127.0.0.1:0").get("/metrics") +
		serve(t, a.dir, a.edgeWords("--metrics-listen", "127.0.0.1:0")...).get("/metrics")
	names := regexp.MustCompile(`sshtris_\w+`).FindAllString(read(t, repository, "docs/alerts.yml"), -1)
	if len(names) == 0 {
		t.Fatal("the rules name no metric")
	}
	for _, name := range names {
		expect.Contains(t, metrics, "\n"+name+" ")
	}
}

func TestTheProgramDoesNotLinkTheNATSServer(t *testing.T) {
	t.Parallel()
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", repository).Output()
	expect.NoError(t, err)
	if deps := string(out); strings.Contains(deps, "nats-server") || !strings.Contains(deps, "nats.go") {
		t.Errorf("it should link NATS's client and not its server:\n%s", deps)
	}
}

// A traveller plays through an edge, and remembers what it said of each game.
type traveller struct {
	key    ssh.Signer
	edge   int
	screen *sshtest.Screen
	// Each round adds a game that must be stored, or one that may be because its edge was killed.
	games, inDoubt int
}

func TestCrashInRegions(t *testing.T) {
	t.Parallel()
	a, random := newArcade(t), rand.New(rand.NewPCG(3, 4))
	edges := []*process{serve(t, a.dir, a.edgeWords()...), serve(t, a.dir, a.edgeWords()...)}
	travellers := make([]*traveller, 6)
	for i := range travellers {
		travellers[i] = &traveller{key: sshtest.NewKey(t), edge: i % len(edges)}
	}
	var clients []*sshtest.Client
	volley := func() (began time.Time) {
		for _, c := range clients {
			c.Cut()
		}
		clients = nil
		for _, p := range travellers {
			clients = append(clients, edges[p.edge].connect(p.key))
			p.screen = clients[len(clients)-1].Open("play classic")
		}
		for _, p := range travellers {
			p.screen.WaitFor("SCORE")
		}
		began = time.Now()
		for _, p := range travellers {
			p.screen.Type(topOut)
		}
		return began
	}
	kills, saved, unseen, waited := map[string]int{}, 0, 0, 0
	// settle waits for every game whose edge still runs, and checks each against the home.
	settle := func(killedEdge int) (lastSaved time.Time) {
		for _, p := range travellers {
			if p.edge == killedEdge {
				p.screen.Wait()
			} else {
				p.screen.WaitUntil("the save", savedResult.MatchString)
			}
		}
		lastSaved = time.Now()
		for _, p := range travellers {
			client := a.home.connect(p.key)
			me := ask[player](t, client, "me")
			client.Cut()
			if match := savedResult.FindStringSubmatch(p.screen.Text()); match == nil {
				p.inDoubt++
				unseen++
			} else {
				p.games++
				saved++
				copies := slices.DeleteFunc(me.Recent, func(r result) bool { return r.Replay != match[1] || fmt.Sprint(r.Score) != match[2] })
				expect.Equal(t, "stored copies of game "+match[1], len(copies), 1)
			}
			if me.Games < p.games || me.Games > p.games+p.inDoubt {
				t.Fatalf("%s has %d games; %d were shown as saved, and %d more were played", me.Name, me.Games, p.games, p.inDoubt)
			}
			p.games, p.inDoubt = me.Games, p.games+p.inDoubt-me.Games
			if p.edge != killedEdge {
				p.inDoubt = 0 // Any earlier game was ahead of this one in the stream.
			}
		}
		return lastSaved
	}

	var order []int
	for round := range *regionCrashRounds {
		if round%3 == 0 {
			order = random.Perm(3)
		}
		began := volley()
		took := settle(-1).Sub(began)
		// The first volley's length aims the kill at the second's saves, on a machine of any speed.
		time.Sleep(time.Until(volley().Add(time.Duration(random.Float64() * float64(took)))))
		victim, killedEdge := []string{"the home", "NATS", "an edge"}[order[round%3]], -1
		var restart func()
		switch kills[victim]++; victim {
		case "the home":
			a.home.kill()
			restart = a.startHome
		case "NATS":
			a.nats.kill()
			restart = a.startNATS
		default:
			killedEdge = random.IntN(len(edges))
			edges[killedEdge].kill()
			restart = func() { edges[killedEdge] = serve(t, a.dir, a.edgeWords()...) }
		}
		for _, p := range travellers {
			if killedEdge < 0 && !savedResult.MatchString(p.screen.Text()) {
				waited++
			}
		}
		restart()
		settle(killedEdge)
	}
	volley()
	settle(-1)
	for _, p := range append(edges, a.home) {
		p.stop()
	}
	_, err := store.Check(filepath.Join(a.dir, database))
	expect.NoError(t, err)
	t.Logf("kills: %v; %d results shown as saved, %d of them only after the home or NATS had been killed; %d unanswered because their edge was killed", kills, saved, waited, unseen)
}
