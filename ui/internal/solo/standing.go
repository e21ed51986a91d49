package solo

import (
	"fmt"
	"slices"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui/internal/medals"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// standing says how the game compares with the player's best, the medals and the
// leaderboard, and whether it has been saved.
func (r *result) standing(width int) []string {
	t := r.app.Theme
	if r.receipt == nil {
		return []string{"", "", "", t.Dim.Render(t.Spell("Saving…"))}
	}
	if outcome := r.receipt.Outcome; racing(r.ghost) && (outcome == wire.Saved || outcome == wire.GuestGame) {
		return r.raceStanding(width)
	}
	switch r.receipt.Outcome {
	case wire.GuestGame:
		advice := t.Dim.Render("Not saved, as you are a guest. To keep scores, run ssh-keygen and connect again.")
		return append([]string{r.bestLine(), r.medalLine(width)}, typeset.Wrap(min(width, 48), advice)...)
	case wire.Retrying:
		return []string{t.Bad.Render("Not saved yet"), typeset.Sentence(r.receipt.Why), "It will keep trying."}
	case wire.NotSaved:
		return []string{t.Bad.Render("Not saved: " + r.receipt.Why + ".")}
	default:
		return []string{r.bestLine(), r.medalLine(width), r.rankLine(), r.savedLine(width)}
	}
}

func (r *result) bestLine() string {
	t, saved := r.app.Theme, &r.receipt.Saved
	switch previous := saved.Previous; {
	case saved.Best && previous == nil:
		return t.Gold.Render("Your first personal best!")
	case saved.Best:
		return t.Gold.Render("New personal best! ") + change(saved.Game.Result, previous.Result)
	case previous != nil:
		return "Personal best " + catalog.Figure(previous.Result) + " " + t.Dim.Render(change(saved.Game.Result, previous.Result))
	default:
		return ""
	}
}

// change writes the difference from an earlier result.
func change(now, before game.Result) string {
	switch {
	case now.Mode.Ranking() != game.ByTime:
		return fmt.Sprintf("(%+d)", now.Score-before.Score)
	case now.End == game.Finished:
		return fmt.Sprintf("(%+.3f s)", (now.Time - before.Time).Seconds())
	default:
		return ""
	}
}

// medalLine names the medal that the game is worth, and the next that the player lacks.
func (r *result) medalLine(width int) string {
	t, saved, mode := r.app.Theme, &r.receipt.Saved, r.final.Mode
	won, before := catalog.MedalFor(saved.Game.Result), catalog.NoMedal
	if saved.Previous != nil {
		before = catalog.MedalFor(saved.Previous.Result)
	} else if mode == game.Zen {
		before = catalog.MedalOf(r.app.Player(), mode)
	}
	held := max(won, before)
	next, name := medals.Next(mode, held), typeset.Title(won)
	switch ink := medals.Ink(t, won); {
	case won > before:
		next = " " + typeset.Capital(next)
		return typeset.Fitting(width, ink.Render("★ "+name+" medal won!")+next, ink.Render(name+" won!")+next)
	case won == catalog.NoMedal && held == catalog.Platinum:
		return ""
	case won == catalog.NoMedal:
		return "Next medal: " + (held + 1).Target(mode)
	case won < held && held == catalog.Platinum:
		return ink.Render(name+" again") + " · you hold platinum"
	default:
		return typeset.Fitting(width, ink.Render(name+" again")+" · "+next, ink.Render(name)+" · "+next)
	}
}

func (r *result) rankLine() string {
	t, saved := r.app.Theme, &r.receipt.Saved
	switch why := saved.Game.Reason; {
	case why == game.HeldForReview && r.approved():
		return "Ranked: an admin has approved it"
	case why == game.HeldForReview:
		return t.Gold.Render("Not ranked yet: " + why.String())
	case why != game.NoReason:
		return t.Dim.Render("Not ranked: " + why.String())
	case r.app.Config.NoServer: // There is nobody to be ranked among.
		return ""
	case saved.Of == 1:
		return aloneOnTheBoard(r.final.Mode, saved.Best)
	case saved.Rank == 0:
		return ""
	case saved.Best:
		return fmt.Sprintf("Rank %d of %d", saved.Rank, saved.Of)
	default:
		return fmt.Sprintf("Your best holds rank %d of %d", saved.Rank, saved.Of)
	}
}

// aloneOnTheBoard stands in for a rank that would say nothing.
func aloneOnTheBoard(mode game.Mode, isBest bool) string {
	whose, what := "Your best", "score"
	if isBest {
		whose = "Yours"
	}
	if mode.Ranking() == game.ByTime {
		what = "time"
	}
	return whose + " is the " + what + " to beat"
}

// approved reports whether a game that was held for review has been ranked since.
func (r *result) approved() bool {
	return slices.ContainsFunc(r.app.Player().Recent, func(g store.Game) bool { return g.ID == r.receipt.Saved.Game.ID && g.Ranked() })
}

func (r *result) savedLine(width int) string {
	t, saved := r.app.Theme, &r.receipt.Saved
	as, id := t.Good.Render("Saved")+t.Dim.Render(" as "+saved.Name), saved.Game.ID.String()
	return typeset.Fitting(width, as+t.Dim.Render(" · replay "+id), as+"\n"+t.Dim.Render("replay "+id))
}
