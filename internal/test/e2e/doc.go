// Package e2e holds the tests that drive the whole product: a server on real
// files, reached by real SSH sessions, whose output fills a terminal emulator.
package e2e
