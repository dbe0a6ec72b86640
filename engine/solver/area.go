package solver

import (
	"hash/fnv"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
)

// The sides of a proof's area, where the board is large enough.
const leastAreaSide, mostAreaSide = 4, 7

// ProofArea gives a part of the board, at most 7×7, that holds one of a step's safe cells and the numbers that
// prove it. Of a wider proof it holds the nearest numbers. It is placed by a hash of the position, and is
// not centred on a safe cell unless it has no other place. It is zero for a step that proves no cell safe.
func ProofArea(v engine.View, step Step) engine.Area {
	if len(step.Safe) == 0 {
		return engine.Area{}
	}
	first, last := proofBounds(v.Size, step)
	var places, offCentre []engine.Area
	for side := leastAreaSide; side <= mostAreaSide && len(offCentre) == 0; side++ {
		places = areasAround(v.Size, first, last, side)
		offCentre = slices.DeleteFunc(slices.Clone(places), func(a engine.Area) bool { return slices.Contains(step.Safe, a.Centre()) })
	}
	if len(offCentre) > 0 {
		places = offCentre
	}
	hash := fnv.New32a()
	for _, tile := range v.Tiles {
		hash.Write([]byte{byte(tile)})
	}
	return places[hash.Sum32()>>16%uint32(len(places))]
}

// areasAround lists each area on the board that holds a box, and is no larger than that or the given side needs.
func areasAround(size engine.Size, first, last engine.Cell, side int) (areas []engine.Area) {
	columns := min(size.Columns, max(side, last.Column-first.Column+1))
	rows := min(size.Rows, max(side, last.Row-first.Row+1))
	for row := max(0, last.Row-rows+1); row <= min(first.Row, size.Rows-rows); row++ {
		for column := max(0, last.Column-columns+1); column <= min(first.Column, size.Columns-columns); column++ {
			areas = append(areas, engine.Area{Origin: engine.Cell{Column: column, Row: row}, Columns: columns, Rows: rows})
		}
	}
	return areas
}

// proofBounds gives the corners of a box that grows from a safe cell to the numbers, and then to their neighbours, while they fit.
func proofBounds(size engine.Size, step Step) (first, last engine.Cell) {
	answer := step.Safe[0]
	if len(step.Numbers) > 0 {
		answer = step.Numbers[len(step.Numbers)/2].Nearest(step.Safe)
	}
	cells := slices.SortedStableFunc(slices.Values(step.Numbers), func(a, b engine.Cell) int {
		return spotOf(answer).distance(spotOf(a)) - spotOf(answer).distance(spotOf(b))
	})
	for _, number := range step.Numbers {
		cells = slices.AppendSeq(cells, size.Neighbours(number))
	}
	first, last = answer, answer
	for _, c := range cells {
		from := engine.Cell{Column: min(first.Column, c.Column), Row: min(first.Row, c.Row)}
		to := engine.Cell{Column: max(last.Column, c.Column), Row: max(last.Row, c.Row)}
		if to.Column-from.Column < mostAreaSide && to.Row-from.Row < mostAreaSide {
			first, last = from, to
		}
	}
	return first, last
}
