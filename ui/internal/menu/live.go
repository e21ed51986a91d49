package menu

import (
	"fmt"
	"slices"
	"time"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/chat"
	"github.com/sshtris/sshtris/ui/internal/news"
	"github.com/sshtris/sshtris/ui/internal/race"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/versus"
)

// recentChat is how long the menu shows the lobby's last message.
const recentChat = 10 * time.Minute

// duelKey accepts a challenge or joins whoever is waiting, and challenges someone in the lobby.
const duelKey = "d"

// Follows implements shell.Follower.
func (m *menu) Follows() wire.Topics { return wire.MenuFeed | wire.LobbyChat }

// A liveItem is something that is happening now, and perhaps a key that joins in.
type liveItem struct {
	text, short string
	ink         *theme.Ink
	key, verb   string
	do          func()
}

// liveItems lists what is happening, the most pressing first.
func liveItems(a *shell.App) (items []liveItem) {
	t, own, now := a.Theme, a.Player().Name, a.Activity
	if names := a.Challenges.Names; len(names) > 0 {
		text := names[0] + " challenges you"
		items = append(items, liveItem{text, text, &t.Good, duelKey, "accept", func() { versus.Challenge(a, names[0]) }})
	} else if now.Waiting != "" && now.Waiting != own {
		items = append(items, liveItem{now.Waiting + " is waiting for a duel", now.Waiting + " wants a duel", &t.Good, duelKey, "play", func() { versus.JoinQueue(a) }})
	}
	if room := now.Room; room != nil && room.Host != own {
		text := fmt.Sprintf("%s has a room open, %d/%d", room.Host, room.Seats, room.Capacity)
		items = append(items, liveItem{text, room.Host + " has a room open", &t.Good, "o", "join", func() { versus.JoinRoom(a, room.Code) }})
	}
	if leader := now.DailyLeader; leader != nil && catalog.IsToday(leader.Game.At) {
		who := leader.Name + " leads"
		if leader.Name == own {
			who = "You lead"
		}
		items = append(items, liveItem{text: fmt.Sprintf("%s today's Daily with %d", who, leader.Game.Score), short: who + " the Daily", ink: &t.Dim})
	}
	if lines := a.Chat.Lines; len(lines) > 0 {
		if last := lines[len(lines)-1]; last.Name != own && time.Since(last.At) < recentChat {
			const width, shortWidth = 60, 30
			text := chat.Plain(a, last)
			items = append(items, liveItem{t.Truncate(text, width), t.Truncate(text, shortWidth), &t.Text, chat.Key, "chat", func() { openLobby(a, lobbyChat) }})
		}
	}
	return items
}

// liveRows sets the items on up to two rows, in their short forms if need be.
// Those that still do not fit are left out.
func liveRows(a *shell.App, width int, items []liveItem) []string {
	const mostRows = 2
	var full, short []string
	for _, item := range items {
		var key string
		if item.key != "" {
			key = shell.HintGap + a.Hints(shell.Key(item.key, item.verb))
		}
		full, short = append(full, item.ink.Render(item.text)+key), append(short, item.ink.Render(item.short)+key)
	}
	rows := flowItems(a, width, full)
	if len(rows) > mostRows || slices.ContainsFunc(rows, func(row string) bool { return theme.Width(row) > width }) {
		rows = flowItems(a, width, short)
	}
	return rows[:min(len(rows), mostRows)]
}

func flowItems(a *shell.App, width int, parts []string) (rows []string) {
	separator := a.Theme.Dim.Render("  ·  ")
	for _, part := range parts {
		if last := len(rows) - 1; last >= 0 && theme.Width(rows[last]+separator+part) <= width {
			rows[last] += separator + part
		} else {
			rows = append(rows, part)
		}
	}
	return rows
}

// socialRows returns the rows for the news and for what is happening, and the hints that are in them.
func (m *menu) socialRows(width int) (rows []string, hints string) {
	a := m.app
	keys, items := []shell.Hint{race.Hint}, liveItems(a)
	if unread := news.Unread(a); len(unread) > 0 {
		rows = append(rows, news.Line(a, width, unread))
	}
	for _, item := range items {
		keys = append(keys, shell.Key(item.key, item.verb))
	}
	if rows = append(rows, liveRows(a, width, items)...); len(rows) == 0 {
		return nil, ""
	}
	return rows, a.Hints(keys...)
}

// pressSocial handles the keys in the social rows.
func (m *menu) pressSocial(key string) {
	a := m.app
	items := liveItems(a)
	switch i, unread := slices.IndexFunc(items, func(item liveItem) bool { return item.key == key }), news.Unread(a); {
	case a.Config.NoServer:
	case i >= 0:
		items[i].do()
	case key == news.Key:
		news.Open(a)
	case key == race.Key && len(unread) > 0:
		news.Race(a, unread[0])
	case key == chat.Key:
		openLobby(a, lobbyChat)
	}
}
