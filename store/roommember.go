package store

import "slices"

// Member is someone in a room or its records. A person with a key is stored by ID
// and key, and gets their present name when they are read. A bot or a guest has only a name.
type Member struct {
	Player uint64 `cbor:"1,keyasint,omitempty"` // 0 if they are not stored
	Key    Key    `cbor:"2,keyasint,omitempty"`
	Name   string `cbor:"3,keyasint,omitempty"`
}

// Is reports whether the member is a player.
func (m Member) Is(p *Player) bool {
	return m.Player != 0 && m.Player == p.ID || slices.Contains(p.Keys, m.Key)
}

func (r *record) isMember(m Member) bool {
	return m.Player != 0 && r.hasID(m.Player) || slices.Contains(r.Keys, m.Key)
}

// stored returns the member as the file has them.
func (m Member) stored() Member {
	if m.Key != "" || m.Player != 0 {
		m.Name = ""
	}
	return m
}

// isDeleted reports whether a member was a stored player, and no longer is. A room
// that is open goes on listing such a member, who must not be written again.
func (t *txn) isDeleted(m Member) bool {
	p, err := t.playerWithID(m.Player)
	return m.Player != 0 && p == nil && err == nil
}

// recordOfMember returns nil for a bot, a guest or a player who has been deleted.
func (t *txn) recordOfMember(m Member) (*record, error) {
	switch {
	case m.Player != 0:
		return t.playerWithID(m.Player)
	case m.Key != "":
		return t.recordOf(m.Key)
	default:
		return nil, nil
	}
}

// resolve gives stored members their present IDs and names.
func (t *txn) resolve(members ...*Member) error {
	for _, m := range members {
		p, err := t.recordOfMember(*m)
		if err != nil {
			return err
		}
		if p != nil {
			m.Player, m.Name = p.ID, p.Name
		}
	}
	return nil
}
