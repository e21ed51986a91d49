package versus

import (
	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/ui/internal/replay"
	"github.com/sshtris/sshtris/ui/internal/review"
)

// keepRound notes the game that has just been dealt, for its review. A duel's
// rounds are reviewed together, and any other round by itself.
func (m *match) keepRound() {
	if !m.room.PlaysMatches() || m.roundsComplete {
		m.rounds, m.roundsComplete = nil, false
	}
	// A game that is dealt again, after a drop, has the same seed.
	if n := len(m.rounds); n > 0 && m.rounds[n-1].Setup() == m.live.Stage.Setup() {
		m.rounds = m.rounds[:n-1]
	}
	m.rounds = append(m.rounds, m.live.Stage)
}

func (m *match) canReview() bool { return len(m.rounds) > 0 && !m.atStake() }

// openReview reviews what this session played, so a guest has a review too.
func (m *match) openReview() {
	recordings := make([]game.Recording, len(m.rounds))
	for i, stage := range m.rounds {
		recordings[i] = stage.Recording()
	}
	review.OpenPlayed(m.app, m.rounds[0].Setup().Mode, recordings...)
}

// openRoundReplay shows the player's last round, which is the newest of their games.
func (m *match) openRoundReplay() {
	if m.hasRoundReplay() {
		replay.Open(m.app, m.app.Player().Recent[0].ID)
	}
}

func (m *match) hasRoundReplay() bool {
	recent := m.app.Player().Recent
	return m.room.Own.Dealt && len(recent) > 0 && recent[0].Placing.Of == m.room.Players && recent[0].Placing.Place == m.room.Own.Place
}
