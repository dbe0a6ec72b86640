package render

import (
	"image/color"
	"math"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
)

// eye weighs linear red, green and blue into the lightness that someone sees.
type eye [3]float64

// The first is WCAG's. The others roughly follow an eye without red, or without green, cones.
var eyes = map[string]eye{"typical": {0.2126, 0.7152, 0.0722}, "protan": {0.11, 0.82, 0.07}, "deutan": {0.27, 0.66, 0.07}}

func (e eye) luminance(c color.RGBA) (sum float64) {
	for i, channel := range []uint8{c.R, c.G, c.B} {
		v := float64(channel) / 255
		if v <= 0.04045 {
			sum += e[i] * v / 12.92
		} else {
			sum += e[i] * math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return sum
}

func (e eye) contrast(a, b color.RGBA) float64 {
	x, y := e.luminance(a)+0.05, e.luminance(b)+0.05
	return max(x/y, y/x)
}

// textInks lists each ink that is read, with what it is read on.
func textInks() [][2]ink {
	pairs := [][2]ink{
		{inkName, inkCovered}, {inkName, inkWindowTile}, {inkRuler, inkPage}, {inkOpen, inkWindow},
		{inkText, inkPanel}, {inkMuted, inkPanel}, {inkGold, inkPanel},
		{inkBlack, inkSafe}, {inkWhite, inkDanger}, {inkGold, inkBlack},
	}
	for number := range ink(8) {
		pairs = append(pairs, [2]ink{inkOne + number, inkOpen})
	}
	for band := range ink(heatBands) {
		pairs = append(pairs, [2]ink{heatText(band), inkHeat + band})
	}
	return pairs
}

func checkContrast(t *testing.T, theme Theme, eye string, least float64, pairs [][2]ink) {
	t.Helper()
	colours := theme.palette().colours
	for _, pair := range pairs {
		a, b := colours[pair[0]], colours[pair[1]]
		if got := eyes[eye].contrast(a, b); got < least {
			t.Errorf("%s, %s eye: %x on %x has a contrast of %.1f, want %.1f", theme, eye, a, b, got, least)
		}
	}
}

func TestTextMeetsWCAGInEveryTheme(t *testing.T) {
	for theme, least := range map[Theme]float64{Dark: 4.5, Classic: 4.5, Contrast: 7} {
		checkContrast(t, theme, "typical", least, textInks())
	}
}

func TestContrastThemeNeedsNoColourVision(t *testing.T) {
	for name, eye := range eyes {
		checkContrast(t, Contrast, name, 4.5, textInks())
		checkContrast(t, Contrast, name, 3, [][2]ink{
			{inkCovered, inkOpen}, {inkCovered, inkFlagged}, {inkFlag, inkFlagged}, {inkGold, inkWon}, {inkSafe, inkDanger},
			{inkLast, inkOpen}, {inkClue, inkOpen}, {inkWindow, inkOpen}, {inkBlack, inkMineTile}, {inkGold, inkDanger},
			{inkFirstSeat, inkOpen}, {inkSecondSeat, inkOpen},
		})
		heat := Contrast.palette().colours[inkHeat:inkCount]
		for band := 1; band < heatBands; band++ {
			if eye.luminance(heat[band]) >= eye.luminance(heat[band-1]) {
				t.Errorf("%s eye: heat band %d is no darker than the one before", name, band)
			}
		}
	}
}

func TestPalettesAreWhole(t *testing.T) {
	for _, theme := range allThemes {
		colours := theme.palette().colours
		if len(colours) > transparent {
			t.Errorf("%s has %d colours, leaving GIF none for transparency", theme, len(colours))
		}
		numbers := map[color.RGBA]bool{}
		for _, c := range colours[inkOne : inkOne+8] {
			numbers[c] = true
		}
		if len(numbers) != 8 {
			t.Errorf("%s has %d colours for 8 numbers", theme, len(numbers))
		}
	}
}

func TestUnknownThemeIsDark(t *testing.T) {
	view := covered(engine.Mini.Spec())
	page := func(theme Theme) color.Color { return drawn(t, Picture{View: view, Theme: theme}).At(0, 0) }
	if dark := page(Dark); page("") != dark || page("sepia") != dark || page(Classic) == dark || page(Contrast) == dark {
		t.Error("only the other named themes should differ from Dark")
	}
}
