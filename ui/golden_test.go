package ui

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/vt"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/follow"
	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

var update = flag.Bool("update", false, "rewrite the golden frames in testdata")

// A night is a room of eight with a fixed seed, which an arcade's never has. It
// is also the link of a session that looks on from one seat.
type night struct {
	t      *testing.T
	room   *room.Room
	now    time.Time
	games  map[wire.SeatID]*nightGame
	from   room.Viewpoint
	events []wire.Event
}

type nightGame struct {
	deal  int
	start time.Time
	stage *game.Stage
	bot   *bot.Bot
}

var friends = []string{"ann", "bob", "Catherine", "dmitri", "eve", "zesty-grouse", "gus", "a-very-long-name"}

func newNight(t *testing.T, contest wire.Contest) *night {
	n := &night{t: t, room: room.New(wire.Custom, "K7QPM", 1), now: time.Now(), games: map[wire.SeatID]*nightGame{}}
	n.step(room.Open{Terms: wire.Terms{Contest: contest, FirstTo: 2}})
	for _, name := range friends {
		n.step(room.Join{Person: room.Person{Name: name}})
	}
	return n
}

func (n *night) step(input room.Input) {
	effects, err := n.room.Step(n.now, input)
	expect.NoError(n.t, err)
	for _, effect := range effects {
		switch e := effect.(type) {
		case room.Deal:
			n.games[e.Seat] = &nightGame{e.Number, e.Start, follow.Rebuild(e.From), bot.New([]bot.Level{2, 3, 5, 3, 2, 4, 1, 2}[e.Seat-1], uint64(e.Seat))}
		case room.Garbage:
			stage := n.games[e.Seat].stage
			stage.Receive(stage.Now(), e.Rows)
		}
	}
}

// playUntil plays each seat as a bot would, except that to keep a fight short, all
// but one give up in turn.
func (n *night) playUntil(done func() bool) {
	for !done() {
		n.now = n.now.Add(200 * time.Millisecond)
		for seat := range wire.SeatID(len(friends)) {
			if g := n.games[seat+1]; n.room.InPlay(seat+1) && n.now.After(g.start) {
				if at := n.now.Sub(g.start); at > 40*time.Second+time.Duration(seat)*3*time.Second && seat != 2 && g.stage.Setup().Mode == game.Duel {
					g.stage.Do(at, game.HardDrop)
				} else {
					g.bot.Play(g.stage, at)
				}
				played := &room.Played{Seat: seat + 1, Deal: g.deal}
				played.Frame.Capture(g.stage)
				n.step(played)
			}
		}
		n.step(room.Tick{})
	}
}

func (n *night) view() *wire.Room {
	view := new(wire.Room)
	n.room.View(n.now, n.from, view)
	return view
}

func (n *night) Send(request wire.Request) {
	switch r := request.(type) {
	case *wire.Ask:
		if _, projects := r.Request.(*wire.WatchRoom); projects {
			n.events = append(n.events, &wire.Answer{Tag: r.Tag, Result: &wire.Watched{Room: n.view()}})
			return
		}
		seated := &wire.Seated{Room: n.view(), Returned: true}
		if len(seated.Room.Table) > 0 { // The results come up only for someone who saw the round.
			seated.Room.Phase = wire.Between
		}
		n.events = append(n.events, &wire.Answer{Tag: r.Tag, Result: seated})
		if n.room.InPlay(n.from.Seat) {
			n.events = append(n.events, &wire.Dealt{Recording: n.games[n.from.Seat].stage.Recording(), StartsIn: seated.Room.StartsIn})
		}
	case *wire.ReadWatched:
		n.from.Others = r.Others
		n.events = append(n.events, &wire.Watched{Room: n.view()})
	case *wire.ReadRoom:
		n.from.Others = r.Others
		n.events = append(n.events, n.view())
	}
}

func (n *night) Poll() []wire.Event {
	events := n.events
	n.events = nil
	return events
}

// projector stands for the seat of someone who has none.
const projector = 0

