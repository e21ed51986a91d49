package region

import "fmt"

// A Release is a version of the program, and what it can work with.
type Release struct {
	Version  string `cbor:"1,keyasint"`
	Protocol int    `cbor:"2,keyasint"`
	Oldest   int    `cbor:"3,keyasint"` // the oldest Protocol that it works with
}

// ThisRelease returns the Release of this program.
//
// A new field, request, event or command needs no new Protocol. Raise it when the
// meaning of one changes, or a game's rules do. Oldest must never pass the last
// release's Protocol, or an upgrade could not roll.
func ThisRelease(version string) Release { return Release{Version: version, Protocol: 2, Oldest: 2} }

// mismatch returns an error if an edge and a home cannot work together.
func mismatch(edge, home Release) error {
	if edge.Protocol >= home.Oldest && home.Protocol >= edge.Oldest {
		return nil
	}
	return fmt.Errorf("an edge of release %s (protocol %d) cannot work with a home of release %s (protocol %d); keep them at most one release apart",
		edge.Version, edge.Protocol, home.Version, home.Protocol)
}
