package theme

import (
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/lucasb-eyer/go-colorful"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
)

// A vision is a matrix that takes linear RGB to what a person sees.
type vision [3][3]float64

// These are from Machado, Oliveira and Fernandes, "A Physiologically-based Model for
// Simulation of Color Vision Deficiency" (2009), at full severity.
var visions = map[string]vision{
	"protanopia":   {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
	"deuteranopia": {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
	"tritanopia":   {{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}},
}

func (v vision) sees(c colorful.Color) colorful.Color {
	r, g, b := c.LinearRgb()
	row := func(i int) float64 { return min(max(v[i][0]*r+v[i][1]*g+v[i][2]*b, 0), 1) }
	return colorful.LinearRgb(row(0), row(1), row(2))
}

func (v vision) difference(a, b colorful.Color) float64 {
	return 100 * v.sees(a).DistanceCIEDE2000(v.sees(b))
}

func TestTheColourBlindThemeHoldsInAllThreeKinds(t *testing.T) {
	for _, profile := range []colorprofile.Profile{colorprofile.TrueColor, colorprofile.ANSI256} {
		for _, background := range []Background{Unknown, OnDark, OnLight} {
			on := Terminal{Background: background, Profile: profile}
			d := display{Get(catalog.ColourBlindTheme, on), on, schemes[0]}
			for name, v := range visions {
				check := func(what string, a, b game.Kind, inkA, inkB Ink) {
					if got := v.difference(d.shows(inkA), d.shows(inkB)); got < apart {
						t.Errorf("%s, background %d, %s: %s %d and %d differ by %.1f", profile, background, name, what, a, b, got)
					}
				}
				for _, set := range pieceSets {
					for i, a := range set {
						for _, b := range set[:i] {
							check("pieces", a, b, d.Pieces[a], d.Pieces[b])
						}
						check("piece and garbage", a, game.Garbage, d.Pieces[a], d.Pieces[game.Garbage])
						check("piece and ghost", a, a, d.Pieces[a], d.solidGhosts[a])
					}
				}
				check("good and bad news", 0, 0, d.Good, d.Bad)
				for _, kind := range pieceSets[0] {
					if _, chroma, _ := v.sees(d.shows(d.Pieces[kind])).Hcl(); chroma < leastChroma {
						t.Errorf("%s, background %d, %s: piece %d looks grey", profile, background, name, kind)
					}
				}
			}
		}
	}
}

// leastChroma is the least colourfulness, of about 1, that does not pass for grey.
const leastChroma = 0.15
