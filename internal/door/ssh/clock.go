package ssh

import (
	"sync/atomic"
	"time"
)

// epoch ties stamps to the monotonic clock.
var epoch = time.Now()

// A stamp is an optional, atomic timestamp. Reads and writes set stamps and the
// watchdog checks them, which is far cheaper than resetting a timer for each call.
type stamp struct {
	sinceEpoch atomic.Int64
}

func (s *stamp) set(now time.Time) { s.sinceEpoch.Store(int64(now.Sub(epoch))) }
func (s *stamp) clear()            { s.sinceEpoch.Store(0) }
func (s *stamp) isSet() bool       { return s.sinceEpoch.Load() != 0 }

// age returns 0 if s is not set.
func (s *stamp) age(now time.Time) time.Duration {
	at := time.Duration(s.sinceEpoch.Load())
	if at == 0 {
		return 0
	}
	return now.Sub(epoch) - at
}
