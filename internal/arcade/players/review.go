package players

import "github.com/sshtris/sshtris/game"

// reviewedPieces is the length of the shortest game that can be held. Anyone can
// drop a few pieces quickly.
const reviewedPieces = 40

// needsReview reports whether a result must wait for an admin before it is ranked.
func (p *Players) needsReview(result game.Result) bool {
	limit := p.config.ReviewAbove
	return limit > 0 && result.Ranked() && result.Pieces >= reviewedPieces && float64(result.Pieces) > limit*result.Time.Seconds()
}
