package read

import (
	"cmp"
	"errors"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/read/glyph"
	"github.com/minesweeper/minesweeper/internal/read/tiles"
)

// interpret gives the one position that a board's grid can show.
func interpret(g tiles.Grid, kinds []kind) (Position, error) {
	switch {
	case checkSize(g.Size) != nil:
		return Position{}, refuse(ErrBoardTooLarge, "the board in the picture is over %dx%d", engine.MaxColumns, engine.MaxRows)
	case slices.ContainsFunc(kinds, showsTheEnd):
		return Position{}, endingOf(g, kinds)
	case g.IsEdgeUnclear:
		return Position{}, refuse(ErrAmbiguous, "the picture does not show clearly where the board ends")
	}
	doubtMines(g, kinds)
	kinds, underPointer := withoutPointer(g, kinds)
	if commonestNumber(kinds) == nil {
		return Position{}, ErrNoBoard
	}
	if err := checkLettering(g, kinds); err != nil {
		return Position{}, err
	}
	readings, err := everyReading(g, kinds)
	if err != nil {
		return Position{}, err
	}
	var fitting []Position
	var firstFault error
	for _, signs := range readings {
		p, err := positionOf(g, kinds, signs, underPointer)
		if err == nil {
			fitting = append(fitting, p)
		}
		firstFault = cmp.Or(firstFault, err)
	}
	if len(fitting) == 0 {
		return Position{}, firstFault
	}
	for i, tile := range fitting[0].Tiles {
		if slices.ContainsFunc(fitting, func(other Position) bool { return other.Tiles[i] != tile }) {
			return Position{}, &CellError{g.CellAt(i)}
		}
	}
	return fitting[0], nil
}

// everyReading lists the ways to give each kind one of its signs, the likeliest first.
func everyReading(g tiles.Grid, kinds []kind) ([][]glyph.Sign, error) {
	const mostReadings = 32
	readings := [][]glyph.Sign{nil}
	for _, k := range kinds {
		signs := k.signs
		if len(signs) == 0 {
			signs = []glyph.Sign{glyph.Flag} // checkFlags asks for proof
		}
		var longer [][]glyph.Sign
		for _, sign := range signs {
			if _, isPlayable := tileOf(sign); isPlayable {
				for _, reading := range readings {
					longer = append(longer, append(slices.Clip(reading), sign))
				}
			}
		}
		if readings = longer; len(readings) == 0 || len(readings) > mostReadings || k.mayBe(glyph.Mine) || k.is(9) {
			return nil, &CellError{g.CellAt(k.cells[0])}
		}
	}
	return readings, nil
}

// tileOf reports false for a sign that no running game shows.
func tileOf(sign glyph.Sign) (engine.Tile, bool) {
	switch sign {
	case glyph.Flag:
		return engine.Flagged, true
	case glyph.Query:
		return engine.Covered, true
	}
	return engine.Tile(sign), sign <= 8
}

// positionOf gives the position in which each kind is that sign, unless the look of the tiles or the rules forbid it.
func positionOf(g tiles.Grid, kinds []kind, signs []glyph.Sign, overlaid []int) (Position, error) {
	view := engine.View{Spec: engine.Spec{Size: g.Size}, Tiles: slices.Repeat([]engine.Tile{blank}, g.Cells())}
	for i, k := range kinds {
		for _, cell := range k.cells {
			view.Tiles[cell], _ = tileOf(signs[i])
		}
		if signs[i] == glyph.Query {
			overlaid = slices.Concat(overlaid, k.cells)
		}
	}
	p := Position{Partial: solver.Partial{View: view, Cut: g.Cut}}
	if p.Opened() == 0 {
		return Position{}, ErrNoBoard
	}
	var unknown error
	if i := slices.IndexFunc(kinds, func(k kind) bool { return len(k.signs) == 0 }); i >= 0 {
		unknown = &CellError{g.CellAt(kinds[i].cells[0])}
	}
	if err := settleBlanks(g, p); err != nil {
		return Position{}, cmp.Or(unknown, err)
	}
	analysis, err := p.Analyze()
	if err != nil && !errors.Is(err, solver.ErrTooHard) {
		return Position{}, cmp.Or(unknown, err)
	}
	return p, cmp.Or(checkFlags(g, kinds, p, analysis.Mines), checkOverlaid(g, p, overlaid), settleOddTiles(g, p, analysis.Mines))
}
