package command

import (
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/store"
)

type heldJSON struct {
	Name string  `json:"name"`
	PPS  float64 `json:"pps"`
	resultJSON
}

func heldOf(row store.Row) heldJSON { return heldJSON{row.Name, paceOf(row.Game), resultOf(row.Game)} }

// paceOf returns the pieces a second of a ranked or held game, which has taken some time.
func paceOf(g store.Game) float64 { return math.Round(100*float64(g.Pieces)/g.Time.Seconds()) / 100 }

func heldColumns(g store.Game) string {
	return fmt.Sprintf("%s\t%s\t%.2f pieces/s", g.Mode, gameColumns(g), paceOf(g))
}

func newHeld(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "held", Short: "list the fast games that wait for review", Args: between(0, 0), SuggestFor: []string{"review", "pending"},
		Long: "Watch one with replay ID. Then approve ranks it, and remove-score deletes it.",
		RunE: func(*cobra.Command, []string) error { return r.listHeld() },
	}
}

func (r *request) listHeld() error {
	rows, err := r.store.Held()
	if err != nil {
		return r.players.Explain(err)
	}
	list := []heldJSON{}
	var text strings.Builder
	for _, row := range rows {
		list = append(list, heldOf(row))
		text.WriteString(row.Name + "\t" + heldColumns(row.Game) + "\n")
	}
	if len(list) == 0 {
		text.WriteString("No game is waiting for review.")
	}
	return reply(r, list, text.String())
}

func newApprove(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "approve ID", Short: "rank a held game, by its replay's ID", Args: between(1, 1), SuggestFor: []string{"accept"},
		RunE: func(_ *cobra.Command, args []string) error { return r.approve(args[0]) },
	}
}

func (r *request) approve(id string) error {
	stored, err := r.gameToModerate(id)
	if err != nil {
		return err
	}
	saved, err := r.players.Approve(stored.Game.ID)
	if err != nil {
		return err
	}
	var standing string
	switch {
	case saved.Rank == 0:
		standing = "It will be listed once their ban ends."
	case saved.Best:
		standing = fmt.Sprintf("It holds rank %d of %d.", saved.Rank, saved.Of)
	default:
		standing = "It is not their best."
	}
	return r.done("Approved a %s game of %s. %s", saved.Game.Mode, saved.Name, standing)
}
