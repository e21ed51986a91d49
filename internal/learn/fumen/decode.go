package fumen

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sshtris/sshtris/game"
)

// The limits of what Decode reads. A guide's fumen has a few hundred characters,
// and a whole Marathon about 400 pages.
const (
	MaxLength = 32 << 10 // bytes, with any text around it
	MaxPages  = 2000
)

// The flags of a page's action, above its piece.
const (
	flagRise = 1 << iota
	flagMirror
	flagColours // the guideline's, which is only a matter of display
	flagComment
	flagUnlocked
)

// unchanged is the change that adds nothing to a cell.
const unchanged = 8

// Decode reads the first fumen in some text, which may be a link or a message.
// It returns at least one page, or an error in words for whoever gave the text.
func Decode(text string) ([]Page, error) {
	if len(text) > MaxLength {
		return nil, fmt.Errorf("that is too long for a fumen: the most is %d KiB", MaxLength>>10)
	}
	r, rows, err := find(text)
	if err != nil {
		return nil, err
	}
	d := decoder{reader: r, rows: rows, cells: (rows + 1) * game.Width}
	var pages []Page
	for page := (Page{}); len(pages) == 0 || d.skip > 0 || !d.atEnd(&page); {
		if len(pages) == MaxPages {
			return nil, fmt.Errorf("that fumen has too many pages: the most is %d", MaxPages)
		}
		if page = d.page(&page); d.err != nil {
			err := fmt.Errorf("page %d of that fumen cannot be read: %w", len(pages)+1, d.err)
			if len(pages) > 0 {
				err = fmt.Errorf("%w; if it ends at page %d, put a space before the text that follows", err, len(pages))
			}
			return nil, err
		}
		pages = append(pages, page)
	}
	return pages, nil
}

type decoder struct {
	reader
	rows, cells int
	skip        int  // pages to come that have no changes to the board
	overran     bool // a run of changes has passed the last cell
}

// atEnd reports, between two pages, whether what follows is no longer the fumen.
// Its digits are also the letters of prose, and its lines may have been wrapped.
// So after a separator it goes on only if the text there is a flawless page.
func (d *decoder) atEnd(before *Page) bool {
	rest := strings.TrimLeftFunc(d.rest, isFiller)
	separator := d.separator()
	switch {
	case rest == "", nextFumen.MatchString(rest):
		return true
	case separator == "", d.atEllipsis():
		return false
	}
	trial := *d
	trial.rest, trial.overran = d.rest[len(separator):], false
	if strings.ContainsAny(separator, "&#") || !looksLikeData(trial.rest) {
		return true
	}
	trial.page(before)
	return trial.err != nil || trial.overran
}

func (d *decoder) page(before *Page) (p Page) {
	p.Board, p.Below = before.nextBoard()
	if d.skip > 0 {
		d.skip--
	} else {
		d.changes(&p)
	}

	action := d.number(3)
	kind, turn, anchor, flags := kinds[action%8], turns[action/8%4], action/32%d.cells, action/32/d.cells
	if kind != game.Empty {
		p.Piece = anchored(kind, turn, point{anchor % game.Width, d.rows - 1 - anchor/game.Width})
		if !within(p.Piece, d.rows) {
			d.fail(errors.New("its piece is outside the board"))
		}
	}
	p.Rise, p.Mirror, p.Unlocked = flags&flagRise != 0, flags&flagMirror != 0, flags&flagUnlocked != 0
	if flags&flagComment != 0 {
		p.stored = d.comment()
		p.setText(p.stored)
		p.Quizzed = p.Quiz != Quiz{}
	} else {
		p.inherit(before)
	}
	return p
}

// changes applies runs of changes to a page's cells. Some published fumens have a
// last run that passes the last cell, so that is no fault.
func (d *decoder) changes(p *Page) {
	for at := 0; at < d.cells && d.err == nil; {
		run := d.number(2)
		change, length := run/d.cells-unchanged, run%d.cells+1
		if change == 0 && length == d.cells {
			d.skip = d.number(1)
		}
		d.overran = d.overran || at+length > d.cells
		for end := min(at+length, d.cells); at < end; at++ {
			if change == 0 {
				continue
			}
			cell := p.cell(at, d.rows)
			value := slices.Index(kinds[:], *cell) + change
			if value < 0 || value >= len(kinds) {
				d.fail(errors.New("it gives a cell a colour that does not exist, so some of it is missing or changed"))
				return
			}
			*cell = kinds[value]
		}
	}
}

// commentBase is that of a comment's characters, which begin with the space.
const commentBase = 96

func (d *decoder) comment() string {
	length := d.number(2)
	var escaped []byte
	for len(escaped) < length && d.err == nil {
		group := d.number(5)
		for range 4 {
			escaped, group = append(escaped, byte(' '+group%commentBase)), group/commentBase
		}
	}
	return unescape(string(escaped[:min(length, len(escaped))]))
}
