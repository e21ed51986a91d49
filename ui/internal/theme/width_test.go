package theme

import (
	"testing"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/internal/test/expect"
)

var oddTexts = []string{
	"", " ", " two words ", "a\nlonger line", "a\r\nb", "a\tb", "\x1b[1;38;5;4mbold\x1b[m on", "\x1b[", "\x1b[2Jx",
	"╭──╮ ██ ← ↓ ›·…", "名前", "e\u0301", "★\ufe0f", "\xff",
}

func FuzzWidthAgreesWithLipGloss(f *testing.F) {
	for _, text := range oddTexts {
		f.Add(text)
	}
	for r := range asciiFor {
		f.Add(string(r))
	}
	f.Fuzz(func(t *testing.T, text string) { expect.Equal(t, "the width", Width(text), lipgloss.Width(text)) })
}

func TestAnInkRendersAsItsStyleDoes(t *testing.T) {
	for _, profile := range []colorprofile.Profile{colorprofile.ASCII, colorprofile.ANSI, colorprofile.TrueColor} {
		th := Get(catalog.DarkTheme, Terminal{Profile: profile})
		for _, ink := range append(th.Pieces[:], th.Text, th.Strong, th.Dim, th.Frame, th.Accent, th.Good, th.Bad, th.Gold, th.Spin, th.Selected) {
			for _, text := range oddTexts {
				expect.Equal(t, "the text", ink.Render(text), ink.Style.Render(text))
			}
		}
	}
}

// Lip Gloss underlines a letter at a time, so here only the look is the same.
func TestAChosenTitleLooksAsItsStyleDoes(t *testing.T) {
	title := &Get(catalog.DarkTheme, Terminal{Profile: colorprofile.TrueColor}).ChosenTitle
	canvas := terminal.NewCanvas(10, 1)
	canvas.Frame(title.Style.Render("SOLO"))
	canvas.Flush(nil, colorprofile.TrueColor)
	canvas.Frame(title.Render("SOLO"))
	expect.Equal(t, "what the ink changed", string(canvas.Flush(nil, colorprofile.TrueColor)), "")
}
