package store

type storedBan struct {
	Target string     `cbor:"1,keyasint"`
	Keys   []Key      `cbor:"2,keyasint,omitempty"`
	Range  []byte     `cbor:"3,keyasint,omitempty"` // as text
	Reason string     `cbor:"4,keyasint,omitempty"`
	Until  storedTime `cbor:"5,keyasint,omitzero"`
}

func (b *Ban) encode() []byte {
	addresses, _ := b.Range.MarshalText() // never fails
	return marshal(&storedBan{b.Target, b.Keys, addresses, b.Reason, storeTime(b.Until)})
}

func (b *Ban) decode(data []byte) error {
	var s storedBan
	if err := unmarshal(data, &s); err != nil {
		return err
	}
	*b = Ban{Target: s.Target, Keys: s.Keys, Reason: s.Reason, Until: s.Until.load()}
	if b.Range.UnmarshalText(s.Range) != nil {
		return errMalformed
	}
	return nil
}

// A text is the message of the day, or the secret.
type text string

func (t *text) encode() []byte { return marshal(t) }

func (t *text) decode(data []byte) error { return unmarshal(data, t) }
