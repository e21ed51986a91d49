package server

// applyReview holds fast games only while there is an admin to review them.
// With none, it ranks those that are already held.
func (s *Server) applyReview(admins int) {
	if admins > 0 {
		s.store.SetReviewAbove(s.config.ReviewAbove)
		return
	}
	s.store.SetReviewAbove(0)
	s.doChore("release the games that are held for review", s.releaseHeldGames)
}

func (s *Server) releaseHeldGames() error {
	for {
		held, err := s.store.Held()
		if err != nil || len(held) == 0 {
			return err
		}
		for _, row := range held {
			if _, err := s.players.Release(row.Game.ID); err != nil {
				return err
			}
		}
		s.config.Log.Info("ranked the games that were held, because no admin can review them", "games", len(held))
	}
}
