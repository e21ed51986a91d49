package e2e

import (
	"encoding/hex"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/server"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

// The tests of the stream that carries an edge's games to the home.

func (r *regions) jetStream() jetstream.JetStream {
	js, err := jetstream.New(r.nats.Connect(0, r.config.Log).Conn)
	expect.NoError(r.t, err)
	return js
}

func (r *regions) stream() *jetstream.StreamInfo {
	stream, err := r.jetStream().Stream(r.t.Context(), "SSHTRIS_GAMES")
	expect.NoError(r.t, err)
	return stream.CachedInfo()
}

func (r *regions) limitStream(messageBytes int32) {
	config := r.stream().Config
	config.MaxMsgSize = messageBytes
	_, err := r.jetStream().UpdateStream(r.t.Context(), config)
	expect.NoError(r.t, err)
}

func TestAGameThatTheStreamRefusesIsReportedAndNotCalledSafe(t *testing.T) {
	withRegions(t, homeTrip, func(t *testing.T, r *regions) {
		stayer, leaver := r.begin(sshtest.NewKey(t), "play classic"), r.begin(sshtest.NewKey(t), "play classic")
		r.limitStream(1)
		for _, p := range []*player{stayer, leaver} {
			p.lose()
			p.letPass(2 * time.Second)
			p.sees("Not saved yet", "this server's memory")
			p.seesNo("safe")
		}
		leaver.hangUp()
		leaver.sees("not saved yet", "unless this server stops first")
		leaver.seesNo("safe")
		expect.Contains(t, r.logs.String(), `level=ERROR msg="the stream refuses games`)
		expect.Equal(t, "waiting", metricIn(r.edges[0].Monitor(), "waiting_games"), "2")
		if refusals := metricIn(r.edges[0].Monitor(), "stream_refusals_total"); refusals == "0" || refusals == "" {
			t.Errorf("the count of refusals is %q", refusals)
		}

		r.limitStream(-1)
		stayer.letPass(toNotice)
		stayer.sees("Saved as")
		expect.Equal(t, "the leaver's games", r.recordsOf(leaver.key).Games, 1)
	})
}

func TestAGameThatWasCalledSafeIsSavedByAFullHome(t *testing.T) {
	withRegions(t, homeTrip, func(t *testing.T, r *regions) {
		r.stopHome()
		finisher, leaver := r.begin(sshtest.NewKey(t), "play classic"), r.begin(sshtest.NewKey(t), "play marathon")
		finisher.lose()
		leaver.place(3)
		leaver.hangUp()
		finisher.letPass(time.Second)
		finisher.hangUp()
		finisher.sees("Your last game is safe")
		r.options = append(r.options, func(c *server.Config) { c.Store.SetMaxData(1) })
		r.startHome()
		time.Sleep(toNotice)
		for _, p := range []*player{finisher, leaver} {
			expect.Equal(t, "games", r.recordsOf(p.key).Games, 1)
		}
		expect.Contains(t, r.logs.String(), "no room for a replay")
		expect.Contains(t, r.logs.String(), "no room to suspend a game")
	})
}

// The file has the messages that an edge of that release sent while its home was
// away, one on each line. One player lost a Classic, discarded a Sprint and left a
// Marathon. The other began a Daily, whose try the edge gave back when it stopped.
func TestGamesThatRelease133caefLeftInTheStreamAreSaved(t *testing.T) {
	const one, other = "SHA256:Cm2qE+l/ixc4wMnZ3ud0VQVfAQ6Pzd07MUG4lfop7xU", "SHA256:3w/+HF/sTUeGG0YGe1EE50yL+kQcak4DddRXk+J8gwk"
	withRegions(t, homeTrip, func(t *testing.T, r *regions) {
		r.stopHome()
		file, err := os.ReadFile("testdata/stream-133caef.hex")
		expect.NoError(t, err)
		js := r.jetStream()
		for line := range strings.FieldsSeq(string(file)) {
			message, err := hex.DecodeString(line)
			expect.NoError(t, err)
			_, err = js.Publish(t.Context(), "sshtris.games", message)
			expect.NoError(t, err)
		}
		r.startHome()
		time.Sleep(toNotice)

		expect.Equal(t, "messages left", r.stream().State.Msgs, 0)
		stored, err := r.config.Store.Player(one)
		expect.NoError(t, err)
		expect.Equal(t, "results and suspended games", []int{stored.Games, len(stored.Suspended)}, []int{1, 1})
		saved, suspended := stored.Recent[0], stored.Suspended[0]
		expect.Equal(t, "the result", []any{saved.Mode, saved.Score, saved.Ranked()}, []any{game.Classic, 13, true})
		expect.Equal(t, "the suspended game", []any{suspended.Mode, suspended.Pieces}, []any{game.Marathon, 3})
		stored, err = r.config.Store.Player(other)
		expect.NoError(t, err)
		expect.Equal(t, "the Daily's games, and whether its try is free", []any{stored.Games, stored.DailyTried.IsZero()}, []any{0, true})
	})
}
