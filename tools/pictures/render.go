package main

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"

	uv "github.com/charmbracelet/ultraviolet"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// The size of a cell, and the margin, in pixels.
const cellWidth, cellHeight, baseline, margin = 12, 24, 18, 20

// A grid is a terminal's cells.
type grid interface {
	Width() int
	Height() int
	CellAt(x, y int) *uv.Cell
}

// render draws a terminal as it would look with these default colours.
func render(cells grid, text, background color.Color) (image.Image, error) {
	var faces [2]font.Face
	for i, file := range [][]byte{gomono.TTF, gomonobold.TTF} {
		parsed, err := opentype.Parse(file)
		if err != nil {
			return nil, err
		}
		if faces[i], err = opentype.NewFace(parsed, &opentype.FaceOptions{Size: 20, DPI: 72}); err != nil {
			return nil, err
		}
	}
	picture := image.NewRGBA(image.Rect(0, 0, cells.Width()*cellWidth+2*margin, cells.Height()*cellHeight+2*margin))
	fill(picture, picture.Bounds(), background, 0xff)
	for y := range cells.Height() {
		for x := range cells.Width() {
			cell := cells.CellAt(x, y)
			ink, paper := cmp.Or(cell.Style.Fg, text), cmp.Or(cell.Style.Bg, background)
			if cell.Style.Attrs&uv.AttrReverse != 0 {
				ink, paper = paper, ink
			}
			corner := image.Pt(margin+x*cellWidth, margin+y*cellHeight)
			fill(picture, whole.Add(corner), paper, 0xff)
			if s, ok := shapes[cell.Content]; ok {
				for _, part := range s.parts {
					fill(picture, part.Add(corner), ink, s.alpha)
				}
				continue
			}
			pen := font.Drawer{Dst: picture, Src: image.NewUniform(ink), Face: faces[0], Dot: fixed.P(corner.X, corner.Y+baseline)}
			if cell.Style.Attrs&uv.AttrBold != 0 {
				pen.Face = faces[1]
			}
			pen.DrawString(cell.Content)
		}
	}
	return picture, nil
}

func fill(picture draw.Image, area image.Rectangle, c color.Color, alpha uint8) {
	draw.DrawMask(picture, area, image.NewUniform(c), image.Point{}, image.NewUniform(color.Alpha{A: alpha}), image.Point{}, draw.Over)
}

// A shape is a glyph that is drawn from rectangles, as terminals draw blocks
// and borders so that they meet their neighbours.
type shape struct {
	alpha uint8
	parts []image.Rectangle
}

func solid(parts ...image.Rectangle) shape { return shape{0xff, parts} }

var whole = image.Rect(0, 0, cellWidth, cellHeight)

var shapes = func() map[string]shape {
	const w, h, x, y = cellWidth, cellHeight, cellWidth / 2, cellHeight / 2
	arms := func(half int) (up, down, left, right image.Rectangle) {
		return image.Rect(x-half, 0, x+half, y+half), image.Rect(x-half, y-half, x+half, h),
			image.Rect(0, y-half, x+half, y+half), image.Rect(x-half, y-half, w, y+half)
	}
	up, down, left, right := arms(1)
	heavyUp, heavyDown, heavyLeft, heavyRight := arms(2)
	return map[string]shape{
		"│": solid(up, down), "─": solid(left, right),
		"╭": solid(down, right), "╮": solid(down, left), "╰": solid(up, right), "╯": solid(up, left),
		"├": solid(up, down, right), "┬": solid(left, right, down),
		"┃": solid(heavyUp, heavyDown), "━": solid(heavyLeft, heavyRight),
		"┗": solid(heavyUp, heavyRight), "┛": solid(heavyUp, heavyLeft),
		"█": solid(whole), "▀": solid(image.Rect(0, 0, w, y)), "▄": solid(image.Rect(0, y, w, h)), "▐": solid(image.Rect(x, 0, w, h)),
		"★": solid( // which the font lacks
			image.Rect(5, 5, 7, 8), image.Rect(4, 8, 8, 10), image.Rect(0, 10, 12, 12), image.Rect(2, 12, 10, 16),
			image.Rect(1, 16, 4, 18), image.Rect(8, 16, 11, 18),
		),
		"░": {0x40, []image.Rectangle{whole}}, "▓": {0xc0, []image.Rectangle{whole}},
	}
}()
