package e2e

import (
	"context"
	"flag"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sshtris/sshtris/internal/server"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/natstest"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

var throughAnEdge = flag.Bool("edge", false, "run the tests through an edge, in place of a lone server")

// notThroughAnEdge says why some tests cannot be.
var notThroughAnEdge = map[string]string{
	"TestMedalsAndStreaksFollowLinksAndModeration":                  takesDays,
	"TestAWeekOfFivePlayersWhoAreNeverOnlineTogether":               takesDays,
	"TestAStopDoesNotBreakAStreak":                                  takesDays,
	"TestAStreakCountsUTCDays":                                      takesDays,
	"TestGoldenFirstMenuAndWhatLeadsAfterIt":                        takesDays,
	"TestADailyBelongsToTheDayOnWhichItBegan":                       takesDays,
	"TestAFewDailySnapshotsAreKept":                                 takesDays,
	"TestARatingIsProvisionalUntilSettledAndAgainAfterALongAbsence": takesDays,
	"TestHousekeepingShrinksOnlyAFileThatIsPastItsLimit":            takesDays,
	"TestLeaderboardsCoverAllTimeThisWeekAndToday":                  takesDays,
	"TestTheDailyDealsEveryoneTheSamePieces":                        takesDays,

	"TestAnAdminSeesWhoIsHereAndKicks":      countsAtHome,
	"TestASecondConnectionTakesTheGameOver": "it compares to the millisecond, and an edge reports once a second",
	"TestAServerStopVoidsAMatch":            "the edge stops first, which holds a seat",
	"TestAServerStopVoidsABotsMatch":        "the edge stops first, which to a bot is a dropped connection",
	"TestEveryPanicThatIsSurvivedIsCounted": "it reaches into one process",
}

const (
	takesDays    = "days of heartbeats take minutes to simulate"
	countsAtHome = "it expects the home to count the connections, which an edge does"
)

func simulateAnEdge(t *testing.T, test func(*testing.T, *testServer), options []option) {
	if name, _, _ := strings.Cut(t.Name(), "/"); notThroughAnEdge[name] != "" {
		t.Skip(notThroughAnEdge[name])
	}
	synctest.Test(t, func(t *testing.T) { test(t, newRegions(t, "", 0, options).testServer) })
}

// regions is a home, the real NATS server and some edges. The testServer is the
// home, but its players connect to the first edge, or to the one last entered.
type regions struct {
	*testServer
	nats      *natstest.Server
	first     string        // the first edge's region
	roundTrip time.Duration // between an edge and NATS, which is beside the home

	homeNATS     *natstest.Client
	homeListener *sshtest.Listener
	stopHome     func()
	edges        []*testEdge
}

type testEdge struct {
	*server.Edge
	nats     *natstest.Client
	listener *sshtest.Listener
	web      *sshtest.Listener // nil unless the browser door is on
	stop     func() error
}

// withRegions runs a test once, with the home some way from its first edge.
func withRegions(t *testing.T, roundTrip time.Duration, test func(*testing.T, *regions), options ...option) {
	t.Helper()
	t.Parallel()
	natstest.Bubble(t, func(t *testing.T) { test(t, newRegions(t, "syd", roundTrip, options)) })
}

func newRegions(t *testing.T, first string, roundTrip time.Duration, options []option) *regions {
	r := &regions{testServer: prepareServer(t, 0, options), nats: natstest.Start(t), first: first, roundTrip: roundTrip}
	r.regions = r
	r.options = append(r.options, func(c *server.Config) {
		r.homeNATS = r.nats.Connect(0, c.Log)
		c.NATS = r.homeNATS.Conn
	})
	r.start()
	return r
}

func (r *regions) start() {
	r.startHome()
	r.enter(r.startEdge(r.first))
}

// startHome leaves the players' way in as it was.
func (r *regions) startHome() {
	entrance := r.listener
	r.startAlone()
	stop, nats := r.stop, r.homeNATS
	r.homeListener, r.stopHome = r.listener, func() {
		stop()
		synctest.Wait() // Its last words reach NATS.
		nats.Close()
	}
	r.stop = func() {
		for _, e := range r.edges {
			expect.NoError(r.t, e.stop())
		}
		r.stopHome()
	}
	r.stopAtTheEnd() // before its NATS connection is closed
	r.enterBy(entrance)
	synctest.Wait()
}

func (r *regions) startEdge(region string) *testEdge {
	e := &testEdge{listener: sshtest.NewListener(), nats: r.nats.Connect(r.roundTrip, r.config.Log)}
	config := r.config
	config.Store, config.NATS, config.Region, config.Name = nil, e.nats.Conn, region, "machine-"+region
	if config.Web.Listener != nil {
		e.web = sshtest.NewListener()
		config.Web.Listener = e.web
	}
	var err error
	e.Edge, err = server.NewEdge(r.t.Context(), config)
	expect.NoError(r.t, err)
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- e.Serve(ctx, e.listener) }()
	e.stop = sync.OnceValue(func() error {
		cancel()
		return <-served
	})
	r.edges = append(r.edges, e)
	r.stopAtTheEnd()
	return e
}

// enter makes an edge the one that players connect to from now on.
func (r *regions) enter(e *testEdge) { r.enterBy(e.listener) }

func (r *regions) enterBy(listener *sshtest.Listener) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.listener = listener
}
