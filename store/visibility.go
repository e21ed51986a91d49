package store

import (
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
)

// Viewer is who is asking to see another player's records. The zero Viewer is a guest.
type Viewer struct {
	Key Key
	// Admin lets them see a private or banned player's games, and games that are held for review.
	Admin bool
}

// privacySetting is "off" for a player who shows others only their name, their
// leaderboard rows and the replays of those.
const privacySetting = "spectators"

// privateRival replaces a private player's name in another's replay. No player can have this name.
const privateRival = "(private)"

// HidesActivity reports whether the player has turned spectators off.
func (p Player) HidesActivity() bool { return p.Settings[privacySetting] == "off" }

func (r *record) private() bool { return Player{Settings: r.Settings}.HidesActivity() }

// hidesFrom reports whether the player is private to a viewer.
func (r *record) hidesFrom(v Viewer) bool {
	return r.private() && !v.Admin && !slices.Contains(r.Keys, v.Key)
}

// Profile returns what a viewer may know of the player with a name, in any letter
// case. It has no ID, keys, settings or suspended games. A player who is banned
// is not found, just as they are on no leaderboard.
func (s *Store) Profile(name string, v Viewer, now time.Time) (Player, error) {
	return read(s, func(t *txn) (Player, error) {
		r, err := t.named(name)
		if err != nil {
			return Player{}, err
		}
		if now.Before(r.HiddenUntil) {
			return Player{}, errNoSuchName
		}
		tally, err := t.tallyFor(v, r)
		if err != nil {
			return Player{}, err
		}
		p := r.player()
		if r.hidesFrom(v) {
			return Player{Name: p.Name, Bot: p.Bot, Private: true, Best: p.Best, Rating: p.Rating, LastDuel: p.LastDuel, Tally: tally}, nil
		}
		return Player{
			Name: p.Name, Bot: p.Bot, Games: p.Games, Best: p.Best, Recent: p.Recent, Months: p.Months, ZenLines: p.ZenLines,
			Rating: p.Rating, Wins: p.Wins, Losses: p.Losses, RoyaleWins: p.RoyaleWins, LastDuel: p.LastDuel,
			DailyTried: p.DailyTried, Streak: p.Streak, Tally: tally,
		}, nil
	})
}

var errDailyClosed = refuse("that is today's Daily, so its replay opens once you have had your own try, or at midnight UTC")

// ReplayFor is Replay for a viewer. A banned player's game is not found, nor is a
// private player's unless it is on a leaderboard. Today's Daily is refused until
// the viewer has had their try.
func (s *Store) ReplayFor(id ID, v Viewer, now time.Time) (Replay, error) {
	return read(s, func(t *txn) (Replay, error) { return t.replayFor(id, v, now) })
}

func (t *txn) replayFor(id ID, v Viewer, now time.Time) (Replay, error) {
	r, e, err := t.game(id)
	if err != nil {
		return Replay{}, err
	}
	if err := t.mayWatch(r, *e, v, now); err != nil {
		return Replay{}, err
	}
	if e.deleted != nil {
		return Replay{}, ErrReplayDeleted
	}
	replay, err := t.replay(r, *e)
	if err == nil {
		err = t.addRound(&replay, func(other *record) bool { return other.hidesFrom(v) && !slices.Contains(r.Keys, v.Key) })
	}
	if err != nil || replay.Rival == "" || slices.Contains(r.Keys, v.Key) {
		return replay, err
	}
	rival, err := t.lookUp(namesBucket, nameKey(replay.Rival))
	if rival != nil && rival.hidesFrom(v) {
		replay.Rival = privateRival
	}
	return replay, err
}

// mayWatch returns why a viewer may not see a player's game, or nil if they may.
func (t *txn) mayWatch(r *record, e entry, v Viewer, now time.Time) error {
	if slices.Contains(r.Keys, v.Key) || v.Admin && e.held() {
		return nil
	}
	if banned := now.Before(r.HiddenUntil); banned && !v.Admin || r.hidesFrom(v) && !t.onBoard(r, e.Game) {
		return errNoSuchGame
	}
	return t.checkDailyOpen(e, v, now)
}

// checkDailyOpen refuses a Daily of today to a viewer who has yet to have their try.
// That includes one with a chosen seed, since a race of today's Daily has its pieces.
func (t *txn) checkDailyOpen(e entry, v Viewer, now time.Time) error {
	if e.Mode != game.Daily || dayOf(e.At) < dayOf(now) {
		return nil
	}
	if v.Key == "" {
		return errDailyClosed
	}
	viewer, err := t.recordOf(v.Key)
	if err != nil {
		return err
	}
	if try := viewer.tryOn(dayOf(e.At)); try == nil || !try.Saved {
		return errDailyClosed
	}
	return nil
}

// onBoard reports whether a game has a row on a leaderboard of any date.
func (t *txn) onBoard(r *record, g Game) bool {
	return slices.ContainsFunc([]Period{AllTime, ThisWeek, Today}, func(period Period) bool {
		return t.has(rowsBucket, r.rowKey(r.boardOf(g, period), g))
	})
}
