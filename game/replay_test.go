package game

import (
	"errors"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestLongGamesArePlayedBackInShortSteps(t *testing.T) {
	const steps = 5
	for name, play := range map[string]func(*Stage){
		"many inputs at one moment": func(s *Stage) {
			for range steps * approachSteps {
				s.Do(0, HardDrop)
			}
		},
		"a long time with none": func(s *Stage) { s.Advance(steps*approachSteps*time.Second + time.Millisecond) },
	} {
		t.Run(name, func(t *testing.T) {
			live, pauses := New(Setup{Mode: Zen}), 0
			play(live)
			played, err := live.Recording().PlayInSteps(func() error {
				pauses++
				return nil
			})
			expect.NoError(t, err)
			expect.Equal(t, "pauses", pauses, steps)
			expect.Equal(t, "the game", played.Snapshot(), live.Snapshot())

			_, err = live.Recording().PlayInSteps(func() error { return errors.New("enough") })
			expect.Error(t, err, "enough")
		})
	}
}
