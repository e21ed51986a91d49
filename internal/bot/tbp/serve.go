package tbp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/wire"
)

const (
	// savedWithin is how long a result may take to reach the disk before the bot moves on.
	savedWithin = 2 * time.Second
	// maxForfeits is how many games in a row a bot may lose by mistakes.
	maxForfeits = 6
)

// Entry is a bot's visit to an arcade.
type Entry struct {
	Stream  io.ReadWriter // a blocked Read or Write must return once Serve has
	Log     io.Writer     // for the bot's author
	Against bot.Level     // or 0 for anyone
	Matches int           // or 0 for no end
	// Connect lets the bot in, given the name by which it calls itself.
	Connect func(name string, wake func()) (wire.Link, error)
}

// A visit plays one bot's matches, as a person's screens would.
type visit struct {
	Entry
	bot   *conn
	link  wire.Link
	woken chan struct{}

	// What it has heard.
	status  wire.Status
	refusal error
	notice  string      // until it is passed on
	room    *wire.Room  // nil while it has no seat
	phase   wire.Phase  // of the room, or as a deal has shown it to be since
	dealt   *wire.Dealt // until that is taken up
	starts  time.Time   // when the clock of the latest deal reads zero
	attacks []attack    // at most a room's own limit, since a room waits for them to be taken

	forfeits int // in a row
}

type attack struct {
	wire.Garbage
	came time.Time
}

// Serve plays a bot's matches until it has had as many as it asked for. Any
// other end is an error, and forfeits a match that is under way.
func Serve(ctx context.Context, entry Entry) error {
	v := &visit{Entry: entry, bot: newConn(entry.Stream, entry.Stream), woken: make(chan struct{}, 1)}
	defer v.bot.close()
	name, err := v.bot.greet(ctx)
	if err != nil {
		return err
	}
	if v.link, err = entry.Connect(name, v.wake); err != nil {
		return err
	}
	defer func() {
		v.link.Send(&wire.LeaveRoom{}) // A bot does not come back, so nobody should wait for it.
		wire.LeaveAndWait(v.link, false, v.woken)
	}()
	if err := v.await(ctx, time.Time{}, func() bool { return v.status.Key != "" }); err != nil {
		return err
	}
	v.say("Playing as %s.", v.status.Player.Name)
	var won, lost int
	for v.Matches == 0 || won+lost < v.Matches {
		if err := v.playMatch(ctx); err != nil {
			return err
		}
		v.say("%s", outcome(v.room))
		switch {
		case v.room.Phase == wire.Closed:
		case v.room.Won:
			won++
		default:
			lost++
		}
	}
	v.say("Matches: %d won, %d lost.", won, lost)
	return nil
}

func (v *visit) wake() {
	select {
	case v.woken <- struct{}{}:
	default:
	}
}

func (v *visit) say(format string, args ...any) {
	_, _ = fmt.Fprintf(v.Log, format+"\n", args...) // If this fails, the bot's own stream will too.
}

// playMatch waits for an opponent, and returns once the match is over or void.
func (v *visit) playMatch(ctx context.Context) error {
	v.room, v.phase, v.dealt = nil, wire.Gathering, nil
	v.send(&wire.Ask{Request: &wire.JoinLadder{Against: v.Against}})
	if v.Against == 0 {
		v.say("Waiting for an opponent.")
	}
	for {
		if err := v.await(ctx, time.Time{}, func() bool { return v.dealt != nil || v.in(wire.Over) || v.in(wire.Closed) }); err != nil {
			return err
		}
		if v.dealt == nil {
			break
		}
		if err := v.playRound(ctx); err != nil {
			return err
		}
	}
	return v.await(ctx, time.Now().Add(savedWithin), func() bool { return v.room.Saved != nil || v.room.NotSaved || v.in(wire.Closed) })
}

func (v *visit) in(phase wire.Phase) bool { return v.phase == phase }

// outcome describes a match that has ended.
func outcome(r *wire.Room) string {
	if r.Phase == wire.Closed {
		return r.News[len(r.News)-1].Text
	}
	verb, rival := "Lost", &r.Others[0]
	if r.Won {
		verb = "Won"
	}
	text := fmt.Sprintf("%s %d-%d against %s.", verb, r.Own.Wins, rival.Wins, rival.Name)
	if max(r.Own.Wins, rival.Wins) < r.RoundsToWin {
		text = fmt.Sprintf("%s by forfeit against %s.", verb, rival.Name)
	}
	switch saved := r.Saved; {
	case saved == nil || saved.Game.ID == 0:
		return text + " It has not been saved."
	case saved.Game.Ranked():
		return fmt.Sprintf("%s Rating %.0f (%+.0f). Replay %s.", text, saved.After.Value, saved.After.Value-saved.Before.Value, saved.Game.ID)
	case saved.Game.Reason == game.Friendly:
		return fmt.Sprintf("%s Unrated. Replay %s.", text, saved.Game.ID)
	default:
		return fmt.Sprintf("%s Unrated: %s. Replay %s.", text, saved.Game.Reason, saved.Game.ID)
	}
}

// await listens to the arcade and the bot until done reports true. It also returns
// at a time, unless that is zero.
func (v *visit) await(ctx context.Context, until time.Time, done func() bool) error {
	var timeUp <-chan time.Time
	if !until.IsZero() {
		timeUp = time.After(time.Until(until))
	}
	for {
		v.poll()
		if v.notice != "" {
			v.say("%s", v.notice)
			v.notice = ""
		}
		if v.refusal != nil || done() {
			return v.refusal
		}
		select {
		case <-v.woken:
		case line, open := <-v.bot.lines:
			if _, err := v.bot.hear(line, open, ""); err != nil {
				return err
			}
		case <-timeUp:
			return nil
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func (v *visit) send(request wire.Request) {
	v.link.Send(request)
	v.poll()
}

func (v *visit) poll() {
	for _, event := range v.link.Poll() {
		switch event := event.(type) {
		case *wire.Status:
			if v.status = *event; !event.Player.Bot {
				v.refusal = errors.New("this bot's account has been deleted")
			}
		case *wire.Answer:
			if event.Refusal != "" {
				v.refusal = errors.New(event.Refusal)
			}
		case *wire.Seated:
			v.room, v.phase = event.Room, event.Room.Phase
		case *wire.Room:
			if v.room != nil { // Otherwise it is late news of the last match.
				v.room, v.phase = event, event.Phase
			}
		case *wire.Dealt:
			v.phase, v.dealt, v.starts, v.attacks = wire.Playing, event, time.Now().Add(event.StartsIn), nil
		case *wire.Garbage:
			v.attacks = append(v.attacks, attack{*event, time.Now()})
		case *wire.Notice:
			v.notice = event.Text
		}
	}
}
