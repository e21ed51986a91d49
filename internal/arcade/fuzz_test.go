package arcade

import (
	"math"
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
)

// FuzzRequests sends what a modified client might, each request after a byte that
// gives its length. Nothing may panic, be left behind or spoil the database.
func FuzzRequests(f *testing.F) {
	for _, requests := range [][]wire.Request{
		{&wire.ReadBoard{Mode: 200, Period: 99}, &wire.ReadBoard{Period: 99}, &wire.ReadReplay{ID: math.MaxInt64}, &wire.Ask{}, &wire.Ask{Request: &wire.Ask{}}},
		{&wire.StartGame{Mode: game.Duel}, &wire.ResumeGame{Mode: 200}, &wire.RejoinGame{Mode: 200}, &wire.Ping{}},
		{&wire.StartGame{Mode: game.Zen}, &wire.Played{Progress: game.Progress{Offset: -1, Time: math.MinInt64}}, &wire.RejoinGame{}},
		{&wire.StartGame{Mode: game.Daily}, &wire.Played{Progress: game.Progress{Time: 3 * time.Minute}}, &wire.CloseGame{}},
		{&wire.StartGame{}, &wire.RejoinGame{Progress: game.Progress{Time: time.Minute}}, &wire.Leave{Dropped: true}},
		{&wire.OpenRoom{}, &wire.StepOption{Name: "none"}, &wire.Kick{Seat: math.MinInt}, &wire.AddBot{Level: 99}, &wire.AddBot{Level: 1}, &wire.Say{Emote: 200}, &wire.StartRound{}},
		{&wire.ChallengeBot{Level: 1}, &wire.ReadRoom{Others: math.MaxInt}, &wire.Played{Progress: game.Progress{Time: 23 * time.Hour}}},
		{&wire.Rename{Name: "\xff\x1b"}, &wire.SaveSettings{Changes: map[string]string{"": "\xff"}}, &wire.Watch{}, &wire.ReadWatched{Others: -1}},
	} {
		var script []byte
		for _, request := range requests {
			message, err := wire.EncodeRequest(request)
			expect.NoError(f, err)
			script = append(append(script, byte(len(message))), message...)
		}
		f.Add(script)
	}
	f.Fuzz(func(t *testing.T, script []byte) {
		simulate(t, func(t *testing.T, f *fixture) {
			p := f.enter("mallory")
			for len(script) > 0 && int(script[0]) < len(script) && !p.gone.Load() {
				request, err := wire.DecodeRequest(script[1 : 1+int(script[0])])
				if script = script[1+int(script[0]):]; err != nil {
					continue
				}
				// No fuzzer could guess the ID of the game that it has been dealt.
				if id := reflect.ValueOf(request).Elem().FieldByName("Game"); id.IsValid() && p.dealt != nil {
					id.SetUint(uint64(p.dealt.Game))
				}
				p.answer = nil
				p.Send(&wire.Ask{Request: request})
				synctest.Wait()
				if p.poll(); p.answer == nil {
					t.Fatalf("%#v was not answered", request)
				}
			}
		})
	})
}
