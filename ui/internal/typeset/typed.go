package typeset

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sshtris/sshtris/ui/internal/theme"
)

// Typed prepares text that a person has typed, in any script, to be laid out.
// Lip Gloss gives a whole syllable of Hindi or Tamil one column, where terminals
// give one to each letter and spacing vowel. A zero-width space between those
// makes the two agree, and is not sent to the terminal.
func Typed(t *theme.Theme, text string) string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range t.Plain(text) {
		if r >= utf8.RuneSelf && previous != ' ' && !unicode.In(r, unicode.Mn, unicode.Me) {
			spaced.WriteRune('\u200b')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return spaced.String()
}
