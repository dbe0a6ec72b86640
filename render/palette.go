package render

import (
	"image/color"
	"slices"
)

// rgb is a colour written as 0xRRGGBB.
type rgb uint32

func (c rgb) rgba() color.RGBA { return color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xff} }

// tileStyle is the way a covered tile stands out from the board.
type tileStyle uint8

const (
	rounded tileStyle = iota
	bevelled
)

// coveredInks are the inks of a covered tile and of the name on it.
type coveredInks struct{ tile, name ink }

// solid is full coverage of a pixel. Two steps between none and solid are
// enough to smooth an edge, and keep files small.
const solid = 3

// palette is a theme ready to draw with: its inks, then the shades that smooth their edges.
// Drawing stays in palette indices, so that nothing is quantised when a picture is encoded.
type palette struct {
	style   tileStyle
	listed  coveredInks
	quiet   coveredInks
	colours []color.RGBA // under 256, which leaves GIF an index for transparency
	// over[ink][coverage][under] is the index for ink laid on the index under.
	over [inkCount][solid + 1][256]uint8
}

// smoothedPairs lists each ink with the inks that it is drawn on, the most important first.
// Any other pair borrows the nearest shade.
func smoothedPairs() [][]ink {
	list := [][]ink{
		{inkName, inkCovered, inkWindowTile},
		{inkRuler, inkPage},
		{inkPanel, inkPage, inkText, inkMuted, inkGold, inkSafe, inkFlag, inkFirstSeat, inkSecondSeat, inkHighlight},
		{inkFlagged, inkFlag, inkPole, inkPage},
		{inkWon, inkGold, inkWhite, inkShadow},
		{inkPage, inkCovered, inkShadow, inkWindowTile, inkMineTile},
		{inkCovered, inkShadow, inkHighlight},
		{inkBlack, inkMineTile, inkGold, inkSafe, inkWhite, inkFirstSeat, inkSecondSeat},
		{inkDanger, inkWhite, inkGold, inkOpen},
		{inkOpen, inkSafe, inkLast, inkClue, inkWindow, inkFirstSeat, inkSecondSeat},
		{inkPage, inkGold},
	}
	for number := range ink(8) {
		list = append(list, []ink{inkOne + number, inkOpen})
	}
	for band := range ink(heatBands) {
		list = append(list, []ink{inkHeat + band, heatText(band)})
	}
	return list
}

func newPalette(style tileStyle, listed, quiet coveredInks, inks [inkCount]rgb) *palette {
	p := &palette{style: style, listed: listed, quiet: quiet}
	for _, c := range inks {
		p.colours = append(p.colours, c.rgba())
	}
	for _, pairs := range smoothedPairs() {
		for _, other := range pairs[1:] {
			for coverage := 1; coverage < solid; coverage++ {
				if shade := mix(p.colours[pairs[0]], p.colours[other], coverage); !slices.Contains(p.colours, shade) {
					p.colours = append(p.colours, shade)
				}
			}
		}
	}
	for top := range inkCount {
		for under, below := range p.colours {
			p.over[top][0][under], p.over[top][solid][under] = uint8(under), top
			for coverage := 1; coverage < solid; coverage++ {
				p.over[top][coverage][under] = p.nearest(mix(p.colours[top], below, coverage))
			}
		}
	}
	return p
}

func mix(top, under color.RGBA, coverage int) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8((int(a)*coverage + int(b)*(solid-coverage)) / solid) }
	return color.RGBA{channel(top.R, under.R), channel(top.G, under.G), channel(top.B, under.B), 0xff}
}

func (p *palette) nearest(want color.RGBA) uint8 {
	best, least := 0, 1<<30
	for i, c := range p.colours {
		r, g, b := int(c.R)-int(want.R), int(c.G)-int(want.G), int(c.B)-int(want.B)
		if distance := 2*r*r + 4*g*g + b*b; distance < least {
			best, least = i, distance
		}
	}
	return uint8(best)
}

// appendColours appends red, green and blue bytes, as both PNG and GIF list a palette.
func (p *palette) appendColours(b []byte) []byte {
	for _, c := range p.colours {
		b = append(b, c.R, c.G, c.B)
	}
	return b
}
