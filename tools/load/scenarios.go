package main

import (
	"fmt"
	"time"
)

// quietPlayers is the common case: a few people on a server that is otherwise idle.
const quietPlayers = 10

// scenario returns trials to compare, the baseline for the others first, or nil.
func (b *bench) scenario(name string) []trial {
	marathon := func(name string, players int) trial {
		return trial{name: name, server: b.sshtris, players: players, join: dial("play marathon")}
	}
	switch name {
	case "solo":
		trials := []trial{{name: "floor", server: b.floor, players: b.players, join: dial("")}, marathon("sshtris", b.players)}
		if b.peerUser != "" {
			trials = append(trials, trial{name: "vitetris", server: b.vitetris, players: b.players, join: b.dialPeer, opening: "\r"})
		}
		return trials

	case "browser":
		return []trial{marathon("SSH", b.players), b.browserTrial()}

	case "quiet":
		return []trial{{name: "floor", server: b.floor, players: quietPlayers, join: dial("")}, marathon("sshtris", quietPlayers)}

	case "royale":
		return []trial{
			marathon("198 in Marathon", 198),
			{name: "198 in two royales", server: b.sshtris, players: 198, join: dial("royale")},
		}

	case "bots":
		// Enter starts the royale at once, and the bots get time to fill their wells.
		return []trial{
			marathon("1 in Marathon", 1),
			{name: "1 with 98 bots", server: b.sshtris, players: 1, join: dial("royale"), opening: "\r", settle: 20 * time.Second},
		}

	case "viewers":
		watched := func(t trial, s size) trial {
			t.name, t.viewers, t.viewersSize = fmt.Sprintf("%s, %d at %d×%d", t.name, b.players, s.width, s.height), b.players, s
			return t
		}
		solo, royale := marathon("Marathon", 1), trial{name: "a royale", server: b.sshtris, players: 1, join: dial("royale"), opening: "\r"}
		return []trial{solo, watched(solo, usualSize), watched(solo, largestSize), watched(royale, largestSize)}

	case "regions":
		trials := []trial{marathon("a lone server", b.players)}
		for i, name := range []string{theNATS: "NATS", theHome: "the home", theEdge: "the edge"} {
			trials = append(trials, trial{name: name, server: b.regions(i), players: b.players, join: dial("play marathon")})
		}
		return trials

	case "remote-duels":
		return []trial{
			{name: "a lone server", server: b.sshtris, players: b.players, join: dial("duel")},
			{name: "the home", server: b.regions(theHome), players: b.players, join: dial("duel")},
		}

	case "openssh":
		return []trial{
			{name: "no key delay", server: b.sshtris, players: b.players, join: b.spawnSSH("no")},
			{name: "its default", server: b.sshtris, players: b.players, join: b.spawnSSH("yes")},
		}
	}
	return nil
}
