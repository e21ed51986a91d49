package players

// A stake is a player's result in a match, while that is still to come. It keeps
// their login alive, so that the result can be stored after their session has ended.
type stake struct {
	login    *Login
	erasures int // of the login, when the match began
}

// newStakeLocked returns nil for a guest, or for one of our bots, whose login is nil.
func newStakeLocked(l *Login) *stake {
	if l == nil || l.Guest() {
		return nil
	}
	l.stakes++
	return &stake{l, l.erasures}
}

func (s *stake) release() {
	l := s.login
	l.players.mu.Lock()
	defer l.players.mu.Unlock()
	l.stakes--
	l.releaseLocked()
}

// counts reports whether the result is still the player's. It is not if their data
// has been erased since the match began, or if their key has become a bot's.
func (s *stake) counts() bool {
	l := s.login
	l.players.mu.Lock()
	defer l.players.mu.Unlock()
	return l.erasures == s.erasures && l.bot == l.Player().Bot
}
