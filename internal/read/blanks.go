package read

import (
	"errors"
	"math"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/read/glyph"
	"github.com/minesweeper/minesweeper/internal/read/tiles"
)

// blank stands for a tile with no mark, until it is known to be covered or empty.
const blank = engine.WrongFlag + 1

// sameFace is how far apart noise can put two tiles that were drawn the same.
const sameFace = 5

// faces are examples of one sort of tile.
type faces []tiles.Face

func (f *faces) add(face tiles.Face) {
	if f.distance(face) > sameFace/3.0 {
		*f = append(*f, face)
	}
}

// distance measures to the nearest example.
func (f faces) distance(face tiles.Face) float32 {
	nearest := float32(math.MaxFloat32)
	for _, example := range f {
		nearest = min(nearest, example.Distance(face))
	}
	return nearest
}

// settleBlanks decides which of p's blank tiles are covered. An empty cell opens all
// its neighbours, so blanks that touch are all covered or all empty. The numbers
// show that some such regions are covered, and the rest go by which tiles they look like.
func settleBlanks(g tiles.Grid, p Position) error {
	var open, flagged, covered faces
	for i, tile := range p.Tiles {
		if tile.IsOpen() {
			open.add(g.Tiles[i].Face)
		} else if tile != blank {
			flagged.add(g.Tiles[i].Face)
		}
	}
	if err := conflictWith(p, nil); err != nil {
		return err
	}
	var undecided [][]int
	for _, region := range blankRegions(p.View) {
		isNamed := slices.ContainsFunc(region, func(i int) bool { return g.Tiles[i].Mark != nil && g.Tiles[i].Mark.IsWriting })
		if !isNamed && conflictWith(p, region) == nil {
			undecided = append(undecided, region)
			continue
		}
		for _, i := range region {
			covered.add(g.Tiles[i].Face)
			p.Tiles[i] = engine.Covered
		}
	}
	if len(covered) == 0 {
		covered = flagged
	}
	if err := settleByLook(g, p, undecided, open, covered); err != nil {
		return err
	}
	return checkFaces(g, p)
}

// blankRegions lists the sets of blanks that touch, the largest first.
func blankRegions(v engine.View) (regions [][]int) {
	seen := make([]bool, len(v.Tiles))
	for start, tile := range v.Tiles {
		if tile != blank || seen[start] {
			continue
		}
		region := []int{start}
		seen[start] = true
		for next := 0; next < len(region); next++ {
			for n := range v.Neighbours(v.CellAt(region[next])) {
				if i := v.Index(n); v.Tiles[i] == blank && !seen[i] {
					region, seen[i] = append(region, i), true
				}
			}
		}
		regions = append(regions, region)
	}
	slices.SortStableFunc(regions, func(a, b []int) int { return len(b) - len(a) })
	return regions
}

// conflictWith gives the numbers' conflict, if any, when some blanks are empty and the rest are covered.
func conflictWith(p Position, empty []int) error {
	p.Tiles = slices.Clone(p.Tiles)
	for i, tile := range p.Tiles {
		if tile == blank {
			p.Tiles[i] = engine.Covered
		}
	}
	for _, i := range empty {
		p.Tiles[i] = 0
	}
	if _, err := p.Analyze(); !errors.Is(err, solver.ErrTooHard) {
		return err
	}
	return nil
}

// settleByLook lets the cells of each region vote.
func settleByLook(g tiles.Grid, p Position, regions [][]int, open, covered faces) error {
	// Where each number tints its tile, an empty one looks like neither. So does
	// a covered one under the pointer, but that is a single cell.
	const unlikeCovered, leastOfNewLook = 2.5 * sameFace, 2
	for _, region := range regions {
		votes := map[engine.Tile]int{}
		for _, i := range region {
			switch toOpen, toCovered := open.distance(g.Tiles[i].Face), covered.distance(g.Tiles[i].Face); {
			case 2*toCovered < toOpen && toCovered < 2*unlikeCovered:
				votes[engine.Covered]++
			case 2*toOpen < toCovered && toOpen < unlikeCovered, len(region) >= leastOfNewLook && toCovered > unlikeCovered:
				votes[0]++
			}
		}
		tile := engine.Covered
		if votes[0] > 0 {
			tile = 0
		}
		if len(votes) != 1 || 2*votes[tile] < len(region) {
			return &CellError{g.CellAt(region[0])}
		}
		for _, i := range region {
			if p.Tiles[i] = tile; tile == 0 {
				open.add(g.Tiles[i].Face)
			}
		}
	}
	return nil
}

// checkFaces refuses a covered cell that looks open, or unlike the other
// covered cells. That is a number too faint to see, or something lying over the board.
func checkFaces(g tiles.Grid, p Position) error {
	var open faces
	var covered []int
	for i, tile := range p.Tiles {
		if tile.IsOpen() {
			open.add(g.Tiles[i].Face)
		} else if tile == engine.Covered {
			covered = append(covered, i)
		}
	}
	for _, i := range covered {
		if open.distance(g.Tiles[i].Face) < sameFace {
			return &CellError{g.CellAt(i)}
		}
	}
	for i, tile := range p.Tiles {
		if tile == engine.Flagged && open.distance(g.Tiles[i].Face) < sameFace && len(covered) > 0 && !hasFlagShape(g.Tiles[i].Mark) {
			return &CellError{g.CellAt(i)}
		}
	}
	const underPointer = 1
	if odd := oddOnesOut(g, covered); len(odd) > underPointer {
		return &CellError{g.CellAt(odd[0])}
	}
	return nil
}

// oddOnesOut gives the cells that are left when the largest family of looks is taken away.
// A family is joined by small steps, so that it holds a whole gradient or chequer.
func oddOnesOut(g tiles.Grid, cells []int) (odd []int) {
	const step = 6 * sameFace
	var largest []int
	for rest := slices.Clone(cells); len(rest) > len(largest); {
		family := []int{rest[0]}
		rest = rest[1:]
		for next := 0; next < len(family); next++ {
			rest = slices.DeleteFunc(rest, func(i int) bool {
				isNear := g.Tiles[i].Face.Distance(g.Tiles[family[next]].Face) < step
				if isNear {
					family = append(family, i)
				}
				return isNear
			})
		}
		if len(family) > len(largest) {
			largest = family
		}
	}
	return slices.DeleteFunc(slices.Clone(cells), func(i int) bool { return slices.Contains(largest, i) })
}

func hasFlagShape(mark *tiles.Mark) bool {
	return slices.Equal(signsOf(mark, mark.Shape), []glyph.Sign{glyph.Flag})
}
