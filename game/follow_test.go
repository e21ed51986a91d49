package game

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func wantSameGame(t *testing.T, got, want *Stage) {
	t.Helper()
	expect.Equal(t, "game", got.Snapshot(), want.Snapshot())
	expect.Equal(t, "result", got.Result(), want.Result())
	if !slices.Equal(got.Recording(), want.Recording()) {
		t.Error("the recordings differ")
	}
}

func TestAFollowerKeepsLevel(t *testing.T) {
	for seed := range uint64(100) {
		leader := mashed(seed, 0)
		follower := New(leader.Setup())
		if seed%3 == 0 {
			rec := mashed(seed, 20).Recording()
			leader, follower = replayed(t, rec), replayed(t, rec)
		}
		random := seeded(seed)
		marks := []Bookmark{{}}
		var sent []Progress
		for range 30 {
			mash(leader, random, random, random.IntN(8))
			leader.Advance(leader.now + ms(random.IntN(300)))
			// Each message overlaps earlier ones, and is followed by a repeat.
			sent = append(sent, leader.Bookmark().Since(marks[random.IntN(len(marks))]))
			marks = append(marks, leader.Bookmark())
			expect.NoError(t, follower.Follow(sent[len(sent)-1]))
			expect.NoError(t, follower.Follow(sent[random.IntN(len(sent))]))
			wantSameGame(t, follower, leader)
		}
	}
}

func TestAFollowerPassesTheLimitsOfARecording(t *testing.T) {
	limits := map[string]func(*Stage){
		"size": func(s *Stage) {
			for origin := s.recorder.origin; s.recorder.origin == origin && !s.Over(); {
				s.SetHandling(s.now, Handling{DAS: ms(300), DASCut: ms(200) + ms(len(s.recorder.data)%97)})
				s.Do(s.now+ms(5), ReleaseAll)
			}
		},
		"span": func(s *Stage) {
			s.Advance(s.now + maxSpan + time.Second)
		},
	}
	for name, reach := range limits {
		for _, mode := range []Mode{Zen, Sprint} {
			t.Run(name+" "+mode.String(), func(t *testing.T) {
				leader, follower, late := New(Setup{Mode: mode}), New(Setup{Mode: mode}), New(Setup{Mode: mode})
				for _, s := range []*Stage{leader, follower, late} {
					s.level = 0 // with no gravity, a game of any mode lasts
				}
				var sent Bookmark
				for round := range 2 {
					play(leader, "hold left drop")
					reach(leader)
					play(leader, "right drop 1s")
					expect.Equal(t, "over", leader.Over(), mode != Zen)
					p := leader.Bookmark().Since(sent)
					sent = leader.Bookmark()
					expect.NoError(t, follower.Follow(p))
					expect.NoError(t, follower.Follow(p))
					wantSameGame(t, follower, leader)
					if round == 0 {
						expect.NoError(t, late.Follow(sent.Since(Bookmark{})))
						wantSameGame(t, late, leader)
					}
				}
			})
		}
	}
}

