// Package desktop holds the tests that play in real kitty and xterm, on an X
// server of their own, through OpenSSH's client and the built program. They see
// only what a player can: the text in the window, and the replies to commands.
//
// They need Linux and the programs that .ci/run installs:
//
//	go test -tags desktop -count 1 ./internal/test/e2e/desktop
package desktop
