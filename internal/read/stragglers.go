package read

import (
	"cmp"
	"slices"

	"github.com/minesweeper/minesweeper/internal/read/glyph"
	"github.com/minesweeper/minesweeper/internal/read/tiles"
)

// joinStragglers moves each doubtful kind into a surer one whose tiles it looks like.
// Noise spoils the outline of some copies of a mark, but seldom of them all.
func joinStragglers(g tiles.Grid, kinds []kind) (joined []kind) {
	const mostHosts = 24
	slices.SortStableFunc(kinds, func(a, b kind) int { return cmp.Compare(b.weight(), a.weight()) })
	for _, k := range kinds {
		host, least := -1, float32(1)
		for i, other := range joined[:min(len(joined), mostHosts)] {
			if gap := k.gapTo(g, other); gap < least {
				host, least = i, gap
			}
		}
		if host < 0 {
			joined = append(joined, k)
		} else {
			joined[host].cells = append(joined[host].cells, k.cells...)
		}
	}
	return joined
}

// weight grows with how well a kind matches a sign, and how often it occurs.
func (k kind) weight() float32 {
	const chance, plenty = 0.8, 8
	return (slices.Max(k.likeness[:]) - chance) * float32(min(len(k.cells), plenty))
}

// gapTo is under 1 if k may be taken for more of the host.
func (k kind) gapTo(g tiles.Grid, host kind) float32 {
	const copied, resembling, mostModels = 0.2, 0.42, 8
	if slices.ContainsFunc(k.signs, func(sign glyph.Sign) bool { return sign <= 9 && !host.mayBe(sign) && (host.isNumber() || k.is(sign)) }) {
		return 1 // a 5 is very like a 6
	}
	limit := float32(resembling)
	if host.isNumber() && k.likeness[host.signs[0]] < slices.Max(k.likeness[:glyph.Flag]) {
		limit = copied
	}
	least := limit
	for _, model := range host.cells[:min(len(host.cells), mostModels)] {
		least = min(least, g.Tiles[k.cells[0]].Difference(g.Tiles[model]))
	}
	return least / limit
}
