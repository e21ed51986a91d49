package store

// fromFormat2 decodes a value of format 2. It differs from format 3 only in how
// a player's record holds the rating and times.
func fromFormat2(b bucket, _, body []byte) (value, error) {
	if b != playersBucket {
		return new(rawValue(body)), nil
	}
	var old struct {
		record
		Rating     float64 `cbor:"6,keyasint"`
		Deviation  float64 `cbor:"7,keyasint"`
		Volatility float64 `cbor:"8,keyasint"`
		Tries      []struct {
			try
			Began storedTime `cbor:"2,keyasint"`
		} `cbor:"14,keyasint"`
		LastDuel    storedTime `cbor:"16,keyasint"`
		HiddenUntil storedTime `cbor:"19,keyasint"`
	}
	if err := unmarshal(body, &old); err != nil {
		return nil, err
	}
	r := &old.record
	r.Rating = Rating{old.Rating, old.Deviation, old.Volatility}
	r.LastDuel, r.HiddenUntil = old.LastDuel.load(), old.HiddenUntil.load()
	for _, t := range old.Tries {
		r.Tries = append(r.Tries, try{Serial: t.Serial, Began: t.Began.load(), Saved: t.Saved})
	}
	return r, r.checkResults()
}

// A rawValue is stored as it is.
type rawValue []byte

func (v *rawValue) encode() []byte { return append([]byte(nil), *v...) }

func (v *rawValue) decode(data []byte) error {
	*v = append([]byte(nil), data...)
	return nil
}
