package client

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestRemarksArePlainAndFew(t *testing.T) {
	var shown []string
	r := &stderrLines{show: func(line string) bool { shown = append(shown, line); return true }}
	_, _ = fmt.Fprint(r, "\x1b]0;title\aa \x1b[31mred\x1b[m\rline\xff\u202e\r\n\n", strings.Repeat("x", 9*maxRemark), "\n")
	for i := range 1000 {
		_, _ = fmt.Fprint(r, "line ", i, "\n")
	}
	_, _ = fmt.Fprint(r, "unfinished")
	expect.Equal(t, "first lines", shown[:2], []string{"a red line\uFFFD", strings.Repeat("x", maxRemark)})
	kept := r.kept()
	expect.Equal(t, "lines shown", len(shown), maxShownRemarks)
	expect.Equal(t, "lines kept", len(kept), maxKeptRemarks)
	expect.Equal(t, "last lines", kept[len(kept)-2:], []string{"line 999", "unfinished"})
}
