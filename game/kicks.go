package game

// A kickTable lists the offsets to try, by the states before and after a turn.
// Quarter turns are the Super Rotation System's, and half turns TETR.IO's.
type kickTable [4][4][]point

// farKickTest is the test of a quarter turn that makes any T-spin a full one.
const farKickTest = 5

const state0, stateR, state2, stateL = 0, 1, 2, 3

var jlstzKicks = kickTable{
	state0: {
		stateR: {{-1, 0}, {-1, 1}, {0, -2}, {-1, -2}},
		state2: {{0, 1}, {1, 1}, {-1, 1}, {1, 0}, {-1, 0}},
		stateL: {{1, 0}, {1, 1}, {0, -2}, {1, -2}},
	},
	stateR: {
		state0: {{1, 0}, {1, -1}, {0, 2}, {1, 2}},
		state2: {{1, 0}, {1, -1}, {0, 2}, {1, 2}},
		stateL: {{1, 0}, {1, 2}, {1, 1}, {0, 2}, {0, 1}},
	},
	state2: {
		state0: {{0, -1}, {-1, -1}, {1, -1}, {-1, 0}, {1, 0}},
		stateR: {{-1, 0}, {-1, 1}, {0, -2}, {-1, -2}},
		stateL: {{1, 0}, {1, 1}, {0, -2}, {1, -2}},
	},
	stateL: {
		state0: {{-1, 0}, {-1, -1}, {0, 2}, {-1, 2}},
		stateR: {{-1, 0}, {-1, 2}, {-1, 1}, {0, 2}, {0, 1}},
		state2: {{-1, 0}, {-1, -1}, {0, 2}, {-1, 2}},
	},
}

var iKicks = kickTable{
	state0: {
		stateR: {{-2, 0}, {1, 0}, {-2, -1}, {1, 2}},
		stateL: {{-1, 0}, {2, 0}, {-1, 2}, {2, -1}},
	},
	stateR: {
		state0: {{2, 0}, {-1, 0}, {2, 1}, {-1, -2}},
		state2: {{-1, 0}, {2, 0}, {-1, 2}, {2, -1}},
	},
	state2: {
		stateR: {{1, 0}, {-2, 0}, {1, -2}, {-2, 1}},
		stateL: {{2, 0}, {-1, 0}, {2, 1}, {-1, -2}},
	},
	stateL: {
		state0: {{1, 0}, {-2, 0}, {1, -2}, {-2, 1}},
		state2: {{-2, 0}, {1, 0}, {-2, -1}, {1, 2}},
	},
}

func kicks(kind Kind, from, to Turn) []point {
	switch kind {
	case I:
		return iKicks[from][to]
	case J, L, S, T, Z:
		return jlstzKicks[from][to]
	default:
		return nil
	}
}
