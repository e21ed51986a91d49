package game

import (
	"fmt"
	"hash/crc32"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
)

// mash presses random keys, with random ticks between them.
func mash(s *Stage, keys, ticks *rand.Rand, inputs int) {
	now := s.now
	for range inputs {
		wait := time.Duration(keys.Int64N(int64(ms(400))))
		for range ticks.IntN(4) {
			s.Advance(now + time.Duration(ticks.Int64N(int64(wait)+1)))
		}
		now += wait
		switch n := keys.IntN(60); n {
		case 0:
			s.Receive(now, 1+keys.IntN(3))
		case 1:
			s.SetHandling(now, Handling{ms(keys.IntN(340)), ms(keys.IntN(3) * 20), keys.IntN(3) * 20, ms(keys.IntN(2) * 50), ms(keys.IntN(3) * 35)})
		case 2:
			s.SetLevel(now, keys.IntN(21))
		case 3:
			s.Do(now, ChargeLeft+Action(keys.IntN(2)))
		default:
			s.Do(now, Action(keys.IntN(int(Stop))))
		}
	}
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func mashed(seed uint64, inputs int) *Stage {
	setup := Setup{Mode: Mode(seed % uint64(len(modes))), Seed: seed}
	if _, highest := setup.Mode.StartLevels(); setup.Mode.ChoosesLevel() {
		setup.Level = seeded(seed).IntN(highest + 1)
	}
	s := New(setup)
	mash(s, seeded(seed), seeded(seed+1), inputs)
	return s
}

func replayed(t *testing.T, rec Recording) *Stage {
	t.Helper()
	s, err := rec.Play()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTicksNeverChangeAGame(t *testing.T) {
	for seed := range uint64(400) {
		s := mashed(seed, 300)
		other := New(s.setup)
		mash(other, seeded(seed), seeded(^seed), 300)
		expect.Equal(t, "with other ticks", other.Snapshot(), s.Snapshot())

		played := replayed(t, s.Recording())
		expect.Equal(t, "replayed", played.Snapshot(), s.Snapshot())
		expect.Equal(t, "result", played.Result(), s.Result())
	}
}

func TestARestoredGamePlaysOnAsIfNeverStopped(t *testing.T) {
	for seed := range uint64(200) {
		s := mashed(seed, 40)
		restored := replayed(t, s.Recording())
		mash(s, seeded(seed), seeded(1), 100)
		mash(restored, seeded(seed), seeded(2), 100)
		expect.Equal(t, "game", restored.Snapshot(), s.Snapshot())
		expect.Equal(t, "recording", string(restored.Recording()), string(s.Recording()))
	}
}

func TestNothingChangesBeforeNext(t *testing.T) {
	for seed := range uint64(200) {
		s := mashed(seed, 30)
		for next, playing := s.Next(); playing && s.now < time.Minute; next, playing = s.Next() {
			want := s.Snapshot()
			want.Time = next - time.Millisecond
			s.Advance(want.Time)
			expect.Equal(t, "game", s.Snapshot(), want)
			s.Advance(next)
		}
	}
}

func TestSeekingGoesBothWays(t *testing.T) {
	rec := mashed(uint64(Zen), 300).Recording()
	jumping, _ := NewReplay(rec)
	random := seeded(1)
	for range 50 {
		at := time.Duration(random.Int64N(int64(jumping.Length())))
		straight, _ := NewReplay(rec)
		straight.Seek(at)
		jumping.Seek(at)
		expect.Equal(t, "game", jumping.Snapshot(), straight.Snapshot())
	}
}

func TestAFullRecordingEndsTheGame(t *testing.T) {
	s := New(Setup{Mode: Marathon})
	for !s.Over() {
		s.Do(0, Left)
	}
	expect.Equal(t, "end", s.end, Stopped)
	expect.Equal(t, "replayed", replayed(t, s.Recording()).Result(), s.Result())
}

func TestZenGoesOnFromASnapshot(t *testing.T) {
	limits := map[string]func(*Stage){
		"by size": func(s *Stage) {
			for range MaxRecording {
				s.Do(s.now, ReleaseAll)
			}
		},
		"by time": func(s *Stage) { s.Advance(maxSpan + time.Hour) },
	}
	for name, grow := range limits {
		s := New(Setup{Mode: Zen})
		s.SetLevel(0, 0)
		handling := Handling{DAS: ms(90), DASCut: ms(30), TapSlack: ms(35)}
		s.SetHandling(0, handling)
		play(s, "hold wall-left drop wall-right drop 1s drop")
		before := s.position
		grow(s)
		expect.Equal(t, name, s.position, before)
		expect.Equal(t, "level", s.level, 0)
		expect.Equal(t, "handling", s.keys.handling, handling)
		play(s, "drop 1s drop undo")
		if rec := s.Recording(); len(rec) > 1024 {
			t.Errorf("%s: the recording still has %d bytes", name, len(rec))
		}
		expect.Equal(t, name, replayed(t, s.Recording()).Snapshot(), s.Snapshot())
	}
}

func TestAnyDamageIsAnError(t *testing.T) {
	rec := mashed(1, 50).Recording()
	for i := range rec {
		flipped := slices.Clone(rec)
		flipped[i] ^= 0x10
		for _, damaged := range []Recording{rec[:i], flipped} {
			if _, err := damaged.Play(); err == nil {
				t.Errorf("damage at byte %d went unnoticed", i)
			}
		}
	}
}

// fixtureLine is a recording and its results, as the fixtures hold them.
func fixtureLine(t *testing.T, rec Recording) string {
	s := replayed(t, rec)
	return fmt.Sprintf("%x %s %d %d %d %v %s\n", rec, s.setup.Mode, s.stats.Score, s.stats.Lines, s.stats.Pieces, s.now, strings.Join(s.Board(), "/"))
}

// fixture yields the recordings of a version, each with its line. They are random
// keys in every mode, and whole games by a bot. The files must never change.
func fixture(t *testing.T, version int) iter.Seq2[Recording, string] {
	files, _ := filepath.Glob(fmt.Sprintf("testdata/recordings-v%d*.txt", version))
	var text []byte
	for _, file := range files {
		more, err := os.ReadFile(file)
		expect.NoError(t, err)
		text = append(text, more...)
	}
	if len(text) == 0 {
		t.Fatal("no fixture of version", version)
	}
	return func(yield func(Recording, string) bool) {
		for line := range strings.Lines(string(text)) {
			var rec []byte
			_, err := fmt.Sscanf(line, "%x", &rec)
			expect.NoError(t, err)
			if !yield(rec, line) {
				return
			}
		}
	}
}

func TestReleasedRecordingsGiveTheSameResults(t *testing.T) {
	for version := 1; version <= recordingVersion; version++ {
		for rec, want := range fixture(t, version) {
			expect.Equal(t, "version", int(rec[0]), version)
			expect.Equal(t, "replay", fixtureLine(t, rec), want)
		}
	}
}

// A follower compares bytes, so every release must write a game in the same way.
func TestAGameIsAlwaysWrittenAlike(t *testing.T) {
	for rec := range fixture(t, recordingVersion) {
		expect.Equal(t, "recording", replayed(t, rec).Recording(), rec)
	}
}

func TestAVersion1GameCanBeResumedAndSaved(t *testing.T) {
	resumed := 0
	for rec := range fixture(t, 1) {
		s := replayed(t, rec)
		if !s.Over() {
			resumed++
		}
		s.SetHandling(s.now, Handling{DASCut: ms(20)})
		play(s, "++left 100ms drop 1s -left cw drop")
		wantSameGame(t, replayed(t, s.Recording()), s)
	}
	if resumed == 0 {
		t.Error("no game in the fixture was suspended")
	}
}

func TestWhatAReleaseCannotReadIsRefused(t *testing.T) {
	const end, long, zen = byte(endMarker), byte(longForm), byte(Zen)
	for name, test := range map[string]struct {
		body  []byte
		words string
	}{
		"a later version":           {[]byte{3, zen, 0, 0, end}, "version 3"},
		"an unknown section":        {[]byte{2, zen, knownFlags + 1, 0, end}, "newer release"},
		"an unknown input":          {[]byte{2, zen, 0, 0, long, 100, 0, end}, "newer release"},
		"one argument too many":     {[]byte{2, zen, 0, 0, long, byte(setLevel), 2, 1, 1, end}, "newer release"},
		"a queue past the end":      {[]byte{2, zen, flagQueue, 0, 9, 'T', end}, "damaged"},
		"a section in version 1":    {[]byte{1, zen, flagQueue, 0, 1, 'T', end}, "damaged"},
		"a new action in version 1": {[]byte{1, zen, 0, 0, byte(ChargeLeft), end}, "damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := withChecksum(test.body).Play()
			expect.Error(t, err, test.words)
		})
	}
}

// FuzzRecording adds the right checksum, or nearly all of its input would be refused.
func FuzzRecording(f *testing.F) {
	for seed := range uint64(len(modes)) {
		s := mashed(seed, 30)
		if s.mode.freePlay {
			s.closeFullRecording()
		}
		rec := s.Recording()
		f.Add([]byte(rec[:len(rec)-crc32.Size]))
	}
	custom := New(Setup{Mode: Zen, Rules: testRules, Board: field("###....##T"), Queue: "IOTSZJLIOT"})
	f.Add(slices.Concat(custom.recorder.current(), []byte{byte(endMarker)}))
	custom.closeFullRecording()
	f.Add(slices.Concat(custom.recorder.current(), []byte{byte(endMarker)}))
	f.Fuzz(func(t *testing.T, body []byte) {
		s, err := withChecksum(slices.Clone(body)).Play()
		if err != nil {
			return
		}
		play(s, "hold cw undo drop")
		s.Board()
		expect.Equal(t, "replayed", replayed(t, s.Recording()).Result(), s.Result())
	})
}
