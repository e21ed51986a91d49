package menu

import (
	"fmt"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/chat"
	"github.com/sshtris/sshtris/ui/internal/race"
	"github.com/sshtris/sshtris/ui/internal/records"
	"github.com/sshtris/sshtris/ui/internal/replay"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
	"github.com/sshtris/sshtris/ui/internal/versus"
)

const lobbyEvery = time.Second

// The lobby's panes.
const (
	lobbyPeople = iota
	lobbyRooms
	lobbyRecords
	lobbyChat
	lobbyPanes
)

var lobbyEmpty = [...]string{"Nobody.", "None. Press n to open one.", "None yet."}

// lobby shows who is here, the open rooms, the latest records and the chat.
type lobby struct {
	app      *shell.App
	seen     *wire.Lobby
	next     time.Time // zero during a read
	focus    int
	lists    [lobbyChat]shell.List
	scrolled int // how many of the chat's last rows are out of view
}

func openLobby(a *shell.App, focus int) {
	shell.AwaitResult(a, &wire.ReadLobby{}, func(seen *wire.Lobby) {
		a.Push(&lobby{app: a, seen: seen, next: time.Now().Add(lobbyEvery), focus: focus})
		if focus == lobbyChat { // The player may be typing already, and letters must not be commands.
			a.Overlay.Open()
		}
	})
}

// Chat implements shell.Chatter.
func (l *lobby) Chat() shell.ChatMode { return shell.ChatInLobby }

func (l *lobby) NextTick() time.Time { return l.next }

// refresh reads the lobby again if that is due. One read runs at a time.
func (l *lobby) refresh() {
	if l.next.IsZero() || time.Now().Before(l.next) {
		return
	}
	l.next = time.Time{}
	l.app.Ask(&wire.ReadLobby{}, func(result wire.Event, _ error) { // After a refusal it shows what it last heard.
		if seen, ok := result.(*wire.Lobby); ok {
			l.take(seen)
		}
		l.next = time.Now().Add(lobbyEvery)
	})
}

// take shows a new summary. The cursor stays on its person, so that a key reaches whom it was meant for.
func (l *lobby) take(seen *wire.Lobby) {
	if cursor := &l.lists[lobbyPeople].Cursor; *cursor < len(l.seen.People) {
		name := l.seen.People[*cursor].Name
		if i := slices.IndexFunc(seen.People, func(p wire.Person) bool { return p.Name == name }); i >= 0 && (*cursor >= len(seen.People) || seen.People[*cursor].Name != name) {
			*cursor = i
		}
	}
	l.seen = seen
	for pane := range l.lists {
		l.lists[pane].Clamp(l.length(pane))
	}
}

func (l *lobby) length(pane int) int {
	return [...]int{len(l.seen.People), len(l.seen.Rooms), len(l.seen.Records)}[pane]
}

func (l *lobby) Update(msg tea.Msg) {
	a, key := l.app, shell.Pressed(msg)
	l.refresh()
	if l.focus = shell.Cycle(l.focus, shell.Sideways(key), lobbyPanes); a.Overlay.Typing() {
		if l.scrolled = 0; a.Narrow() {
			l.focus = lobbyChat
		}
	}
	switch {
	case key == "n":
		versus.OpenRoom(a)
	case l.focus == lobbyChat && key == "enter":
		a.Overlay.Open()
	case l.focus == lobbyChat:
		l.scrolled = max(l.scrolled+map[string]int{"up": 1, "down": -1, "pgup": 10, "pgdown": -10}[key], 0)
	case l.length(l.focus) > 0:
		l.lists[l.focus].Move(key, l.length(l.focus))
		l.pressOnRow(key, l.lists[l.focus].Cursor)
	}
	a.Navigate(key)
}

func (l *lobby) pressOnRow(key string, i int) {
	switch a := l.app; {
	case l.focus == lobbyPeople:
		l.pressOnPerson(key, l.seen.People[i])
	case l.focus == lobbyRooms && key == "enter":
		versus.JoinRoom(a, l.seen.Rooms[i].Code)
	case l.focus == lobbyRooms:
	case key == "enter":
		replay.Open(a, l.seen.Records[i].Game.ID)
	case key == "p":
		records.OpenProfile(a, l.seen.Records[i].Name)
	default:
		race.Press(a, key, l.seen.Records[i].Name, l.seen.Records[i].Game)
	}
}

func (l *lobby) pressOnPerson(key string, p wire.Person) {
	switch a := l.app; {
	case key == "p":
		records.OpenProfile(a, p.Name)
	case key == duelKey:
		versus.Challenge(a, p.Name)
	case key != "enter":
	case p.Name == a.Player().Name && !p.Playing:
		a.Say("That is you.")
	default:
		versus.Watch(a, p.Name)
	}
}

