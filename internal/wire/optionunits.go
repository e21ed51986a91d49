package wire

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// A unit says how the whole numbers of a [RoomOption] are typed and shown.
type unit struct {
	step     int     // of a key on the screen
	perWhole float64 // how many of them make 1 in JSON
	text     func(int) string
	read     func(typed string) (int, bool)
}

var plainNumber = unit{step: 1, perWhole: 1, text: strconv.Itoa, read: func(typed string) (int, bool) {
	n, err := strconv.Atoi(typed)
	return n, err == nil
}}

// multiplier counts in percent, and reads 1.5, 1,5, x1.5, 1.5× and 150%.
var multiplier = unit{
	step: 25, perWhole: 100,
	text: func(n int) string { return fmt.Sprint("×", float64(n)/100) },
	read: func(typed string) (int, bool) {
		typed, isPercent := strings.CutSuffix(typed, "%")
		x, err := strconv.ParseFloat(strings.Replace(strings.Trim(typed, "x×* "), ",", ".", 1), 32)
		if !isPercent {
			x *= 100
		}
		return int(math.Round(x)), err == nil && math.Abs(x) < math.MaxInt32
	},
}

// seconds reads 90, 90s, 1m30s, 1.5 min and 1:30.
var seconds = unit{
	step: 30, perWhole: 1,
	text: func(n int) string { return fmt.Sprintf("%d:%02d", n/60, n%60) },
	read: func(typed string) (int, bool) {
		typed = timeUnits.Replace(typed)
		if !strings.HasSuffix(typed, "m") && !strings.HasSuffix(typed, "s") {
			typed += "s"
		}
		d, err := time.ParseDuration(typed)
		return int(d / time.Second), err == nil && d%time.Second == 0
	},
}

var timeUnits = strings.NewReplacer(" ", "", ":", "m", ",", ".",
	"minutes", "m", "minute", "m", "mins", "m", "min", "m", "seconds", "s", "secs", "s", "sec", "s")
