package read

import (
	"cmp"
	"slices"

	"github.com/minesweeper/minesweeper/internal/read/glyph"
	"github.com/minesweeper/minesweeper/internal/read/tiles"
)

// A kind is the cells that bear the same mark.
type kind struct {
	mark  *tiles.Mark // the first of them
	cells []int
	// signs are what the mark may be, the likeliest first. There are none if it is like nothing that we know.
	signs    []glyph.Sign
	shape    glyph.Shape // the mean of them
	likeness [glyph.Signs]float32
}

func (k kind) mayBe(sign glyph.Sign) bool { return slices.Contains(k.signs, sign) }

func (k kind) is(sign glyph.Sign) bool { return len(k.signs) > 0 && k.signs[0] == sign }

func (k kind) isNumber() bool { return len(k.signs) > 0 && k.signs[0] <= 8 }

// sortMarks groups the marks of a grid. It leaves out those that mean nothing: texture, and the names of cells.
func sortMarks(g tiles.Grid) []kind {
	var kinds []kind
	isName := namedCells(g)
	for i, tile := range g.Tiles {
		if tile.Mark != nil && !isName[i] {
			kinds = addMark(kinds, tile.Mark, i)
		}
	}
	var boldest float32
	for i, k := range kinds {
		shapes := make([]*glyph.Shape, len(k.cells))
		for j, cell := range k.cells {
			shapes[j] = &g.Tiles[cell].Mark.Shape
		}
		kinds[i].shape = glyph.Mean(shapes)
		kinds[i].likeness = kinds[i].shape.Match()
		if kinds[i].signs = signsOf(k.mark, kinds[i].likeness); kinds[i].isNumber() {
			boldest = max(boldest, k.mark.Contrast)
		}
	}
	const textureShare = 0.3
	kinds = joinStragglers(g, kinds)
	return slices.DeleteFunc(kinds, func(k kind) bool { return !k.isNumber() && !k.is(glyph.Flag) && k.mark.Contrast < textureShare*boldest })
}

// addMark keeps apart marks that are alike but nearest to different signs, as a 5 and a 6 can be.
func addMark(kinds []kind, mark *tiles.Mark, cell int) []kind {
	const identical = 0.985
	at := slices.IndexFunc(kinds, func(k kind) bool { return mark.IsLike(k.mark) && mark.Shape.Likeness(&k.mark.Shape) > identical })
	if at < 0 {
		signs := signsOf(mark, mark.Shape.Match())
		at = slices.IndexFunc(kinds, func(k kind) bool {
			return mark.IsLike(k.mark) && (len(signs)+len(k.signs) == 0 || len(signs) > 0 && k.is(signs[0]))
		})
		if at < 0 {
			return append(kinds, kind{mark: mark, cells: []int{cell}, signs: signs})
		}
	}
	kinds[at].cells = append(kinds[at].cells, cell)
	return kinds
}

// signsOf lists the signs that a shape is so like that only the rules of the game can choose between them.
func signsOf(mark *tiles.Mark, likeness [glyph.Signs]float32) (signs []glyph.Sign) {
	const leastLikeness, leastForFaint, faint = 0.86, 0.92, 45
	if mark.IsTwoTone {
		clear(likeness[:glyph.Flag])
	}
	best := slices.Max(likeness[:])
	if best < leastLikeness || best < leastForFaint && (mark.Contrast < faint || mark.IsWriting) {
		return nil
	}
	doubt := max(0.025, 0.4*(1-best)) // the poorer the match, the less its lead is worth
	for sign := range glyph.Signs {
		if likeness[sign] >= best-doubt {
			signs = append(signs, sign)
		}
	}
	slices.SortFunc(signs, func(a, b glyph.Sign) int { return cmp.Compare(likeness[b], likeness[a]) })
	if signs[0] == 7 && !slices.Contains(signs, glyph.Query) { // blur joins a question mark to its dot
		signs = append(signs, glyph.Query)
	}
	// Where the outline and the loop agree, as on a 6, that outweighs a 5 that is nearly as like.
	loops := map[glyph.Sign]bool{0: true, 2: false, 3: false, 5: false, 6: true, 8: true, 9: true}
	if loop, isKnown := loops[signs[0]]; isKnown && loop == mark.HasLoop {
		return slices.DeleteFunc(signs, func(sign glyph.Sign) bool { other, isKnown := loops[sign]; return isKnown && other != loop })
	}
	return signs
}
