package arena

import "github.com/sshtris/sshtris/game"

// painted is what the inside of a well shows, so that only the cells that change
// need be painted again. The zero value shows nothing that can be kept.
type painted struct {
	wipes        int // of the canvas, which has had at least one
	level        int // which can decide the colours
	field        game.Field
	piece, ghost game.Block
	marks        Marks
	lowest       int
	scene        scene
}

var allCells = func() (all cells) {
	for y := range all {
		all[y] = 1<<game.Width - 1
	}
	return all
}()

// forget is for when something has been written across the well.
func (p *painted) forget() {
	if p != nil {
		p.wipes = 0
	}
}

// update notes a new picture, and returns the cells in which it may differ from the
// last. The field is looked at only if it may have changed.
func (p *painted) update(now *picture, sameField bool) (stale cells) {
	if p == nil {
		return allCells
	}
	wipes, field := now.brush.Canvas.Wipes(), &now.snapshot.Field
	if wipes != p.wipes || now.snapshot.Level != p.level || now.brush.Marks != p.marks || now.lowest != p.lowest || p.scene.spreads() || now.scene.spreads() {
		stale, p.field, p.level = allCells, *field, now.snapshot.Level
	} else {
		stale.add(p.piece)
		stale.add(p.ghost)
		stale.add(now.piece)
		stale.add(now.ghost)
		if p.scene.trail != now.scene.trail {
			stale.addTrail(p.scene.trail)
		}
		if !sameField && *field != p.field {
			stale.addDifferences(&p.field, field)
			p.field = *field
		}
	}
	p.wipes, p.piece, p.ghost, p.marks, p.lowest, p.scene = wipes, now.piece, now.ghost, now.brush.Marks, now.lowest, *now.scene
	return stale
}

func (c *cells) addDifferences(a, b *game.Field) {
	for y := range game.Height {
		for x := range game.Width {
			if a.At(x, y) != b.At(x, y) {
				c[y] |= 1 << x
			}
		}
	}
}

// spreads reports whether the scene has an effect that can touch any cell.
func (s *scene) spreads() bool {
	return s.wipeStep > 0 || s.risen > 0 || s.attackStep > 0 || s.headline.word != 0
}
