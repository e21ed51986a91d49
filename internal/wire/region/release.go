package region

import (
	"fmt"

	"github.com/sshtris/sshtris/internal/wire/remote"
)

// A Release is a version of the program, and the protocol that it speaks.
type Release struct {
	Version  string `cbor:"1,keyasint"`
	Protocol int    `cbor:"2,keyasint"`
	// Oldest repeats Protocol. It is what makes an edge of protocol 1 refuse this home.
	Oldest int `cbor:"3,keyasint"`
}

// ThisRelease returns the Release of this program.
func ThisRelease(version string) Release {
	return Release{Version: version, Protocol: remote.Protocol, Oldest: remote.Protocol}
}

// mismatch returns an error if an edge and a home cannot work together.
func mismatch(edge, home Release) error {
	if edge.Protocol == home.Protocol {
		return nil
	}
	return fmt.Errorf("an edge of release %s (protocol %d) cannot work with a home of release %s (protocol %d); run the same release on both",
		edge.Version, edge.Protocol, home.Version, home.Protocol)
}
