package game

import "time"

// End is how a game ended.
type End uint8

// The ends. The store keeps these numbers.
const (
	Playing End = iota
	Finished
	ToppedOut
	Stopped
)

// Reason is why a game is not ranked.
type Reason uint8

// The reasons. The store keeps these numbers. A Stage gives those up to TooFast, and
// CustomSetup. It cannot know of the others, so whoever stores its result sets them.
const (
	NoReason Reason = iota // the game counts
	UnrankedMode
	Unfinished
	ChosenSeed
	Interrupted
	TooFast
	Displaced
	NotFirstTry
	Friendly
	CustomSetup   // a game with its own rules, board or queue
	HeldForReview // it counts once an admin approves it
	SameAddress   // a duel between two players at one address
	Abandoned     // a duel that the rival gave up before their first piece
	Annulled      // a duel whose rating an admin took back
	ClockBehind   // it was played elsewhere, and reached the server late
	ClockAhead    // it was played elsewhere, faster than real time
	InRoom        // a round in a room or a royale
	Copied        // a Daily that another player had already saved
	InRace        // a game against a ghost, on the ghost's pieces
)

var reasons = [...]string{
	NoReason:      "ranked",
	UnrankedMode:  "this mode has no leaderboard",
	Unfinished:    "it was not finished",
	ChosenSeed:    "the seed was chosen",
	Interrupted:   "it was paused or resumed",
	TooFast:       "it averaged over 10 pieces a second",
	Displaced:     "a newer suspended game took its place",
	NotFirstTry:   "only the day's first try counts",
	Friendly:      "games with guests or bots are unrated",
	CustomSetup:   "it had its own rules, board or queue",
	HeldForReview: "it was fast enough to wait for an admin's review",
	SameAddress:   "duels between players at one address are unrated",
	Abandoned:     "the rival gave up before their first piece",
	Annulled:      "an admin took its rating back",
	ClockBehind:   "its clock fell behind the server's",
	ClockAhead:    "its clock ran ahead of the server's",
	InRoom:        "rounds in rooms and royales are not ranked",
	Copied:        "it repeats another player's game",
	InRace:        "it was a race",
}

func (r Reason) String() string { return reasons[r] }

const (
	// maxPiecesPerSecond is more than any person can play.
	maxPiecesPerSecond = 10
	// pacedPieces is the length from which the pace of an unfinished game is judged.
	// Anyone can top out quickly in fewer.
	pacedPieces = 40
)

// Result is the summary of a game.
type Result struct {
	Mode   Mode
	Score  int
	Lines  int
	Pieces int
	Time   time.Duration
	End    End
	Reason Reason // why it is not ranked
	Level  int    // as in the Setup
	// GarbageLeft is the rows that an unfinished Dig had yet to clear. It is also 0
	// for a game that was stored without it.
	GarbageLeft int `cbor:",omitempty"`
}

// Ranked reports whether the game counts for a leaderboard.
func (r Result) Ranked() bool { return r.Reason == NoReason }

// FasterThan reports whether the game averaged more pieces a second than a limit.
// It is false of a short game that did not reach its goal.
func (r Result) FasterThan(piecesPerSecond float64) bool {
	return (r.Pieces >= pacedPieces || r.End == Finished) && float64(r.Pieces)*float64(time.Second) > piecesPerSecond*float64(r.Time)
}

// Valid reports whether every field has a value that this release knows.
func (r Result) Valid() bool {
	return r.Mode.Valid() && r.End <= Stopped && int(r.Reason) < len(reasons) &&
		min(r.Score, r.Lines, r.Pieces, r.Level, r.GarbageLeft) >= 0 && r.Level <= MaxLevel && r.Time >= 0
}

// StartLevel returns the level at which the game began.
func (r Result) StartLevel() int { return max(r.Level, modes[r.Mode].rules.firstLevel()) }

// Beats reports whether r is strictly better than another result of its mode.
func (r Result) Beats(other Result) bool {
	if r.Mode.Ranking() == ByTime {
		return r.Time < other.Time
	}
	return r.Score > other.Score
}

// Result sums up the game so far.
func (s *Stage) Result() Result {
	return Result{
		Mode:   s.setup.Mode,
		Score:  s.stats.Score,
		Lines:  s.stats.Lines,
		Pieces: s.stats.Pieces,
		Time:   s.now,
		End:    s.end,
		Reason: s.unranked(),
		Level:  s.setup.Level,

		GarbageLeft: max(s.mode.goal.Garbage-s.stats.Dug, 0),
	}
}

func (s *Stage) unranked() Reason {
	switch {
	case s.mode.ranking == NotRanked:
		return UnrankedMode
	case s.setup.custom():
		return CustomSetup
	case s.mode.ranking == ByRating:
		return NoReason
	case s.setup.Chosen:
		return ChosenSeed
	case s.mode.unbroken && s.interrupted:
		return Interrupted
	case !s.Over(), s.mode.ranking == ByTime && s.end != Finished:
		return Unfinished
	case Result{Pieces: s.stats.Pieces, Time: s.now, End: s.end}.FasterThan(maxPiecesPerSecond):
		return TooFast
	default:
		return NoReason
	}
}
