package room

import (
	"slices"
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestEveryRoyaleBotHasAShortNameOfItsOwn(t *testing.T) {
	expect.Equal(t, "different names", len(slices.Compact(slices.Sorted(slices.Values(botNames)))), len(fillLevels))
	for _, name := range botNames {
		if len(name) > 5 {
			t.Errorf("%s is too long for a small well", name)
		}
	}
}
