package tbp

import (
	"io"
	"strings"
)

// Dismiss tells a bot to quit when its server has not, since many bots crash if
// their input just ends. It waits only briefly for a bot that does not read.
func Dismiss(to io.Writer) { newConn(strings.NewReader(""), to).close() }