// looksLike compares what a seat sees, in each kind of window, with a golden file.
func (n *night) looksLike(name string, seat wire.SeatID) {
	var got strings.Builder
	for _, w := range []struct {
		width, height int
		theme         string
	}{{80, 24, "auto"}, {160, 45, "auto"}, {40, 20, "auto"}, {80, 24, "ascii"}} {
		n.from = room.Viewpoint{Seat: seat, Others: 1}
		n.events = []wire.Event{&wire.Status{Key: "key", Player: store.Player{Name: friends[max(seat-1, 0)], Settings: map[string]string{"theme": w.theme}}}}
		app, err := Open(Config{
			Link: n, Width: w.width, Height: w.height, Profile: colorprofile.TrueColor,
			Venue: catalog.Venue{ScreenSSH: "ssh -t tetris.example.com"}, RoundTrip: func() time.Duration { return 0 },
		}, catalog.JoinRoom{Code: "K7QPM", Watch: seat == projector}, nil)
		expect.NoError(n.t, err)
		s, screen := &testSession{App: app, canvas: terminal.NewCanvas(w.width, w.height)}, vt.NewEmulator(w.width, w.height)
		s.send(terminal.TickMsg{})
		_, err = screen.Write(s.output)
		expect.NoError(n.t, err)
		fmt.Fprintf(&got, "== %d×%d, %s\n%s\n", w.width, w.height, w.theme, strings.TrimRight(screen.String(), " \n"))
	}
	path := filepath.Join("testdata", name+".txt")
	if *update {
		expect.NoError(n.t, os.WriteFile(path, []byte(got.String()), 0o644))
	}
	want, err := os.ReadFile(path)
	expect.NoError(n.t, err)
	if got.String() != string(want) {
		n.t.Errorf("the screens are\n%s\nbut %s has\n%s\nIf the change is meant, run: go test ./ui -run Golden -update", &got, path, want)
	}
}

func TestGoldenNight(t *testing.T) {
	expect.Slow(t)
	for contest := range wire.Knockout {
		synctest.Test(t, func(t *testing.T) {
			n, name := newNight(t, contest), contest.String()
			resting := func() bool { return n.room.Phase() == wire.Gathering }
			n.step(room.Request{From: 2, Request: &wire.ToggleReady{}})
			n.step(room.Request{From: 1, Request: &wire.StepHandicap{Seat: 3}})
			n.looksLike(name+"-waiting", 1)

			n.step(room.Request{From: 1, Request: &wire.StartRound{}})
			n.playUntil(func() bool { return n.now.Sub(n.room.RoundStart()) > 30*time.Second })
			n.looksLike(name+"-playing", 6)
			if contest == wire.Survival {
				n.playUntil(func() bool { return n.room.Alive() < 6 })
				n.looksLike(name+"-watching", projector)
				n.playUntil(func() bool { return n.room.Alive() == 2 })
				n.looksLike(name+"-final", projector)
			}
			n.playUntil(resting)
			n.looksLike(name+"-table", 2)

			for n.view().Podium == nil {
				n.step(room.Request{From: 1, Request: &wire.StartRound{}})
				n.playUntil(resting)
			}
			n.looksLike(name+"-podium", 1)
		})
	}
}

func TestGoldenKnockout(t *testing.T) {
	expect.Slow(t)
	synctest.Test(t, func(t *testing.T) {
		n := newNight(t, wire.Knockout)
		n.step(room.Open{Terms: wire.Terms{Contest: wire.Knockout, FirstTo: 1, SecondLife: true}})
		n.step(room.SetLasting{Room: store.Room{Name: "friday", Season: store.Season{Number: 2, Table: []store.SeasonRow{
			{Member: store.Member{Name: "Catherine"}, Points: 112, Wins: 14, Rounds: 31}, {Member: store.Member{Name: "a-very-long-name"}, Points: 9, Rounds: 4},
		}}}})
		n.looksLike("knockout-season", projector)
		n.step(room.Request{From: 7, Request: &wire.ToggleSittingOut{}})
		n.step(room.Request{From: 1, Request: &wire.StartRound{}})
		n.step(room.Leave{Seat: 8})
		began := n.now
		n.playUntil(func() bool { return n.now.Sub(began) > 40*time.Second })
		n.looksLike("knockout-matches", projector)
		n.playUntil(func() bool { return n.room.Bracket(n.now).NextIn > 0 })
		n.looksLike("knockout-bracket", 1)
		n.playUntil(func() bool { return n.room.Phase() == wire.Gathering })
		n.looksLike("knockout-podium", projector)
	})
}