func (l *lobby) View() shell.View {
	const headingRows, peopleWidth, roomsHeight, leastChatHeight, listsHeight = 2, 36, 5, 5, 11
	a, t, seen := l.app, l.app.Theme, l.seen
	width, height := a.PageSize()
	height -= headingRows
	var panes string
	if a.Narrow() {
		panes = l.box(l.focus, a.PaneTitles([]string{"PEOPLE", "ROOMS", "RECORDS", "CHAT"}, l.focus), width, height)
	} else {
		right, upper := width-peopleWidth, min(listsHeight, height-leastChatHeight)
		panes = typeset.Beside(l.box(lobbyPeople, "WHO IS HERE", peopleWidth, upper),
			l.box(lobbyRooms, "OPEN ROOMS", right, roomsHeight)+"\n"+l.box(lobbyRecords, "LATEST RECORDS", right, upper-roomsHeight))
		title := "CHAT"
		if l.focus == lobbyChat {
			title = t.ChosenTitle.Render(title)
		}
		panes += "\n" + l.box(lobbyChat, title, width, height-upper)
	}
	summary := fmt.Sprintf("%d online · %d playing · %d waiting", seen.Online, seen.Playing, seen.Waiting)
	return a.Page(a.Hints(l.hints()...), a.Heading("Lobby", t.Dim.Render(typeset.Fitting(width-2, summary+" for a duel", summary))), panes)
}

func (l *lobby) hints() []shell.Hint {
	profile, newRoom := shell.Key("p", "profile"), shell.Key("n", "new room")
	return slices.Concat([]shell.Hint{shell.Key("↑ ↓ ← →", "choose"), chat.Hint}, [...][]shell.Hint{
		lobbyPeople:  {shell.Key("enter", "watch"), shell.Key(duelKey, "duel"), profile},
		lobbyRooms:   {shell.Key("enter", "join"), newRoom},
		lobbyRecords: {shell.Key("enter", "replay"), race.Hint, profile},
		lobbyChat:    {newRoom},
	}[l.focus], []shell.Hint{shell.HelpHint, shell.BackHint})
}

func (l *lobby) box(pane int, title string, width, height int) string {
	a, t := l.app, l.app.Theme
	if pane == lobbyChat {
		return t.Box(title, width, height, typeset.Indent(1, l.chatRows(width-4, height-2))...)
	}
	lines := l.lists[pane].Lines(a, l.rows(pane, width-5), width-2, height-2, pane == l.focus)
	if len(lines) == 0 {
		lines = []string{a.Row(t.Dim.Render(lobbyEmpty[pane]), width-2, pane == l.focus)}
	}
	return t.Box(title, width, height, lines...)
}

func (l *lobby) chatRows(width, height int) []string {
	a := l.app
	rows := chat.Rows(a, width, height+l.scrolled)
	l.scrolled = max(min(l.scrolled, len(rows)-height), 0)
	switch {
	case !a.Settings.Chat:
		return typeset.Optional(width, &a.Theme.Dim, "Chat is hidden. Settings can show it again.")
	case len(rows) == 0:
		return typeset.Optional(width, &a.Theme.Dim, "Nobody has said anything yet. Press c to be the first.")
	default:
		return rows[:min(len(rows), height)]
	}
}

func (l *lobby) rows(pane, width int) (rows []string) {
	a, t := l.app, l.app.Theme
	switch pane {
	case lobbyPeople:
		for _, p := range l.seen.People {
			ink, doing := &t.Dim, p.Doing
			if slices.Contains(a.Challenges.Names, p.Name) {
				ink, doing = &t.Gold, "challenges you"
			} else if p.Playing && p.Watchable {
				ink = &t.Good
			}
			rows = append(rows, typeset.Spread(width, p.Name, ink.Render(doing)))
		}
	case lobbyRooms:
		for _, r := range l.seen.Rooms {
			state := "waiting"
			if r.Playing {
				state = "playing"
			}
			rows = append(rows, typeset.Spread(width, r.Host, fmt.Sprintf("%d/%d %s", r.Seats, r.Capacity, t.Dim.Render(state))))
		}
	default:
		for _, r := range l.seen.Records {
			rows = append(rows, typeset.Spread(width, fmt.Sprintf("%-16s %s", r.Name, t.Dim.Render(r.Game.Mode.String())), catalog.Figure(r.Game.Result)))
		}
	}
	return rows
}
