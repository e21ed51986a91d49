package game

// nesRandomizer is the original's: a 16-bit shift register, with one reroll
// against repeats.
type nesRandomizer struct {
	register uint16
	dealt    uint8
	last     Kind
}

const (
	nesPowerOn = 0x8988
	nesPeriod  = 1<<15 - 1
)

var (
	nesOrder = [...]Kind{T, J, Z, O, S, L, I}
	// nesSpawnIDs has the original's number for each piece's spawn orientation.
	nesSpawnIDs = [L + 1]uint8{T: 2, J: 7, Z: 8, O: 10, S: 11, L: 14, I: 18}
)

func (r *nesRandomizer) step(times int) {
	for range times {
		r.register = r.register>>1 | (r.register>>1^r.register>>9)<<15
	}
}

func (r *nesRandomizer) roll() Kind {
	r.dealt++
	i := (uint8(r.register>>8) + r.dealt) % 8
	if int(i) == len(nesOrder) || nesOrder[i] == r.last {
		r.step(1)
		i = (uint8(r.register>>8)%8 + nesSpawnIDs[r.last]) % uint8(len(nesOrder))
	}
	r.last = nesOrder[i]
	return r.last
}

// nesDealer deals from a seed. The original steps its register on every frame,
// so its pieces depend on the player's timing. Here the seed decides how many
// steps lie between two pieces. The odds are the same, and everyone with one
// seed gets the same pieces, which matches and ghosts need.
type nesDealer struct {
	nesRandomizer
	random random
}

func newNESDealer(seed uint64) nesDealer {
	d := nesDealer{nesRandomizer{register: nesPowerOn}, random(seed)}
	d.step(d.random.below(nesPeriod))
	return d
}

func (d *nesDealer) draw() Kind {
	const leastSteps, spread = 16, 256 // Sixteen steps replace every bit.
	d.step(leastSteps + d.random.below(spread))
	return d.roll()
}
