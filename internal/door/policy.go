package door

import (
	"errors"
	"time"

	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

// A Policy says who may come in. The zero value admits everyone.
type Policy struct {
	// Admins reports whether a key is an admin's. An admin is never banned, is
	// always a member, has no rate limits, and may go a little past the caps.
	Admins func(keys.Fingerprint) bool
	Bans   []store.Ban
	// Members, if not nil, makes the arcade private. Members have no per-address limits.
	Members func(keys.Fingerprint) bool
}

// ErrNotMember refuses a client whom a private arcade does not know.
var ErrNotMember error = sentence("This arcade is private, and you are not a member.")

// errRemoved ends the sessions of someone who was a member when they started.
var errRemoved error = sentence("You are no longer a member of this arcade.")

// A BannedError refuses a client whom a ban covers.
type BannedError struct{ Ban store.Ban }

func (e BannedError) Error() string {
	text := "You are banned from this server"
	if !e.Ban.Until.IsZero() {
		text += " until " + e.Ban.Until.UTC().Format("2006-01-02 15:04 UTC")
	}
	if e.Ban.Reason != "" {
		text += ": " + e.Ban.Reason
	}
	return text
}

// KeepsOut reports whether an error is the policy's: a ban, or [ErrNotMember].
func KeepsOut(err error) bool { return errors.Is(err, ErrNotMember) || errors.As(err, &BannedError{}) }

// SetPolicy replaces the policy, and disconnects everyone whom the new one keeps
// out. It returns the number of sessions that it ended.
func (d *Door) SetPolicy(policy Policy) (ended int) {
	d.policy.Store(&policy)
	for _, c := range d.ledger.everyone() {
		if !c.admitted.Load() { // It can run only what is open to strangers.
			continue
		}
		switch err := d.Check(c.client); {
		case errors.Is(err, ErrNotMember):
			ended += c.dismiss(errRemoved, endGrace)
		case err != nil:
			ended += c.dismiss(err, endGrace)
		}
	}
	return ended
}

// Check returns a [BannedError] or [ErrNotMember] if the policy keeps a client
// out. It reads only memory, so it suits every request for a web page.
func (d *Door) Check(client Client) error {
	policy := d.policy.Load()
	if policy.isAdmin(client) {
		return nil
	}
	for _, ban := range policy.Bans {
		if ban.Covers(client.Addr, store.Key(client.Key), time.Now()) {
			return BannedError{ban}
		}
	}
	if policy.Members != nil && !policy.isMember(client) {
		return ErrNotMember
	}
	return nil
}

// IsAdmin reports whether a client is an admin now.
func (d *Door) IsAdmin(client Client) bool { return d.policy.Load().isAdmin(client) }

// Private reports whether only members may come in.
func (d *Door) Private() bool { return d.policy.Load().Members != nil }

func (p *Policy) isAdmin(client Client) bool {
	return p.Admins != nil && client.Key != "" && !client.NeverAdmin && p.Admins(client.Key)
}

// isMember is never true in a public arcade.
func (p *Policy) isMember(client Client) bool {
	return p.Members != nil && client.Key != "" && (p.Members(client.Key) || p.isAdmin(client))
}
