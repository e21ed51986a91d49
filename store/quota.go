package store

import "net/netip"

type usage struct {
	players, bytes int
	bareResults    int // that were stored without their replays
}

func (u usage) plus(other usage) usage {
	return usage{u.players + other.players, u.bytes + other.bytes, u.bareResults + other.bareResults}
}

// A quota counts what each network has added in one day. It is kept in memory,
// so that no player's address reaches the file.
type quota struct {
	day  day
	used map[netip.Prefix]usage
}

// setDay starts the count afresh on another day.
func (q *quota) setDay(d day) {
	if q.day != d && q.day != 0 {
		q.used = nil
	}
	q.day = d
}

// advanceDay is setDay for the date of a game, which may lie in the past.
func (q *quota) advanceDay(d day) { q.setDay(max(q.day, d)) }

func (q *quota) add(charges map[netip.Prefix]usage) {
	if q.used == nil {
		q.used = map[netip.Prefix]usage{}
	}
	for network, u := range charges {
		if _, known := q.used[network]; !known && len(q.used) >= maxNetworks {
			for other := range q.used {
				delete(q.used, other) // whichever comes first, which is a random one
				break
			}
		}
		q.used[network] = q.used[network].plus(u)
	}
}

// networkBytes returns what one network may add in a day.
func (t *txn) networkBytes() int {
	if t.maxData == 0 {
		return maxNetworkBytes
	}
	return int(min(max(t.maxData/networkFraction, minNetworkBytes), maxNetworkBytes))
}

// charge counts u against a network, unless that would pass its quota.
func (t *txn) charge(network netip.Prefix, u usage) error {
	if !network.IsValid() || u == (usage{}) {
		return nil
	}
	total := t.quota.used[network].plus(t.charges[network]).plus(u)
	if u.players > 0 && total.players > maxNetworkPlayers {
		return overQuota("too many new players have come from your network today")
	}
	if u.bareResults > 0 && total.bareResults > maxNetworkBareResults {
		return overQuota("too many games have come from your network today")
	}
	if u.bytes > 0 && total.bytes > t.networkBytes() {
		return overQuota("your network has stored as much as it may today")
	}
	t.charges[network] = t.charges[network].plus(u)
	return nil
}
