package review

import (
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestAPictureKeepsTheRowsThatMatterAndFillsItsHeight(t *testing.T) {
	for name, c := range map[string]struct {
		needed []int
		height int
		want   []int
	}{
		"down to the floor, and then up": {[]int{2, 3}, 6, []int{0, 1, 2, 3, 4, 5}},
		"high on the stack":              {[]int{15, 16}, 4, []int{13, 14, 15, 16}},
		"a hole far below the piece":     {[]int{1, 15, 16}, 6, []int{0, 1, 14, 15, 16}}, // The gap takes a row.
	} {
		var rows rowSet
		for _, y := range c.needed {
			rows[y] = true
		}
		rows.fit(c.height)
		var got []int
		for y, shown := range rows {
			if shown {
				got = append(got, y)
			}
		}
		expect.Equal(t, name, got, c.want)
		expect.Equal(t, "its height", rows.height(), c.height)
	}
}
