package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

// A roomChange is a flag of the room command with which an owner or an admin changes a lasting room.
type roomChange struct {
	flag, usage string
	apply       func(room *arcade.OwnedRoom, value string) error
	done        string // a format for the room's name and the flag's value
}

var roomChanges = []roomChange{
	{"rename", "owner: give the room the name `NEW`", (*arcade.OwnedRoom).Rename, "Room %s is now %s. Its code still works."},
	{"give", "owner: hand the room on to `PLAYER`", (*arcade.OwnedRoom).Give, "Room %s now belongs to %s."},
	{"unban", "owner: let `PLAYER` in again", (*arcade.OwnedRoom).Unban, "Room %s is open to %s again."},
	{
		"new-season", "owner: start an empty table, and keep the old one",
		func(room *arcade.OwnedRoom, _ string) error { return room.NewSeason() }, "Room %[1]s has a new season. Read a past one with: room %[1]s --season N",
	},
	{
		"close", "owner: delete the room and its seasons",
		func(room *arcade.OwnedRoom, _ string) error { return room.Close() }, "Room %[1]s is closed.",
	},
}

// roomReports are the flags of the room command that print something.
var roomReports = []string{"results", "standings", "season"}

// withRoomText finds the room command among some, and adds the flags that print or
// change a room. Those need a server, which the screen's own command does not.
func (r *request) withRoomText(commands []*cobra.Command) []*cobra.Command {
	cmd := commands[slices.IndexFunc(commands, func(cmd *cobra.Command) bool { return cmd.Name() == "room" })]
	cmd.Long += "\n--json prints a room, or makes one with --name, and does not join it."
	flags, actions := cmd.Flags(), slices.Clone(roomReports)
	flags.Bool("results", false, "print the latest series, to paste into a chat")
	flags.Bool("standings", false, "print the season's table, to paste into a chat")
	flags.String("season", "", "print the table of season `N`")
	for _, change := range roomChanges {
		if actions = append(actions, change.flag); strings.Contains(change.usage, "`") {
			flags.String(change.flag, "", change.usage)
		} else {
			flags.Bool(change.flag, false, change.usage)
		}
	}
	flags.Bool("yes", false, "go ahead with --close; it cannot be undone")
	read := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		given := slices.DeleteFunc(actions, func(name string) bool { return !flags.Changed(name) || name == "standings" && flags.Changed("season") })
		if err := read(cmd, args); err != nil || !r.json && len(given) == 0 && r.Terminal {
			return err
		}
		if flags.Changed("watch") && len(given) > 0 {
			given = append(given, "watch")
		}
		if len(given) > 1 {
			return misused("give only one of --%s and --%s", given[0], given[1])
		}
		return r.roomAsText(cmd, strings.Join(given, ""))
	}
	return commands
}

// roomAsText answers a room command that may not be for a screen. The action is a flag's name, or "".
func (r *request) roomAsText(cmd *cobra.Command, action string) error {
	created, isNew := r.screen.(catalog.NewRoom)
	join, _ := r.screen.(catalog.JoinRoom)
	if action == "" && !r.json && created.Name == "" {
		return nil // It is a screen after all.
	}
	r.screen = nil
	switch {
	case created.Name != "" && action == "":
		return r.createRoom(created)
	case isNew && action == "":
		return misused("--json needs a room's code or name; the me command gives yours")
	case isNew:
		return misused("name the room, as in: room friday --%s", action)
	}
	typed, err := catalog.RoomCode(join.Code)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(roomChanges, func(c roomChange) bool { return c.flag == action }); i >= 0 {
		return r.changeRoom(cmd, typed, roomChanges[i])
	}
	return r.describeRoom(cmd, typed, action)
}

func (r *request) createRoom(room catalog.NewRoom) error {
	if err := r.needsKey(nil, nil); err != nil {
		return err
	}
	if err := r.arcade.CreateRoom(r.login, r.Account, wire.CreateRoom{Name: room.Name, Options: room.Options}); err != nil {
		return err
	}
	info, err := r.arcade.DescribeRoom(r.Account, room.Name, 0)
	if err != nil {
		return err
	}
	text := fmt.Sprintf("Room %s is yours, and stays while it is empty. Invite people with:\n\n  %s room %[1]s", info.Name, r.config.SSH("-t"))
	if url := r.config.Venue.WebURL; url != "" {
		text += "\n\nOr with this link:\n\n  " + url + "/room/" + info.Name
	}
	return reply(r, roomJSON(info), text)
}