func TestFollowRefuses(t *testing.T) {
	// Every follower has one input, at 100 ms, and has reached 200 ms.
	begin := func(mode Mode) *Stage {
		s := New(Setup{Mode: mode, Seed: 1})
		play(s, "100ms left 100ms")
		return s
	}
	end := len(begin(Sprint).recorder.data)
	next := func(in input) Progress {
		return Progress{Offset: end, Data: in.appendTo(nil, ms(100)), Time: time.Second}
	}
	otherSeed := New(Setup{Mode: Sprint, Seed: 2}).Bookmark().Since(Bookmark{})
	otherPosition := begin(Zen)
	otherPosition.closeFullRecording()
	tests := []struct {
		name string
		mode Mode
		p    Progress
		want error
	}{
		{"a gap", Sprint, Progress{Offset: end + 1, Time: time.Second}, errGap},
		{"a negative offset", Sprint, Progress{Offset: -1}, errGap},
		{"another seed", Sprint, otherSeed, errContradict},
		{"a changed input", Sprint, Progress{Offset: end - 2, Data: input{at: ms(100), action: Right}.appendTo(nil, 0)}, errContradict},
		{"a position of the sender's", Zen, Progress{Origin: ms(200), Data: otherPosition.recorder.current(), Time: ms(200)}, errGap},
		{"a new recording before its time", Zen, otherPosition.Bookmark().Since(Bookmark{}), errBadInput},
		{"an input in the past", Sprint, next(input{at: ms(199), action: Right}), errEarlyInput},
		{"an input ahead of the clock", Sprint, next(input{at: ms(1001), action: Right}), errLateInput},
		{"undo in a Sprint", Sprint, next(input{at: ms(300), action: Undo}), errBadInput},
		{"garbage in a Sprint", Sprint, next(input{at: ms(300), action: receive, args: arguments{1}}), errBadInput},
		{"an attack of no rows", Duel, next(input{at: ms(300), action: receive}), errBadInput},
		{"an unknown code", Sprint, next(input{at: ms(300), action: 200}), errBadInput},
		{"half an input", Sprint, Progress{Offset: end, Data: []byte{0x80}, Time: time.Second}, errBadInput},
		{"a padded number", Sprint, Progress{Offset: end, Data: []byte{0x80, 0xb2, 0}, Time: time.Second}, errBadInput},
		{"a time beyond the span", Zen, Progress{Offset: end, Time: maxSpan + ms(1)}, errBadTime},
		{"a negative time", Zen, Progress{Offset: end, Time: -1}, errBadTime},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			s := begin(test.mode)
			if err := s.Follow(test.p); !errors.Is(err, test.want) {
				t.Errorf("got %v, want %v", err, test.want)
			}
			wantSameGame(t, s, begin(test.mode))
		})
	}
	t.Run("an input after the end", func(t *testing.T) {
		s, p := begin(Ultra), next(input{at: time.Hour, action: HardDrop})
		p.Time = time.Hour
		expect.Equal(t, "error", s.Follow(p), errAfterEnd)
		expect.Equal(t, "time", s.now, 2*time.Minute)
	})
}

func TestAPaddedGameIsRefusedOnIntakeButStillPlaysBack(t *testing.T) {
	leader, follower := New(Setup{Mode: Marathon}), New(Setup{Mode: Marathon})
	for second := range time.Duration(3) {
		for i := range time.Duration(MaxInputsPerSecond) {
			leader.Do(second*time.Second+i*time.Millisecond, ReleaseAll)
		}
	}
	expect.NoError(t, follower.Follow(leader.Bookmark().Since(Bookmark{})))
	expect.Equal(t, "a key in a full second", leader.TakesKey(ms(2999)), false)
	expect.Equal(t, "a key in the next", leader.TakesKey(ms(3000)), true)

	leader.Do(ms(2999), HardDrop)
	padded := leader.Bookmark().Since(Bookmark{})
	expect.Equal(t, "one more input", follower.Follow(padded), errTooFast)
	expect.Equal(t, "the same after a resume", replayed(t, follower.Recording()).Follow(padded), errTooFast)
	wantSameGame(t, replayed(t, leader.Recording()), leader)
}

func TestFollowingAKeyAllocatesNothing(t *testing.T) {
	leader, follower := New(Setup{Mode: Duel}), New(Setup{Mode: Duel})
	var sent Bookmark
	expect.Equal(t, "allocations", 0, testing.AllocsPerRun(20, func() {
		leader.Do(leader.now+ms(10), TurnClockwise)
		mark := leader.Bookmark()
		expect.NoError(t, follower.Follow(mark.Since(sent)))
		sent = mark
	}))
	expect.Equal(t, "time", leader.Now(), follower.Now())
}

// FuzzFollow checks that whatever a follower is sent, it stays a game that its
// own recording reproduces.
func FuzzFollow(f *testing.F) {
	for seed := range uint64(len(modes)) {
		p := mashed(seed, 40).Bookmark().Since(mashed(seed, 5).Bookmark())
		f.Add(uint8(seed), int64(p.Origin), p.Offset, p.Data, int64(p.Time))
	}
	f.Fuzz(func(t *testing.T, seed uint8, origin int64, offset int, data []byte, clock int64) {
		s := mashed(uint64(seed), 5)
		before := s.now
		err := s.Follow(Progress{time.Duration(origin), offset, data, time.Duration(clock)})
		if s.now > max(before, time.Duration(clock)) {
			t.Errorf("ran to %v, past the clock", s.now)
		}
		if held, _ := s.recorder.from(time.Duration(origin), offset); err == nil && !slices.Equal(held[:len(data)], data) {
			t.Error("accepted bytes that it does not hold")
		}
		wantSameGame(t, replayed(t, s.Recording()), s)
	})
}
