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

// interpret gives the one position that a grid can show. It returns ErrNoBoard for a grid of something else.
func interpret(g tiles.Grid) (Position, error) {
	kinds := sortMarks(g)
	switch {
	case !looksLikeABoard(g, kinds):
		return Position{}, ErrNoBoard
	case checkSize(g.Size) != nil:
		return Position{}, refuse(ErrBoardTooLarge, "the board in the picture is over %dx%d", engine.MaxColumns, engine.MaxRows)
	case slices.ContainsFunc(kinds, showsLoss):
		return Position{}, ErrLost
	case g.IsEdgeUnclear:
		return Position{}, refuse(ErrAmbiguous, "the picture does not show clearly where the board ends")
	}
	readings, err := everyReading(g, kinds)
	if err != nil {
		return Position{}, err
	}
	var fitting []Position
	var firstFault error
	for _, signs := range readings {
		p, err := positionOf(g, kinds, signs)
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

// looksLikeABoard reports whether most marks are known signs, and most numbers are low, as they are in any game.
func looksLikeABoard(g tiles.Grid, kinds []kind) bool {
	const leastSide, leastCells, plenty = 3, 12, 15
	var marks, known, numbers, low int
	for _, k := range kinds {
		marks += len(k.cells)
		if len(k.signs) > 0 {
			known += len(k.cells)
		}
		if k.isNumber() {
			numbers += len(k.cells)
		}
		if k.isNumber() && k.signs[0] <= 4 {
			low += len(k.cells)
		}
	}
	isLegible := (2*known >= marks || low >= plenty) && 6*numbers >= marks
	return min(g.Columns, g.Rows) >= leastSide && g.Cells() >= leastCells && isLegible && 5*low > 3*numbers
}

// showsLoss reports whether a kind is plainly mines, or crossed-out flags.
func showsLoss(k kind) bool {
	const plainly = 0.9
	return (k.is(glyph.Mine) && len(k.cells) > 1 || k.is(glyph.Cross)) && k.mark.Shape.Match()[k.signs[0]] > plainly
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
func positionOf(g tiles.Grid, kinds []kind, signs []glyph.Sign) (Position, error) {
	view := engine.View{Spec: engine.Spec{Size: g.Size}, Tiles: slices.Repeat([]engine.Tile{blank}, g.Cells())}
	for i, k := range kinds {
		for _, cell := range k.cells {
			view.Tiles[cell], _ = tileOf(signs[i])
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
	return p, checkFlags(g, kinds, p, analysis.Mines)
}

// checkFlags makes sure that what was taken for flags is flags. A game has one drawing of a
// flag. One that we do not know is believed only if it stands where the numbers prove mines.
func checkFlags(g tiles.Grid, kinds []kind, p Position, provedMines []engine.Cell) error {
	const sameShape, sameInk, sameGround, roughly = 0.8, 50, 60, 0.78
	flags := slices.DeleteFunc(slices.Clone(kinds), func(k kind) bool { return p.Tiles[k.cells[0]] != engine.Flagged })
	if len(flags) == 0 {
		return nil
	}
	usual := slices.MaxFunc(flags, func(a, b kind) int { return len(a.cells) - len(b.cells) })
	proved, astray := 0, 0
	for _, k := range flags {
		for _, i := range k.cells {
			tile, cell := g.Tiles[i], g.CellAt(i)
			if tile.Mark.Shape.Likeness(&usual.mark.Shape) < sameShape || tile.Mark.Ink.Distance(usual.mark.Ink) > sameInk ||
				tile.Face.Ground.Distance(g.Tiles[usual.cells[0]].Face.Ground) > sameGround {
				return &CellError{cell}
			}
			if slices.Contains(provedMines, cell) {
				proved++
			} else if !p.TouchesANumber(cell) {
				astray++
			}
		}
	}
	// A flag that is being planted or blown away lies off the middle of its cell.
	for i, tile := range g.Tiles {
		if p.Tiles[i] == engine.Covered && tile.Mark == nil && 3*tile.Stray.Distance(usual.mark.Ink) < tile.Face.Ground.Distance(usual.mark.Ink) {
			return &CellError{g.CellAt(i)}
		}
	}
	all := p.Count(engine.Flagged)
	isKnown := slices.ContainsFunc(flags, func(k kind) bool { return k.is(glyph.Flag) })
	isProved := astray == 0 && (proved >= 3 && 3*proved >= 2*all || proved == all && usual.mark.Shape.Match()[glyph.Flag] >= roughly)
	// A picture on every covered tile, or the mines of a lost game, would lie away from the numbers too.
	if astray > 2+all/3 || !isKnown && !isProved {
		return &CellError{g.CellAt(usual.cells[0])}
	}
	return nil
}
