package menu

import (
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// reviewLead tells an admin that games are held for review.
func reviewLead(a *shell.App) choice {
	const how = "List them with the command admin held."
	return choice{
		label: typeset.Plural(a.Status.Held, "game") + " to review", aside: "admin",
		about: "Very fast games stay unranked until an admin approves them.", more: how,
		do: func() { a.Say(how) },
	}
}
