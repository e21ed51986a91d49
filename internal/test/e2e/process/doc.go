// Package process holds the tests that run sshtris as a process, on real sockets
// and the real clock: its flags, files, signals and crashes. The test binary
// acts as the program, so nothing is built twice.
//
// Those with the desktop tag also need OpenSSH's client.
package process
