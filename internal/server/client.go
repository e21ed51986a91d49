package server

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/colorprofile"
)

// profileOf returns the colours that the client's terminal is known to have.
func profileOf(environ []string) colorprofile.Profile {
	// Any value of NO_COLOR counts, though colorprofile wants a boolean.
	if slices.ContainsFunc(environ, func(v string) bool { return strings.HasPrefix(v, "NO_COLOR=") && v != "NO_COLOR=" }) {
		return colorprofile.ASCII
	}
	return max(colorprofile.Env(environ), colorprofile.ASCII)
}

var openSSH = regexp.MustCompile(`^SSH-2\.0-OpenSSH_(?:for_Windows_)?(\d+)\.(\d+)`)

// delaysKeys reports whether a client is OpenSSH 9.5 or later, which sends keys
// on a 20 ms grid.
func delaysKeys(clientVersion string) bool {
	match := openSSH.FindStringSubmatch(clientVersion)
	if match == nil {
		return false
	}
	major, _ := strconv.Atoi(match[1])
	minor, _ := strconv.Atoi(match[2])
	return major > 9 || major == 9 && minor >= 5
}
