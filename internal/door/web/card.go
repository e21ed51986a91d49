package web

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"net/http"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/job"
)

// The card's layout, in pixels. Its size is the one that link previews expect.
const (
	cardWidth, cardHeight = 1200, 630
	cellSize, wellRows    = 27, 20
	wellLeft, wellTop     = 90, 42
	textLeft, textWidth   = 440, 700
)

// A card is the picture in a link's preview: a board, with some text beside it.
type card struct {
	board         []string // top row first, in the letters of pieceColours
	over, heading string
	lines         []string
}

// sampleBoard is for a room, which has no game of its own to show.
var sampleBoard = []string{
	".........I", ".........I", ".........I", ".........I", "..........", "..........", "..........",
	"L.........", "L.......J.", "LLOO....J.", "SZOOTTTJJ.", "SSZZLTOOS.", "JSTZLLOOS.", "JTTTZZLSS.", "JJIIIIZZL.",
}

var pieceColours = map[rune]uint32{
	'I': 0x2fd0ee, 'O': 0xffd83d, 'T': 0xb866f5, 'S': 0x5fd75f, 'Z': 0xf54b5e, 'J': 0x4d7cff, 'L': 0xff8c26, 'X': 0x767b8a,
}

func paint(rgb uint32) *image.Uniform {
	return image.NewUniform(color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff})
}

func (q *request) sendCard(c card) error {
	var file bytes.Buffer
	err := job.Pool(q.session.Limiter().Worker).Run(q.session.Context(), func(*job.Job) error {
		picture, err := c.draw(q.site().Name)
		if err != nil {
			return err
		}
		return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture)
	})
	if err == nil {
		q.send(http.StatusOK, "image/png", file.Bytes())
	}
	return err
}

func (c card) draw(arcade string) (image.Image, error) {
	picture := image.NewRGBA(image.Rect(0, 0, cardWidth, cardHeight))
	fill := func(area image.Rectangle, rgb uint32) { draw.Draw(picture, area, paint(rgb), image.Point{}, draw.Src) }
	fill(picture.Bounds(), 0x10121a)
	well := image.Rect(0, 0, game.Width*cellSize, wellRows*cellSize).Add(image.Pt(wellLeft, wellTop))
	fill(image.Rect(well.Min.X-8, well.Min.Y, well.Max.X+6, well.Max.Y+6), 0x2fd0ee)
	fill(image.Rect(well.Min.X-3, well.Min.Y, well.Max.X+1, well.Max.Y+1), 0x181b26)
	rows := c.board[max(len(c.board)-wellRows, 0):]
	for y, row := range rows {
		for x, letter := range row {
			if colour, filled := pieceColours[letter]; filled {
				fill(image.Rect(0, 0, cellSize-2, cellSize-2).Add(image.Pt(well.Min.X+x*cellSize, well.Max.Y-(len(rows)-y)*cellSize)), colour)
			}
		}
	}

	typeface, err := opentype.Parse(gomonobold.TTF)
	if err != nil {
		return nil, err
	}
	type label struct {
		text           string
		size, baseline int
		colour         uint32
	}
	labels := []label{{c.over, 38, 110, 0xdcdfe6}, {c.heading, 116, 236, 0xffc83d}, {arcade, 38, 584, 0x2fd0ee}}
	for i, line := range c.lines {
		labels = append(labels, label{line, 32, 316 + 46*i, 0x9aa1b5})
	}
	for _, l := range labels {
		// Each character of this font is 0.6 of its size wide.
		size := min(float64(l.size), textWidth/0.6/float64(len([]rune(l.text))))
		face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: size, DPI: 72})
		if err != nil {
			return nil, err
		}
		(&font.Drawer{Dst: picture, Src: paint(l.colour), Face: face, Dot: fixed.P(textLeft, l.baseline)}).DrawString(l.text)
	}
	return picture, nil
}
