package solver_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
)

func must(t *testing.T, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

func specOf(columns, rows, mines int) engine.Spec {
	return engine.Spec{Size: engine.Size{Columns: columns, Rows: rows}, Mines: mines}
}

// drawn reads position text that has spaces for line breaks.
func drawn(t *testing.T, picture string) engine.View {
	t.Helper()
	v, err := engine.ParsePosition(strings.ReplaceAll(picture, " ", "\n"))
	must(t, err)
	return v
}

func anyCell(r *rand.Rand, spec engine.Spec) engine.Cell { return spec.CellAt(r.IntN(spec.Cells())) }

func isCovered(tile engine.Tile) bool { return tile == engine.Covered || tile == engine.Flagged }

func cellsWhere(v engine.View, wanted func(engine.Tile) bool) []engine.Cell {
	var cells []engine.Cell
	for i, tile := range v.Tiles {
		if wanted(tile) {
			cells = append(cells, v.CellAt(i))
		}
	}
	return cells
}

// showing gives a view of a layout with the chosen safe cells open.
func showing(layout engine.Layout, chosen func(engine.Cell) bool) engine.View {
	spec := layout.Spec()
	v := engine.View{Spec: spec, Tiles: slices.Repeat([]engine.Tile{engine.Covered}, spec.Cells())}
	for i := range v.Tiles {
		if c := spec.CellAt(i); !layout.IsMine(c) && chosen(c) {
			v.Tiles[i] = layout.At(c)
		}
	}
	return v
}

var nowhere = engine.Cell{Column: -1}

// smallPosition has few enough layouts to list. Its flags are laid blindly.
func smallPosition(r *rand.Rand) engine.View {
	spec := specOf(2+r.IntN(5), 2+r.IntN(3), 0)
	spec.Mines = 1 + r.IntN(min(spec.Cells()-1, 7))
	openShare := 0.2 + 0.6*r.Float64()
	v := showing(engine.Deal(r, spec, nowhere), func(engine.Cell) bool { return r.Float64() < openShare })
	for i, tile := range v.Tiles {
		if tile == engine.Covered && r.IntN(6) == 0 {
			v.Tiles[i] = engine.Flagged
		}
	}
	return v
}

// lattice shows a 2 in every other cell of every other row, which ties the
// whole board into one wide frontier.
func lattice(spec engine.Spec) engine.View {
	v := engine.View{Spec: spec, Tiles: slices.Repeat([]engine.Tile{engine.Covered}, spec.Cells())}
	for i := range v.Tiles {
		if c := v.CellAt(i); c.Column%2 == 1 && c.Row%2 == 1 {
			v.Tiles[i] = 2
		}
	}
	return v
}

func begin(t *testing.T, layout engine.Layout, first engine.Cell) *engine.Game {
	t.Helper()
	g, err := engine.NewGame(layout.Spec(), engine.Standard)
	must(t, err)
	must(t, g.Lay(layout))
	play(t, g, engine.Open, first)
	return g
}

// play does the same to each cell, while the game lasts.
func play(t *testing.T, g *engine.Game, action engine.Action, cells ...engine.Cell) {
	for _, c := range cells {
		if g.Status() == engine.Playing {
			_, err := g.Play(engine.Move{Action: action, Cell: c})
			must(t, err)
		}
	}
}
