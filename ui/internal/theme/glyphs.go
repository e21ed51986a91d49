package theme

import "strings"

// asciiFor has a stand-in of the same width for every other rune that the screens use.
var asciiFor = map[rune]rune{
	'╭': '+', '╮': '+', '╰': '+', '╯': '+', '┗': '+', '┛': '+', '─': '-', '━': '=', '═': '=', '│': '|', '┃': '|',
	'├': '+', '┬': '+',
	'┌': '+', '┐': '+', '└': '+', '┘': '+', '┤': '+',
	'←': '<', '→': '>', '↑': '^', '↓': 'v', '›': '>', '‹': '<', '·': '-', '×': 'x', '…': '.', '–': '-', '−': '-',
	'●': '*', '○': 'o', '★': '*', '█': '#', '▀': '"', '▄': 'o', '▐': '#',
	'▁': '_', '▂': '_', '▃': '.', '▅': 'o', '▆': 'O', '▇': '#',
}

// Rune returns r, or its stand-in if the theme keeps to ASCII.
func (t *Theme) Rune(r rune) rune {
	if !t.ASCII || r < 0x80 {
		return r
	}
	if plain, ok := asciiFor[r]; ok {
		return plain
	}
	return '?'
}

// Plain applies Rune to a whole text.
func (t *Theme) Plain(text string) string {
	if !t.ASCII {
		return text
	}
	return strings.Map(t.Rune, text)
}

var inWords = strings.NewReplacer(
	"↑ ↓ ← →", "arrows", "← →", "left/right", "↑ ↓", "up/down",
	"←", "left", "→", "right", "↑", "up", "↓", "down", "…", "...",
)

// Spell writes arrow keys and ellipses out in full if the theme keeps to ASCII,
// where < and v would be taken for the keys that type them. It changes a text's
// width, so it comes before the text is laid out.
func (t *Theme) Spell(text string) string {
	if !t.ASCII {
		return text
	}
	return inWords.Replace(text)
}
