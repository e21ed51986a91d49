package terminal

import (
	"strconv"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
)

// The default colours in a browser, which the page's style sheet repeats.
const (
	pageBackground = 0x10121a
	pageText       = 0xdcdfe6
)

// The attributes that a page draws itself.
const (
	pageBold = 1 << iota
	pageUnderline
)

// appendCellFields is Flush for a page. It appends JSON fields, each after a comma:
// "size", which clears the screen, and "runs", which lists [x, y, foreground,
// background, attributes, text]. In the text a NUL follows each wide character,
// and a combining mark shares the cell before it.
func (c *Canvas) appendCellFields(dst []byte, profile colorprofile.Profile) []byte {
	defer c.closeJournal()
	runs, repaint := c.takeChanges(profile)
	if repaint {
		dst = appendField(dst, "size", [2]int{c.width, c.height})
	}
	if len(runs) == 0 {
		return dst
	}
	dst = append(dst, `,"runs":[`...)
	for _, r := range runs {
		foreground, background, attributes := r.pen.onPage()
		dst = append(dst, '[')
		for _, n := range [...]int{r.at.x, r.at.y, foreground, background, attributes} {
			dst = append(strconv.AppendInt(dst, int64(n), 10), ',')
		}
		dst = append(c.appendText(append(dst, '"'), r), `"],`...)
	}
	dst[len(dst)-1] = ']'
	return dst
}

// appendText appends the inside of a JSON string. A canvas holds no control characters.
func (c *Canvas) appendText(dst []byte, r run) []byte {
	from := r.at.y*c.width + r.at.x
	for i := from; i < from+r.length; i++ {
		character := c.cells.runeAt(i)
		if base := c.marked.base(character); base == '"' || base == '\\' {
			dst = append(dst, '\\')
		}
		dst = c.marked.append(dst, character)
		if i+1 < len(c.cells.slots) && c.isTail(i+1) {
			dst = append(dst, `\u0000`...)
		}
	}
	return dst
}

// onPage returns a pen's colours as 0xRRGGBB, with reverse and faint already applied.
func (p Pen) onPage() (foreground, background, attributes int) {
	foreground, background = p.foreground().rgbOr(pageText), p.bg.rgbOr(pageBackground)
	if p.fg&faint != 0 {
		foreground = foreground>>1&0x7f7f7f + background>>1&0x7f7f7f
	}
	if p.fg&reverse != 0 {
		foreground, background = background, foreground
	}
	if p.fg&bold != 0 {
		attributes |= pageBold
	}
	if p.fg&underline != 0 {
		attributes |= pageUnderline
	}
	return foreground, background, attributes
}

func (k ink) rgbOr(fallback int) int {
	switch {
	case k == 0:
		return fallback
	case k&paletteInk != 0:
		r, g, b, _ := ansi.IndexedColor(k).RGBA()
		k = rgb(uint8(r>>8), uint8(g>>8), uint8(b>>8))
	}
	return int(k & 0xffffff)
}