func (r *request) describeRoom(cmd *cobra.Command, typed, action string) error {
	season := 0
	if action == "season" {
		value := cmd.Flag(action).Value.String()
		if season, _ = strconv.Atoi(strings.TrimSpace(value)); season < 1 {
			return misused("--season cannot be %.40q; seasons count from 1", value)
		}
	}
	info, err := r.arcade.DescribeRoom(r.Account, typed, season)
	switch {
	case err != nil:
		return err
	case r.json:
		return reply(r, roomJSON(info), "")
	case action == "results" && info.Series == nil:
		return errors.New("no series has been finished in that room yet")
	case action == "results":
		return reply(r, info, resultsText(info))
	case info.Name == "":
		return errors.New("only a lasting room keeps a table; make one with: room --name NAME")
	default:
		return reply(r, info, standingsText(info))
	}
}

func (r *request) changeRoom(cmd *cobra.Command, typed string, change roomChange) error {
	admin, value := r.config.Admins.Has(keys.Fingerprint(r.Account.Key)), strings.TrimSpace(cmd.Flag(change.flag).Value.String())
	room, err := r.arcade.OwnedRoom(r.Account, admin, typed)
	switch sure, _ := cmd.Flags().GetBool("yes"); {
	case err != nil:
		return err
	case change.flag == "close" && !sure:
		return misused("this permanently deletes room %s and all its seasons; to go ahead, add --yes", room.Name)
	}
	if err := change.apply(room, value); err != nil {
		return err
	}
	r.config.Log.Info("room changed", "room", room.Name, "change", change.flag, "value", value, "key", r.Account.Key, "admin", admin)
	return r.done(change.done, room.Name, value)
}

type listedRoomJSON struct {
	Name    string    `json:"name"`
	Code    string    `json:"code"`
	Owner   *string   `json:"owner"`
	Season  int       `json:"season"`
	Banned  []string  `json:"banned"`
	Expires time.Time `json:"expires"`
}

func newRooms(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "rooms", Short: "list the lasting rooms that you own", Args: between(0, 0), PreRunE: r.needsKey,
		RunE: func(*cobra.Command, []string) error { return r.listRooms(r.login.Player()) },
	}
}

func newAdminRooms(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "rooms", Short: "list every lasting room", Args: between(0, 0),
		Long: "An admin can rename, give or close any of them, with the room command.",
		RunE: func(*cobra.Command, []string) error { return r.listRooms(nil) },
	}
}

// roomsOf returns a player's lasting rooms or, for nil, everyone's.
func (r *request) roomsOf(owner *store.Player) ([]listedRoomJSON, error) {
	all, err := r.store.Rooms(time.Now())
	rooms := []listedRoomJSON{}
	for _, room := range all {
		if owner != nil && !room.Owns(owner) {
			continue
		}
		listed := listedRoomJSON{room.Name, room.Code, orNull(room.Owner.Name), room.Season.Number, []string{}, room.Used.Add(store.RoomLife).UTC()}
		for _, ban := range room.Bans {
			listed.Banned = append(listed.Banned, ban.Name)
		}
		rooms = append(rooms, listed)
	}
	return rooms, r.players.Explain(err)
}

func (r *request) listRooms(owner *store.Player) error {
	rooms, err := r.roomsOf(owner)
	if err != nil {
		return err
	}
	text := "NAME\tCODE\tOWNER\tSEASON\tKEPT UNTIL\tBANNED\n"
	for _, room := range rooms {
		text += fmt.Sprintf("%s\t%s\t%s\t%d\t%s\t%s\n", room.Name, room.Code, *cmp.Or(room.Owner, new("-")), room.Season,
			room.Expires.Format(time.DateOnly), cmp.Or(strings.Join(room.Banned, " "), "-"))
	}
	if len(rooms) == 0 {
		text = "There are none. Make one with: room --name NAME"
	}
	return reply(r, rooms, text)
}
