package region

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

// Rules is what an edge must know before it lets anyone in.
type Rules struct {
	Bans   []store.Ban        `cbor:"1,keyasint"`
	Admins []keys.Fingerprint `cbor:"2,keyasint"`
	// ByAddress means that storage and ratings count a player's address.
	ByAddress bool `cbor:"3,keyasint"`
	// Private means that only Members, which is sorted, and the admins may come in.
	Private bool        `cbor:"4,keyasint,omitempty"`
	Members []store.Key `cbor:"5,keyasint,omitempty"`
	Name    string      `cbor:"6,keyasint,omitempty"` // of the arcade
}

// seedDays is how many days of Daily seeds an edge is given, so that it can start a
// Daily while the home is down.
const seedDays = 3

// A registration is the home's entry in the bucket, where an edge finds it even while
// the home is away. Whoever wrote the latest is the home.
type registration struct {
	Home    string           `cbor:"1,keyasint"` // its process
	Release Release          `cbor:"2,keyasint"`
	HostKey keys.Fingerprint `cbor:"3,keyasint"`
	Rules   Rules            `cbor:"4,keyasint"`
	Seeds   []seed           `cbor:"5,keyasint"`
}

type seed struct {
	Day  string `cbor:"1,keyasint"`
	Seed uint64 `cbor:"2,keyasint"`
}

func dayOf(t time.Time) string { return t.UTC().Format(time.DateOnly) }

var errNoJetStream = refusal{errors.New("this NATS has no JetStream; start it with the configuration in docs/regions.md")}

// becomeHome makes this process the home, unless the one in the registration still runs.
func (h *Home) becomeHome(ctx context.Context) (err error) {
	if !h.config.Conn.IsConnected() {
		return errNATSLost
	}
	h.bucket, err = h.openBucket(ctx)
	if errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount) {
		return errNoJetStream
	} else if err != nil {
		return err
	}
	h.written, h.revision = nil, 0
	switch entry, err := h.bucket.Get(ctx, registrationKey); {
	case err == nil:
		h.written, h.revision = entry.Value(), entry.Revision()
	case !errors.Is(err, jetstream.ErrKeyNotFound):
		return err
	}
	if last, _ := decode[registration](h.written); last.Home != "" && last.Home != h.process {
		asking, cancel := context.WithTimeout(ctx, requestTimeout)
		defer cancel()
		switch _, err := h.config.Conn.RequestWithContext(asking, homeAlive+last.Home, nil); {
		case err == nil:
			return refusal{fmt.Errorf("this NATS already has a home, of release %s; stop that one first, or start this one with --edge", last.Release.Version)}
		case !errors.Is(err, nats.ErrNoResponders):
			return fmt.Errorf("the last home is still connected to NATS, and does not answer: %w", err)
		}
	}
	return h.writeRegistration(ctx)
}

// writeRegistration fails if anyone else has written one since this process last looked.
func (h *Home) writeRegistration(ctx context.Context) (err error) {
	c := registration{Home: h.process, Release: h.config.Release, HostKey: h.config.Host.Fingerprint(), Rules: h.config.Rules()}
	for i := range seedDays {
		day := time.Now().UTC().AddDate(0, 0, i)
		c.Seeds = append(c.Seeds, seed{dayOf(day), h.config.DailySeed(day)})
	}
	data := encode(c)
	// The home knows every ban, so it still turns away anyone whose ban is left out.
	for int64(len(data)) > h.config.Conn.MaxPayload()-1024 && len(c.Rules.Bans) > 0 {
		c.Rules.Bans = c.Rules.Bans[:len(c.Rules.Bans)*3/4]
		data = encode(c)
		h.config.Log.Warn("the bans do not fit in a NATS message, so edges are told of only some; raise max_payload", "told", len(c.Rules.Bans))
	}
	switch {
	case bytes.Equal(data, h.written):
	case h.revision == 0:
		h.revision, err = h.bucket.Create(ctx, registrationKey, data)
	default:
		h.revision, err = h.bucket.Update(ctx, registrationKey, data, h.revision)
	}
	h.written = data
	return err
}

func (e *Edge) readRegistration(ctx context.Context) error {
	if !e.config.Conn.IsConnected() {
		return errNATSLost
	}
	bucket, err := e.js.KeyValue(ctx, bucketName)
	if err != nil {
		return err
	}
	entry, err := bucket.Get(ctx, registrationKey)
	if err != nil {
		return err
	}
	c, err := decode[registration](entry.Value())
	if err := mismatch(e.config.Release, c.Release); err != nil {
		return refusal{err}
	}
	if err != nil {
		return err
	}
	if c.HostKey != e.config.HostKey {
		return refusal{fmt.Errorf("this edge's host key is %s and the home's is %s; give --host-key the file that the home's admin host-key writes", e.config.HostKey, c.HostKey)}
	}
	e.mu.Lock()
	e.registration, e.revision = c, entry.Revision()
	e.mu.Unlock()
	e.config.ApplyRules(c.Rules)
	return nil
}

func (e *Edge) latestRegistration() registration {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.registration
}
