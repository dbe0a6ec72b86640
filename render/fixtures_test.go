package render

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
)

func at(column, row int) engine.Cell { return engine.Cell{Column: column, Row: row} }

func area(column, row, columns, rows int) engine.Area {
	return engine.Area{Origin: at(column, row), Columns: columns, Rows: rows}
}

func specOf(columns, rows, mines int) engine.Spec {
	return engine.Spec{Size: engine.Size{Columns: columns, Rows: rows}, Mines: mines}
}

func covered(spec engine.Spec) engine.View {
	return engine.View{Spec: spec, Tiles: slices.Repeat([]engine.Tile{engine.Covered}, spec.Cells())}
}

func position(t testing.TB, lines ...string) engine.View {
	t.Helper()
	view, err := engine.ParsePosition(strings.Join(lines, "\n"))
	if err != nil {
		t.Fatal(err)
	}
	return view
}

// noise is a board of random tiles, which compresses as badly as any can.
func noise(random *rand.Rand, spec engine.Spec) engine.View {
	view := covered(spec)
	for i := range view.Tiles {
		view.Tiles[i] = engine.Tile(random.IntN(int(engine.WrongFlag) + 1))
	}
	return view
}

// playedGame gives a picture for each move of a seeded win that works outward from its first cell.
func playedGame(t testing.TB, spec engine.Spec, seed uint64) ([]Picture, engine.Layout) {
	t.Helper()
	first := at(spec.Columns/3, spec.Rows/2)
	layout := engine.Deal(rand.New(rand.NewPCG(seed, 0)), spec, first)
	game, err := engine.NewGame(spec, engine.Standard)
	if err != nil {
		t.Fatal(err)
	}
	if err := game.Lay(layout); err != nil {
		t.Fatal(err)
	}
	cells := slices.SortedStableFunc(area(0, 0, spec.Columns, spec.Rows).All(), func(a, b engine.Cell) int {
		far := func(c engine.Cell) int {
			return (c.Column-first.Column)*(c.Column-first.Column) + (c.Row-first.Row)*(c.Row-first.Row)
		}
		return far(a) - far(b)
	})
	pictures := []Picture{{View: game.View()}}
	for _, c := range cells {
		if pictures[len(pictures)-1].View.At(c) != engine.Covered {
			continue
		}
		move := engine.Move{Action: engine.Open, Cell: c}
		if layout.IsMine(c) {
			move.Action = engine.Flag
		}
		if _, err := game.Play(move); err != nil {
			t.Fatal(err)
		}
		pictures = append(pictures, Picture{View: game.View(), Status: game.Status(), Seconds: 2 * len(pictures), Last: []engine.Cell{c}})
	}
	return pictures, layout
}

func midGame(t testing.TB, spec engine.Spec) Picture {
	t.Helper()
	pictures, _ := playedGame(t, spec, 1)
	return pictures[len(pictures)/2]
}

// asInChat lists the covered cells that touch a number, as a board's menus do.
func asInChat(p Picture, zoom engine.Area) Picture {
	p.Zoom, p.Quiet, p.Compact = zoom, true, true
	for c := range p.shown().All() {
		if p.View.At(c) == engine.Covered && slices.ContainsFunc(slices.Collect(p.View.Neighbours(c)), func(n engine.Cell) bool { return p.View.At(n).IsOpen() }) {
			p.Listed = append(p.Listed, c)
		}
	}
	return p
}

// decoder gives a function that turns a drawing call's results into an image.
func decoder(t testing.TB) func([]byte, error) *image.Paletted {
	return func(file []byte, err error) *image.Paletted {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		decoded, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		return decoded.(*image.Paletted)
	}
}

func drawn(t testing.TB, p Picture) *image.Paletted {
	t.Helper()
	return decoder(t)(PNG(p))
}

var allThemes = []Theme{Dark, Classic, Contrast}
