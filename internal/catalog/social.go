package catalog

// SocialOptions are the settings for chat, alerts and ghosts.
type SocialOptions struct {
	Chat        bool
	Alerts      bool
	SprintGhost SprintGhost
}

var defaultSocialOptions = SocialOptions{Chat: true, Alerts: true}

// SprintGhost says whose ghost plays beside a ranked Sprint.
type SprintGhost uint8

// The choices.
const (
	NoGhost   SprintGhost = iota
	OwnBest               // the player's personal best
	NextAbove             // the row just above theirs on the leaderboard
)

var (
	chatOption = toggle("chat", "Chat", "show chat in the lobby and in rooms", func(s *Settings) *bool { return &s.Chat })

	alertsOption = toggle("alerts", "Alerts", "ring the bell and set the title for a match or a challenge",
		func(s *Settings) *bool { return &s.Alerts })

	// SprintGhostOption is the setting for [SocialOptions.SprintGhost].
	SprintGhostOption = oneOf("sprint-ghost", "Sprint ghost", "play a ranked Sprint beside your best, or the next player above you",
		[]string{"off", "best", "next"}, synonyms{"off": switchSynonyms["off"], "best": {"pb", "own", "mine", "on"}, "next": {"above", "rival"}},
		func(s *Settings) int { return int(s.SprintGhost) },
		func(s *Settings, i int) { s.SprintGhost = SprintGhost(i) })
)
