package server

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/sshtris/sshtris/internal/arcade"
)

// maxMessage is the columns of one line on the smallest screen.
const maxMessage = 78

var adminCommands = []command{
	{usage: "stats", about: "players, games and the database", run: (*request).stats},
	{usage: "who", about: "who is here, with their addresses", run: (*request).whoFrom},
	{usage: "kick NAME", about: "disconnect a player or a guest", run: (*request).kick},
	{usage: "ban TARGET [REASON...] [--for=7d] [--reason=TEXT]", about: "keep out a name, a key or a range", run: (*request).ban},
	{usage: "unban TARGET", about: "lift a ban", run: (*request).unban},
	{usage: "bans", about: "list the bans", run: (*request).listBans},
	{usage: "rename OLD NEW", about: "rename a player", run: (*request).renamePlayer},
	{usage: "remove-score ID", about: "delete a game, by its replay's ID", run: (*request).removeScore},
	{usage: "say TEXT...", about: "show everyone a line", run: (*request).say},
	{usage: "motd [TEXT...]", about: `show or set the menu's message; "-" clears it`, run: (*request).motd},
	{usage: "backup", about: "write the database to stdout", run: (*request).backup},
	{usage: "host-key", about: "write the private host key to stdout", run: (*request).hostKey},
}

// admin is the one way to every admin command.
func (r *request) admin() error {
	log := r.config.Log.With("key", r.account.Key, "address", r.session.Addr())
	if !r.config.Admins.Has(r.session.Key()) {
		log.Warn("admin command refused")
		return errors.New("only this server's admins can do that; their keys are in its --admin-keys file")
	}
	if len(r.args) == 0 || strings.EqualFold(r.args[0], "help") {
		var text strings.Builder
		for _, c := range adminCommands {
			text.WriteString(c.line())
		}
		return r.done("%s", text.String())
	}
	log = log.With("command", strings.Join(r.args, " "))
	err := r.dispatch("admin command", adminCommands, r.args)
	if err != nil {
		log = log.With("err", err)
	}
	log.Info("admin")
	return err
}

func (r *request) stats() error {
	counts, err := r.store.Counts()
	if err != nil {
		return err
	}
	lobby, uptime := r.arcade.Lobby(), time.Since(r.started).Truncate(time.Second)
	stats := struct {
		Version     string `json:"version"`
		Uptime      int    `json:"uptime_seconds"`
		Connections int    `json:"connections"`
		Online      int    `json:"online"`
		Playing     int    `json:"playing"`
		Rooms       int    `json:"rooms"`
		Bots        int    `json:"bots"`
		Players     int    `json:"stored_players"`
		Games       int    `json:"stored_games"`
		Bytes       int64  `json:"database_bytes"`
	}{
		r.config.Version, int(uptime.Seconds()), r.gate.Connections(), lobby.Online, lobby.Playing, lobby.Matches, lobby.Bots,
		counts.Players, counts.Games, counts.Bytes,
	}
	return reply(r, stats, fmt.Sprintf(
		"Version\t%s\nUptime\t%s\nConnections\t%d of %d\nOnline\t%d, of whom %d playing\nRooms\t%d\nBots\t%d of %d\nStored\t%d players, %d games, %d KiB",
		stats.Version, uptime, stats.Connections, r.config.MaxPlayers, stats.Online, stats.Playing, stats.Rooms,
		stats.Bots, r.config.MaxBots, stats.Players, stats.Games, stats.Bytes>>10))
}

func (r *request) whoFrom() error {
	return r.listPeople(func(p arcade.Person) string { return p.Addr.String() })
}

func (r *request) kick() error {
	n := r.arcade.Kick(r.args[0], errors.New("an admin has disconnected you"))
	if n == 0 {
		return errors.New("nobody of that name is here; admin who lists who is")
	}
	return r.done("Sessions ended: %d.", n)
}

const noSuchPlayer = "no player has that name"

func (r *request) renamePlayer() error {
	player, err := r.store.Find(r.args[0])
	if err == nil {
		err = r.store.RenamePlayer(r.args[0], r.args[1])
	}
	if err != nil {
		return r.explain(err, noSuchPlayer)
	}
	r.arcade.Refresh(player.Keys...)
	return r.done("%s is now %s.", player.Name, r.args[1])
}

func (r *request) removeScore() error {
	stored, err := r.storedGame(r.args[0])
	if err != nil {
		return err
	}
	if err := r.store.RemoveScore(stored.Game.ID); err != nil {
		return r.arcade.Explain(err)
	}
	keys, _ := r.arcade.KeysOf(stored.Name) // without them, only the player's open screens go stale
	r.arcade.Refresh(keys...)
	return r.done("Removed a %s game of %s.", stored.Game.Mode, stored.Name)
}

// message reads text that must fit one line of every screen.
func message(words ...string) (string, error) {
	text := plainText(words...)
	if width := ansi.StringWidth(text); width > maxMessage {
		return "", misused("that is %d columns long; shorten it to %d", width, maxMessage)
	}
	return text, nil
}

func (r *request) say() error {
	text, err := message(r.args...)
	if err != nil {
		return err
	}
	return r.done("Sessions told: %d.", r.arcade.Announce(text))
}

func (r *request) motd() error {
	if len(r.args) == 0 {
		return r.done("%s", r.arcade.Lobby().MOTD)
	}
	text, err := message(r.args...)
	if err != nil {
		return err
	}
	outcome := "set"
	if text == "-" {
		text, outcome = "", "cleared"
	}
	if err := r.arcade.SetMOTD(text); err != nil {
		return err
	}
	return r.done("The message of the day is %s.", outcome)
}

func (r *request) needsPipe(name string) error {
	if r.terminal {
		return misused("a terminal would corrupt this; run it without -t: %s admin %s > FILE", r.config.Address.SSH(), name)
	}
	return nil
}

func (r *request) backup() error {
	if err := r.needsPipe("backup"); err != nil {
		return err
	}
	return r.store.Backup(r.session)
}

func (r *request) hostKey() error {
	if err := r.needsPipe("host-key"); err != nil {
		return err
	}
	_, err := r.session.Write(r.config.Host.PEM())
	return err
}
