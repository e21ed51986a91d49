package room

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/follow"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

const tick = 100 * time.Millisecond // between two moves of the people in a test

// A driver carries out a room's effects, and plays its games, on a clock of its own.
type driver struct {
	*Room
	t         *testing.T
	clock     time.Time
	spareBots int
	styles    map[wire.SeatID]style
	games     map[wire.SeatID]*dealtGame
	ended     []MatchEnded
	recorded  []RoundEnded
	season    map[string][3]int // points, wins and rounds
}

// A style is how a person plays the games that they are dealt.
type style uint8

const (
	idle     style = iota // presses nothing
	reckless              // drops each piece where it appears
	skilled
	silent // does not even report
)

type dealtGame struct {
	Deal
	stage   *game.Stage
	bot     *bot.Bot
	garbage []Garbage
}

func newDriver(t *testing.T, format wire.Format, seed uint64) *driver {
	return &driver{
		Room: New(format, "CODE", seed), t: t, clock: time.Unix(1e9, 0), spareBots: wire.MaxSeats,
		styles: map[wire.SeatID]style{}, games: map[wire.SeatID]*dealtGame{}, season: map[string][3]int{},
	}
}

// with returns a room whose people, in seats 1 and up, have these styles.
func with(t *testing.T, format wire.Format, styles ...style) *driver {
	d := newDriver(t, format, 1)
	for _, style := range styles {
		d.join(style)
	}
	return d
}

func (d *driver) join(style style) {
	d.t.Helper()
	id := d.NextSeat()
	d.styles[id] = style
	d.do(Join{personIn(id)})
}

func (d *driver) do(input Input) {
	d.t.Helper()
	expect.NoError(d.t, d.try(input))
}

func (d *driver) try(input Input) error {
	effects, err := d.Step(d.clock, input)
	for _, effect := range effects {
		switch e := effect.(type) {
		case Deal:
			g := &dealtGame{Deal: e, stage: follow.Rebuild(e.From), bot: bot.New(4, 1)}
			if e.Level != 0 {
				g.bot = bot.New(e.Level, e.BotSeed)
			}
			d.games[e.Seat] = g
		case Garbage:
			d.games[e.Seat].garbage = append(d.games[e.Seat].garbage, e)
		case Unseated:
			if e.Bot {
				d.spareBots++
			}
		case WantsBots:
			n := min(e.Count, d.spareBots)
			d.spareBots -= n
			d.do(Fill{n})
		case RoundEnded:
			d.recorded = append(d.recorded, e)
		case Scored:
			sum := d.season[e.Score.Member.Name]
			d.season[e.Score.Member.Name] = [3]int{sum[0] + e.Score.Points, sum[1] + e.Score.Wins, sum[2] + e.Score.Rounds}
		case MatchEnded:
			d.ended = append(d.ended, e)
		}
	}
	return err
}

func (d *driver) pass(span time.Duration) {
	d.t.Helper()
	for range span / tick {
		d.clock = d.clock.Add(tick)
		for _, s := range slices.Clone(d.seats) {
			if d.InPlay(s.id) && !d.clock.Before(d.games[s.id].Start) {
				d.move(d.games[s.id], d.styles[s.id])
			}
		}
		if next := d.Next(); !next.IsZero() && !d.clock.Before(next) {
			d.do(Tick{})
		}
	}
}

func (d *driver) move(g *dealtGame, style style) {
	d.t.Helper()
	switch now := d.clock.Sub(g.Start); {
	case g.Level != 0 || !g.Unattended && style == skilled:
		g.bot.Play(g.stage, now)
	case g.Unattended || style == idle:
		g.stage.Advance(now)
	case style == reckless:
		g.stage.Do(now, game.HardDrop)
	default:
		return
	}
	for _, attack := range g.garbage {
		if !g.stage.Over() {
			expect.Equal(d.t, "the attack's number", attack.Number, g.stage.Stats().Attacks+1)
			g.stage.Receive(g.stage.Now(), attack.Rows)
		}
	}
	g.garbage = nil
	d.report(g)
}

func (d *driver) report(g *dealtGame) {
	d.t.Helper()
	played := &Played{Seat: g.Seat, Deal: g.Number}
	played.Frame.Capture(g.stage)
	d.do(played)
}

func (d *driver) until(done func() bool) {
	d.t.Helper()
	for start := d.clock; !done(); d.pass(tick) {
		if d.clock.Sub(start) > 30*time.Minute {
			d.t.Fatalf("still waiting, in phase %d", d.phase)
		}
	}
}

func (d *driver) await(phase wire.Phase) {
	d.t.Helper()
	d.until(func() bool { return d.phase == phase })
}

// seenBy returns the whole room from a seat.
func (d *driver) seenBy(id wire.SeatID) *wire.Room {
	d.t.Helper()
	view := new(wire.Room)
	if !d.View(d.clock, Viewpoint{Seat: id, Others: wire.MaxSeats}, view) {
		d.t.Fatalf("seat %d has gone", id)
	}
	return view
}

func (d *driver) announced(text string) bool {
	return slices.ContainsFunc(d.news, func(n wire.News) bool { return strings.Contains(n.Text, text) })
}

// back is a person's return, as they were.
func (d *driver) back(id wire.SeatID) Return { return Return{id, personIn(id)} }

func personIn(id wire.SeatID) Person {
	name := string('a' + rune(id) - 1)
	return Person{Name: name, Key: store.Key("key of " + name), Player: uint64(id), Rating: store.FirstRating()}
}

// hosting returns a room with these terms and people.
func hosting(t *testing.T, terms wire.Terms, styles ...style) *driver {
	d := with(t, wire.Custom, styles...)
	d.do(Open{Terms: terms})
	return d
}

// playRound has the host start a round, and plays it out.
func (d *driver) playRound() {
	d.t.Helper()
	d.do(Request{d.host().id, &wire.StartRound{}})
	d.await(wire.Gathering)
}
