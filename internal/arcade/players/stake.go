package players

// A Stake is a player's pending result in a game that is still being played. It keeps
// their login alive, so that the result can be stored after their session has ended.
type Stake struct {
	login    *Login
	erasures int // of the login, when the game began
}

// NewStake returns a Stake, which the caller must Release once.
func (l *Login) NewStake() *Stake {
	l.players.mu.Lock()
	defer l.players.mu.Unlock()
	l.stakes++
	return &Stake{l, l.erasures}
}

// stakeInMatch returns nil for a guest, and for one of our bots, whose login is nil.
func stakeInMatch(l *Login) *Stake {
	if l == nil || l.Guest() {
		return nil
	}
	return l.NewStake()
}

// Release says that the result has been stored, or never will be.
func (s *Stake) Release() {
	l := s.login
	l.players.mu.Lock()
	defer l.players.mu.Unlock()
	l.stakes--
	l.releaseLocked()
}

// Counts reports whether the result is still the player's. It is not if their data
// has been erased since the game began, or if their key has become a bot's.
func (s *Stake) Counts() bool {
	l := s.login
	l.players.mu.Lock()
	defer l.players.mu.Unlock()
	return l.erasures == s.erasures && l.bot == l.Player().Bot
}
