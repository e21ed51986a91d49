package catalog

import "strings"

// A Venue is an arcade's name and the ways to reach it, as invitations give them.
// All of it is empty for an arcade on the player's own machine.
type Venue struct {
	Name      string // may be empty
	SSH       string // the command that reaches the server, such as "ssh -p 23234 localhost"
	ScreenSSH string // the same with -t, for a command that opens a screen
	WebURL    string // of the browser door, or empty if there is none
}

// OrLink returns the words that follow an ssh command to offer the same thing
// in a browser, or "" if there is no browser door.
func (v Venue) OrLink(path string) string {
	if v.WebURL == "" {
		return ""
	}
	return " or " + v.WebURL + path
}

// OnSeparateLines gives an invitation's ssh command and its link a line each, so
// that either can be copied by its line. One with no link stays as it is.
func (v Venue) OnSeparateLines(invitation string) string {
	rest, path, found := strings.Cut(invitation, v.OrLink(""))
	if v.WebURL == "" || !found {
		return invitation
	}
	if command := max(strings.LastIndex(rest, " "+v.SSH), strings.LastIndex(rest, " "+v.ScreenSSH)); command >= 0 {
		rest = rest[:command] + "\n" + rest[command+1:]
	}
	return rest + "\n" + v.WebURL + path
}
