package read

import (
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/read/glyph"
	"github.com/minesweeper/minesweeper/internal/read/tiles"
)

// A placing counts some cells: all, those that the numbers prove to be mines, and those that touch no number.
type placing struct{ all, proved, astray int }

func placingOf(p Position, cells []int, provedMines []engine.Cell) placing {
	placed := placing{all: len(cells)}
	for _, i := range cells {
		if slices.Contains(provedMines, p.CellAt(i)) {
			placed.proved++
		} else if !p.TouchesANumber(p.CellAt(i)) {
			placed.astray++
		}
	}
	return placed
}

// isAPlayers reports whether the cells are those that a player would flag, beyond chance.
func (p placing) isAPlayers() bool {
	return p.astray == 0 && p.proved >= 2 && 3*p.proved >= 2*p.all
}

// checkFlags makes sure that what was taken for flags is flags. A game has one drawing of a flag, though
// perhaps in several colours. One that we do not know is believed only if it stands where the numbers prove mines.
func checkFlags(g tiles.Grid, kinds []kind, p Position, provedMines []engine.Cell) error {
	const sameShape, similarShape, sameInk, sameGround, roughly, plainly = 0.92, 0.8, 50, 60, 0.78, 0.93
	flags := slices.DeleteFunc(slices.Clone(kinds), func(k kind) bool { return p.Tiles[k.cells[0]] != engine.Flagged })
	if len(flags) == 0 {
		return nil
	}
	usual := slices.MaxFunc(flags, func(a, b kind) int { return len(a.cells) - len(b.cells) })
	var cells []int
	for _, k := range flags {
		isSameColour := k.mark.Ink.Distance(usual.mark.Ink) < sameInk &&
			g.Tiles[k.cells[0]].Face.Ground.Distance(g.Tiles[usual.cells[0]].Face.Ground) < sameGround
		likeness := k.shape.Likeness(&usual.shape)
		// A button with a flag on it may float over the board, but hardly just where a flag would be.
		isRecoloured := likeness >= sameShape && k.mark.IsWhere(usual.mark) && placingOf(p, k.cells, nil).astray == 0
		if !isRecoloured && (likeness < similarShape || !isSameColour) {
			return &CellError{g.CellAt(k.cells[0])}
		}
		cells = append(cells, k.cells...)
	}
	// A flag that is being planted or blown away lies off the middle of its cell.
	if stray := strayInk(g, usual.mark); len(stray) > 0 {
		return &CellError{g.CellAt(stray[0])}
	}
	placed := placingOf(p, cells, provedMines)
	mayBePointer := len(cells) == 1 && usual.likeness[glyph.Flag] < plainly && g.Tiles[cells[0]].IsColourless()
	isKnown := slices.ContainsFunc(flags, func(k kind) bool { return k.is(glyph.Flag) })
	isProved := placed.isAPlayers() || placed.proved == placed.all && usual.likeness[glyph.Flag] >= roughly
	// A picture on every covered tile, or the mines of a lost game, would lie away from the numbers too.
	if placed.astray > 2+placed.all/3 || !isKnown && !isProved || mayBePointer {
		return &CellError{g.CellAt(usual.cells[0])}
	}
	return nil
}

// settleOddTiles deals with the covered tiles that look unlike the rest. One may be lit by the pointer. More are
// flags, in a program that only changes a tile's colour, or else they are something lying over the board.
func settleOddTiles(g tiles.Grid, p Position, provedMines []engine.Cell) error {
	odd, usual := oddCovered(g, p)
	if len(odd) == 0 || len(odd) == 1 && !mayBeTheOnlyFlag(g, p, odd[0], usual) {
		return nil
	}
	areAlike := !slices.ContainsFunc(odd, func(i int) bool { return g.Tiles[i].Face.Distance(g.Tiles[odd[0]].Face) > 2*sameFace })
	if !areAlike || p.Count(engine.Flagged) > 0 || !placingOf(p, odd, provedMines).isAPlayers() || placingOf(p, usual, provedMines).astray == 0 {
		return &CellError{g.CellAt(odd[0])}
	}
	for _, i := range odd {
		p.Tiles[i] = engine.Flagged
	}
	return nil
}

// mayBeTheOnlyFlag reports whether a tile is in a colour of its own, beside a number, on a board that shows no other flag.
func mayBeTheOnlyFlag(g tiles.Grid, p Position, cell int, usual []int) bool {
	const ownColour = 45
	isTinted := slices.ContainsFunc(usual, func(i int) bool { return g.Tiles[i].Face.Ground.Distance(g.Tiles[cell].Face.Ground) < ownColour })
	return !isTinted && p.Count(engine.Flagged) == 0 && p.TouchesANumber(p.CellAt(cell))
}
