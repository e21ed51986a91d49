package arena

import (
	"math/bits"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/ui/internal/lettering"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// longCombo is the first combo that makes a headline.
const longCombo = 4

// A headline is a large word across the well. The zero headline is none.
type headline struct {
	word       word
	tone       tone
	kind       game.Kind // that spun
	number     int       // lines, the combo, Surge's rows or the level
	backToBack bool
	row        int // of the field, from which sparks fly
}

type word uint8

const (
	quadWord word = iota + 1
	tetrisWord
	spinWord
	comboWord
	surgeWord
	perfectWord
	levelWord
)

// A tone chooses one of a theme's glows.
type tone uint8

const (
	plainTone tone = iota
	quadTone
	spinTone
	comboTone
	perfectTone
	hitTone
)

func (t tone) in(th *theme.Theme) *theme.Glow {
	g := &th.Glows
	return [...]*theme.Glow{&g.Plain, &g.Quad, &g.Spin, &g.Combo, &g.Perfect, &g.Hit}[t]
}

// headlineFor returns the headline for a game's latest clear, if it deserves one.
func headlineFor(s *game.Snapshot) (h headline) {
	switch c := s.Last; {
	case c.Perfect:
		h = headline{word: perfectWord, tone: perfectTone}
	case c.Surge > 0:
		h = headline{word: surgeWord, tone: hitTone, number: c.Surge}
	case c.Lines == 4 && s.Mode.Has(game.TetrisStats):
		h = headline{word: tetrisWord, tone: quadTone}
	case c.Lines == 4:
		h = headline{word: quadWord, tone: quadTone}
	case c.Spin != game.NoSpin:
		h = headline{word: spinWord, tone: spinTone, kind: c.Kind, number: c.Lines}
	case c.Combo >= longCombo && s.Mode.Has(game.Combos):
		h = headline{word: comboWord, tone: comboTone, number: c.Combo}
	default:
		return h
	}
	h.backToBack, h.row = s.Last.BackToBack && s.Mode.Has(game.Combos), bits.Len64(s.Last.Rows)-s.Last.Lines
	return h
}

// texts returns one or two lines for large letters, a caption to go under them,
// and the whole in ten columns for a well that has no room for those.
func (h headline) texts() (large [2]Text, caption, short Text) {
	if h.backToBack {
		caption = Say("BACK-TO-BACK")
	}
	switch h.word {
	case quadWord:
		return [2]Text{Say("QUAD")}, caption, Say("QUAD")
	case tetrisWord:
		return [2]Text{Say("TETRiS")}, caption, Say("TETRIS")
	case spinWord:
		if caption = Say(clearNames[h.number]); h.backToBack {
			caption = Say("B2B ").Say(clearNames[h.number])
		}
		name := spinNames[h.kind]
		return [2]Text{Say(name[:min(len(name), 1)]).Say("-SPiN")}, caption, Say(name) // The i is a narrow I.
	case comboWord:
		return [2]Text{Say("×").Number(h.number)}, Say("COMBO"), Say("COMBO ").Number(h.number)
	case surgeWord:
		return [2]Text{Say("SURGE")}, Number(h.number).Say(" ROWS"), Say("SURGE ").Number(h.number)
	case perfectWord:
		return [2]Text{Say("ALL"), Say("CLEAR")}, caption, Say("ALL CLEAR!")
	default:
		return [2]Text{Say("LEVEL"), Number(h.number)}, Text{}, Say("LEVEL ").Number(h.number)
	}
}

// paintHeadline draws in the upper part of the well: in large letters if they
// stand clear of the stack, and otherwise as a label.
func (p *picture) paintHeadline() {
	w, b, h := p.well, p.brush, p.scene.headline
	large, caption, short := h.texts()
	glow, scale := h.tone.in(b.Theme), max(int(w.Size)/2, 1)
	lines, each := large[:], b.lettersHeight(scale)
	if large[1].size == 0 {
		lines = lines[:1]
	}
	if scale > 1 || b.Theme.ASCII { // Otherwise each line ends in half a blank row.
		each++
	}
	y := w.wallTop() + w.tall(3)
	if stack := p.rowOf(p.snapshot.Field.Top()); w.Size == Half || y+len(lines)*each > stack {
		p.label(w.left()+(w.inside()-short.width()-2)/2, w.wallTop()+w.tall(2), short, &glow.Chip)
		return
	}
	p.rub(y, len(lines)*each)
	for i, line := range lines {
		pixels := lettering.NewBitmap(line.bytes[:line.size])
		left := w.left() + (w.inside()-pixels.Width*scale)/2
		for row := range b.lettersHeight(scale) {
			for column := range pixels.Width * scale {
				ink := &glow.Ink
				if h.word == perfectWord {
					ink = &b.Theme.Pieces[lettering.Rainbow[(2*i+column/scale/letterPitch)%len(lettering.Rainbow)]]
				}
				glyph, pen := b.letterCell(&pixels, scale, column, row, ink)
				if !p.nearPiece(left+column, y+row) { // which could be lost among letters of its own colour
					p.set(left+column, y+row, glyph, pen)
				}
			}
		}
		y += each
	}
	if caption.size > 0 {
		p.label(w.left()+(w.inside()-caption.width()-2)/2, y, caption, &glow.Chip)
	}
}

// letterPitch is the pixels from the start of one large letter to the next.
const letterPitch = 4
