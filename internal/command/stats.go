package command

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/store"
)

func newStats(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "stats", Short: "players, games and the database", Args: between(0, 0),
		RunE: func(*cobra.Command, []string) error { return r.stats() },
	}
}

func (r *request) stats() error {
	counts, err := r.store.Counts()
	if err != nil {
		return err
	}
	sizes, err := r.store.Sizes()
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
		Draining    bool   `json:"draining"`
		UnderWay    int    `json:"matches_under_way"`
		Edges       []Edge `json:"edges,omitempty"`
		sizesJSON
	}{
		r.config.Version, int(uptime.Seconds()), r.config.Connections(), lobby.Online, lobby.Playing, lobby.Matches, lobby.Bots,
		counts.Players, counts.Games, counts.Bytes, r.arcade.Draining(), r.arcade.UnderWay(), r.config.Edges(), sizesOf(sizes),
	}
	text := fmt.Sprintf(
		"Version\t%s\nUptime\t%s\nConnections\t%d of %d\nOnline\t%d, of whom %d playing\nRooms\t%d\nBots\t%d of %d\nStored\t%s\n%s",
		stats.Version, uptime, stats.Connections, r.config.MaxPlayers, stats.Online, stats.Playing, stats.Rooms,
		stats.Bots, r.config.MaxBots, store.Counts{Players: stats.Players, Games: stats.Games}, sizeLines(sizes))
	if stats.Draining {
		text += fmt.Sprintf("\nDraining\tmatches still being played: %d", stats.UnderWay)
	}
	return reply(r, stats, text+edgeLines(stats.Edges))
}

// sizesJSON is part of the JSON of admin stats.
type sizesJSON struct {
	File     int64 `json:"file_bytes"`
	InUse    int64 `json:"used_bytes"`
	MaxData  int64 `json:"max_data_bytes"`
	DiskFree int64 `json:"disk_free_bytes"`
}

func sizesOf(s store.Sizes) sizesJSON { return sizesJSON{s.File, s.InUse, s.MaxData, s.DiskFree} }

func sizeLines(s store.Sizes) string {
	limit := "with no limit"
	if s.MaxData > 0 {
		limit = "of " + sizeText(s.MaxData)
	}
	return fmt.Sprintf("Database\t%s in use %s, in a file of %s\nDisk\t%s free of %s",
		sizeText(s.InUse), limit, sizeText(s.File), sizeText(s.DiskFree), sizeText(s.DiskTotal))
}

// An Edge is a server that runs screens for this one.
type Edge struct {
	Region      string `json:"region"`
	Name        string `json:"name"`
	Version     string `json:"version"`
	Connections int    `json:"connections"`
	Waiting     int    `json:"waiting_games"` // for NATS to take them
}

func edgeLines(edges []Edge) string {
	var lines strings.Builder
	for _, e := range edges {
		fmt.Fprintf(&lines, "\nEdge %s\t%s, %s: %d connections, %d games waiting", e.Region, e.Name, e.Version, e.Connections, e.Waiting)
	}
	return lines.String()
}
