// Package tbp is a frontend of the Tetris Bot Protocol: it tells an outside
// program of a game, asks it where each piece should rest, and presses the keys
// that lead there. [Practise] duels such a bot against ours with no server, and
// [Serve] plays it in an arcade, over a link like any session's.
//
// Nothing that a bot says is trusted. docs/tbp.md has the protocol and the limits.
package tbp
