package command

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/store"
)

// playerJSON adds what only the player and the admins may know.
type playerJSON struct {
	profileJSON
	NameLocked bool        `json:"name_locked,omitzero"`
	Guest      bool        `json:"guest"`
	Keys       []store.Key `json:"keys"`
	Suspended  []game.Mode `json:"suspended"`
	Room       string      `json:"room,omitempty"` // its code; only in me
}

func playerOf(p store.Player) playerJSON {
	out := playerJSON{
		profileJSON: profileOf(p), NameLocked: p.NameLocked, Guest: len(p.Keys) == 0,
		Keys: append([]store.Key{}, p.Keys...), Suspended: []game.Mode{},
	}
	for _, s := range p.Suspended {
		out.Suspended = append(out.Suspended, s.Mode)
	}
	return out
}

func newMe(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "me", Short: "your name, keys and records", Args: between(0, 0), PreRunE: r.logIn, SuggestFor: []string{"whoami", "records", "stats"},
		RunE: func(*cobra.Command, []string) error { return r.me() },
	}
}

func (r *request) me() error {
	player := r.player()
	out := playerOf(player)
	if out.Guest {
		return reply(r, out, "You are a guest. To keep your scores, "+catalog.GetAKey+".")
	}
	var room string
	out.Room = r.arcade.RoomOf(player.Keys)
	if out.Room != "" {
		room = "Room\t" + out.Room + "\n"
	}
	return reply(r, out, playerSummary(player)+room+playerGames(player))
}

func playerSummary(player store.Player) string {
	out := playerOf(player)
	var text strings.Builder
	fmt.Fprintf(&text, "Name\t%s\n", player.Name)
	if player.Bot {
		text.WriteString("Bot\tits rating is on the ladder: scores bots\n")
	}
	if player.NameLocked {
		text.WriteString("Locked\tonly an admin can change the name\n")
	}
	fmt.Fprintf(&text, "Games\t%d\nRating\t%.0f (won %d, lost %d)%s\n", player.Games, out.Rating, out.Wins, out.Losses, provisionalNote(out.Provisional))
	if out.Streak > 0 {
		fmt.Fprintf(&text, "Daily\t%s\n", catalog.StreakWords(out.Streak))
	}
	if player.RoyaleWins > 0 {
		fmt.Fprintf(&text, "Royales\twon %d\n", player.RoyaleWins)
	}
	for _, key := range player.Keys {
		fmt.Fprintf(&text, "Key\t%s\n", key)
	}
	if len(out.Suspended) > 0 {
		fmt.Fprintf(&text, "Suspended\t%s\n", strings.Join(namesOf(out.Suspended, game.Mode.String), ", "))
	}
	return text.String()
}

func playerGames(player store.Player) string {
	var text strings.Builder
	text.WriteString(playerMedals(player))
	if len(player.Best) > 0 {
		text.WriteString("\nBests\n")
	}
	for _, mode := range catalog.SoloModes() {
		if best, ok := player.Best[mode]; ok {
			fmt.Fprintf(&text, "  %s\t%s\n", mode, gameColumns(best))
		}
	}
	if len(player.Recent) > 0 {
		text.WriteString("\nLast games\n")
	}
	for _, g := range player.Recent {
		text.WriteString("  " + historyLine(g))
	}
	return text.String()
}

func historyLine(g store.Game) string {
	line := catalog.GameName(g) + "\t" + gameColumns(g)
	if !g.Ranked() && g.Reason != game.InRoom {
		line += "  unranked: " + g.Reason.String()
	}
	return line + "\n"
}
