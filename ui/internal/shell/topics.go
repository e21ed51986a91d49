package shell

import "github.com/sshtris/sshtris/internal/wire"

// A Follower is a screen that wants some topics kept up to date while it is on top.
type Follower interface{ Follows() wire.Topics }

// feeds is the latest of what the arcade pushes to a session. None of its fields is nil.
type feeds struct {
	Chat       *wire.Chat
	Activity   *wire.Activity
	News       *wire.NewsFeed
	Challenges *wire.Challenges

	followed wire.Topics
}

func emptyFeeds() feeds {
	return feeds{Chat: new(wire.Chat), Activity: new(wire.Activity), News: new(wire.NewsFeed), Challenges: new(wire.Challenges)}
}

// keepFeed stores an event if it is one of the feeds.
func (f *feeds) keepFeed(event wire.Event) {
	switch event := event.(type) {
	case *wire.Chat:
		f.Chat = event
	case *wire.Activity:
		f.Activity = event
	case *wire.NewsFeed:
		f.News = event
	case *wire.Challenges:
		f.Challenges = event
	case *wire.Connection: // The arcade has forgotten what the session followed.
		f.Activity, f.Challenges, f.followed = new(wire.Activity), new(wire.Challenges), 0
	}
}

// followTopics tells the arcade if the top screen wants other topics, and reports whether it did.
func (a *App) followTopics() bool {
	var wanted wire.Topics
	if f, ok := a.top().(Follower); ok {
		wanted = f.Follows()
	}
	wanted |= a.ChatMode().topic()
	if !a.Settings.Chat {
		wanted &^= wire.LobbyChat | wire.RoomChat
	}
	if wanted == a.followed || a.Offline || a.Config.NoServer {
		return false
	}
	if changed := wanted ^ a.followed; changed&(wire.LobbyChat|wire.RoomChat) != 0 {
		a.Chat = new(wire.Chat)
	}
	a.followed = wanted
	a.Send(&wire.Follow{Topics: wanted})
	return true
}
