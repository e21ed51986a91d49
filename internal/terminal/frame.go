package terminal

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Frame replaces the whole canvas with Lip Gloss output, drawn from the top
// left. It follows SGR sequences and drops all others. If the content is what
// it last drew at this size it does nothing, and what was painted over it stays.
func (c *Canvas) Frame(content string) {
	same := content == c.frame
	c.frame = content // Even if equal: a string compares fastest with itself.
	if same {
		return
	}
	if len(c.marked) >= maxMarked {
		c.Resize(c.width, c.height)
		c.frame = content
	}
	c.fresh = true
	c.wipes++
	var pen Pen
	for y := range c.rows {
		row := &c.rows[y]
		var line string
		line, content, _ = strings.Cut(content, "\n")
		if row.painted || line != row.line || pen != row.first {
			last := c.frameLine(y, line, pen)
			*row = frameRow{first: pen, last: last}
		}
		row.line, pen = line, row.last // Even if equal, so that the old content can be freed.
	}
}

// A frameRow is what Frame last drew on a row. Most keys change only a few rows.
type frameRow struct {
	line        string
	first, last Pen  // in force at its start and its end
	painted     bool // over, since
}

// frameLine replaces row y, and returns the pen in force at the end of line.
func (c *Canvas) frameLine(y int, line string, pen Pen) Pen {
	x := 0
	for line != "" {
		if b := line[0]; ' ' <= b && b <= '~' {
			c.Set(x, y, c.marked.add(rune(b), leadingMarks(line[1:])), pen)
			x, line = x+1, line[1:]
			continue
		}
		if params, rest, ok := cutStyle(line); ok {
			pen, line = pen.after(params), rest
			continue
		}
		token, width, n, _ := ansi.DecodeSequence(line, ansi.NormalState, nil)
		line = line[max(n, 1):]
		if width > 0 {
			// A cell holds only a cluster's first rune and its marks. Spaces make up the
			// width that Lip Gloss measured, so that the rest of the line stays aligned.
			r, size := utf8.DecodeRuneInString(token)
			drawn := 0
			if x+runeWidth(r) <= c.width {
				drawn = c.put(x, y, cell{c.marked.add(r, leadingMarks(token[size:])), pen})
			}
			for ; drawn < width; drawn++ {
				c.Set(x+drawn, y, ' ', pen)
			}
			x += drawn
		}
	}
	c.Fill(x, y, c.width-x, 1, ' ', Pen{})
	return pen
}

// cutStyle takes an SGR sequence off the front of a line.
func cutStyle(line string) (params sgrParams, rest string, ok bool) {
	if line, ok = strings.CutPrefix(line, "\x1b["); !ok {
		return "", "", false
	}
	n := 0
	for n < len(line) && '0' <= line[n] && line[n] <= ';' {
		n++
	}
	rest, ok = strings.CutPrefix(line[n:], "m")
	return sgrParams(line[:n]), rest, ok
}

// sgrParams is what remains to be read of an SGR sequence's parameters.
type sgrParams string

// next takes one parameter. It is -1 if it is none that we know.
func (s *sgrParams) next() int {
	param, rest, _ := strings.Cut(string(*s), ";")
	*s = sgrParams(rest)
	switch {
	case param == "":
		return 0
	case param == "4:0":
		return 24
	case strings.HasPrefix(param, "4:"): // Curly, dotted and so on.
		return 4
	}
	n, err := strconv.Atoi(param)
	if err != nil {
		return -1
	}
	return n
}

// colour takes the parameters that follow 38, 48 or 58.
func (s *sgrParams) colour() ink {
	switch s.next() {
	case 5:
		return paletteInk | ink(uint8(s.next()))
	case 2:
		return rgb(uint8(s.next()), uint8(s.next()), uint8(s.next()))
	}
	return 0
}

// after returns p as an SGR sequence leaves it.
func (p Pen) after(params sgrParams) Pen {
	fg, bg, attrs := p.foreground(), p.bg, p.fg&attributes
	for more := true; more; more = params != "" {
		switch n := params.next(); {
		case n == 0:
			fg, bg, attrs = 0, 0, 0
		case n == 1:
			attrs |= bold
		case n == 2:
			attrs |= faint
		case n == 4:
			attrs |= underline
		case n == 7:
			attrs |= reverse
		case n == 22:
			attrs &^= bold | faint
		case n == 24:
			attrs &^= underline
		case n == 27:
			attrs &^= reverse
		case 30 <= n && n <= 37:
			fg = paletteInk | ink(n-30)
		case 90 <= n && n <= 97:
			fg = paletteInk | ink(n-90+8)
		case n == 38:
			fg = params.colour()
		case n == 39:
			fg = 0
		case 40 <= n && n <= 47:
			bg = paletteInk | ink(n-40)
		case 100 <= n && n <= 107:
			bg = paletteInk | ink(n-100+8)
		case n == 48:
			bg = params.colour()
		case n == 49:
			bg = 0
		case n == 58: // The colour of an underline, which a Pen does not keep.
			params.colour()
		}
	}
	return Pen{fg | attrs, bg}
}
