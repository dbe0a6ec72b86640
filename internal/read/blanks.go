package read

import (
	"errors"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/read/tiles"
)

// blank stands for a tile with no mark, until it is known to be covered or empty.
const blank = engine.WrongFlag + 1

// settleBlanks decides which of p's blank tiles are covered. An empty cell opens all
// its neighbours, so blanks that touch are all covered or all empty. The numbers and
// flags show that some such regions are covered, and the rest go by which tiles they look like.
func settleBlanks(g tiles.Grid, p Position) error {
	const leastZeros = 3
	var open, flagged, covered faces
	for i, tile := range p.Tiles {
		if tile.IsOpen() {
			open.add(g.Tiles[i].Face)
		} else if tile != blank {
			flagged.add(g.Tiles[i].Face)
		}
	}
	if err := conflictIn(p); err != nil {
		return err
	}
	if writesZeros := p.Count(0) >= leastZeros; writesZeros {
		return coverBlanks(g, p)
	}
	var undecided [][]int
	for _, region := range blankRegions(p.View) {
		isPlainlyCovered := func(i int) bool { return hasWriting(g.Tiles[i]) || touches(p, i, engine.Flagged) }
		if !slices.ContainsFunc(region, isPlainlyCovered) && !isNeededForMines(g, p, region) {
			undecided = append(undecided, region)
			continue
		}
		for _, i := range region {
			if open.distance(g.Tiles[i].Face) < sameFace {
				return &CellError{g.CellAt(i)}
			}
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

// coverBlanks serves a program that writes a 0 in each empty cell, and so may draw all its tiles alike.
func coverBlanks(g tiles.Grid, p Position) error {
	for i, tile := range p.Tiles {
		if tile != blank {
			continue
		}
		if touches(p, i, 0) {
			return &CellError{g.CellAt(i)}
		}
		p.Tiles[i] = engine.Covered
	}
	return nil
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

// conflictIn gives the conflict, if any, that the numbers have even when every blank is covered.
func conflictIn(p Position) error {
	p.Tiles = slices.Clone(p.Tiles)
	for i, tile := range p.Tiles {
		if tile == blank {
			p.Tiles[i] = engine.Covered
		}
	}
	if _, err := p.Analyze(); !errors.Is(err, solver.ErrTooHard) {
		return err
	}
	return nil
}

// isNeededForMines reports whether some number would have no room for its mines if the region were empty.
func isNeededForMines(g tiles.Grid, p Position, region []int) bool {
	const neighbours = 8
	inRegion := make([]bool, len(p.Tiles))
	for _, i := range region {
		inRegion[i] = true
	}
	for i, number := range p.Tiles {
		if !number.IsOpen() {
			continue
		}
		var room, seen engine.Tile
		for n := range p.Neighbours(p.CellAt(i)) {
			if seen++; !p.At(n).IsOpen() && !inRegion[p.Index(n)] {
				room++
			}
		}
		if isOnCutSide(g, p.CellAt(i)) {
			room += neighbours - seen
		}
		if room < number {
			return true
		}
	}
	return false
}

func touches(p Position, cell int, tile engine.Tile) bool {
	return slices.ContainsFunc(slices.Collect(p.Neighbours(p.CellAt(cell))), func(n engine.Cell) bool { return p.At(n) == tile })
}

func isOnCutSide(g tiles.Grid, c engine.Cell) bool {
	return c.Row == 0 && g.Cut&solver.Top != 0 || c.Column == g.Columns-1 && g.Cut&solver.Right != 0 ||
		c.Row == g.Rows-1 && g.Cut&solver.Bottom != 0 || c.Column == 0 && g.Cut&solver.Left != 0
}

// settleByLook lets the cells of each region vote.
func settleByLook(g tiles.Grid, p Position, regions [][]int, open, covered faces) error {
	const unlikeCovered, tooManyForChance = 2.5 * sameFace, 6
	for _, region := range regions {
		votes := map[engine.Tile]int{}
		for _, i := range region {
			switch toOpen, toCovered := open.distance(g.Tiles[i].Face), covered.distance(g.Tiles[i].Face); {
			case 2*toCovered < toOpen && toCovered < 2*unlikeCovered:
				votes[engine.Covered]++
			case 2*toOpen < toCovered && toOpen < unlikeCovered:
				votes[0]++
			// Where each number tints its tile, an empty one looks like neither. So does
			// a covered one under the pointer, but that is a single cell.
			case toCovered > unlikeCovered && (len(region) >= tooManyForChance || len(region) > 1 && toOpen < toCovered):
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
