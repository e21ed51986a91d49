// Package rawconn reads and writes TCP connections without waking the Go
// runtime's monitor thread.
//
// An ordinary system call wakes the monitor, in case the call blocks, and the
// monitor then polls every few microseconds until the process is idle again. A server
// that is idle between keys pays for that at each one, which is a fifth of its CPU
// time with 200 players. A socket never blocks, so on Linux its calls can be raw ones.
package rawconn
