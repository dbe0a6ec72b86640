package play

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
)

// history is a game's views, from its opening on, as safe cells beside numbers are opened.
func history(t *testing.T, r *rand.Rand, level engine.Level) (views []engine.View) {
	t.Helper()
	spec := level.Spec()
	cell := spec.CellAt(r.IntN(spec.Cells()))
	layout := engine.Deal(r, spec, cell)
	game, err := engine.NewGame(spec, engine.Standard)
	must(t, err)
	must(t, game.Lay(layout))
	for range 1 + spec.Cells()/8 {
		_, err = game.Play(engine.Move{Action: engine.Open, Cell: cell})
		must(t, err)
		view := game.View()
		view.Tiles = slices.Clone(view.Tiles)
		next := slices.DeleteFunc(r.Perm(spec.Cells()), func(i int) bool {
			return view.Tiles[i] != engine.Covered || layout.IsMine(view.CellAt(i)) || !view.TouchesANumber(view.CellAt(i))
		})
		if views = append(views, view); len(next) == 0 {
			break
		}
		cell = view.CellAt(next[0])
	}
	return views
}

func cropped(v engine.View, to engine.Area) engine.View {
	out := engine.View{Spec: engine.Spec{Size: engine.Size{Columns: to.Columns, Rows: to.Rows}}}
	for c := range to.All() {
		out.Tiles = append(out.Tiles, v.At(c))
	}
	return out
}

// aroundANumber crops a view to a square that holds one of its numbers.
func aroundANumber(r *rand.Rand, v engine.View, side int) engine.View {
	order := r.Perm(v.Cells())
	c := v.CellAt(order[max(0, slices.IndexFunc(order, func(i int) bool { return v.Tiles[i].IsOpen() && v.Tiles[i] > 0 }))])
	origin := engine.Cell{Column: max(0, min(c.Column-side/2, v.Columns-side)), Row: max(0, min(c.Row-side/2, v.Rows-side))}
	return cropped(v, engine.Area{Origin: origin, Columns: side, Rows: side})
}

// retouched changes two of a view's numbers.
func retouched(r *rand.Rand, v engine.View) engine.View {
	v.Tiles = slices.Clone(v.Tiles)
	for _, i := range slices.DeleteFunc(r.Perm(v.Cells()), func(i int) bool { return !v.Tiles[i].IsOpen() })[:2] {
		v.Tiles[i] = (v.Tiles[i] + 1) % 9
	}
	return v
}

func TestLikenessKnowsABoardInDisguiseAndNoStranger(t *testing.T) {
	t.Parallel()
	const rounds = 20
	for _, level := range []engine.Level{engine.Beginner, engine.Intermediate, engine.Expert} {
		r, misjudged := rand.New(rand.NewPCG(7, 7)), map[string]int{}
		for range rounds {
			ours, other := history(t, r, level), history(t, r, level)
			opening, now, stranger := ours[0], ours[len(ours)/2], other[len(other)/2]
			for name, matches := range map[string]bool{
				"own game":                    newLikeness(now).showsGame(now),
				"own game, upright":           newLikeness(upsideDown(transposed(now))).showsGame(now),
				"own game, earlier":           newLikeness(opening).showsGame(now),
				"own game, 5x5":               newLikeness(aroundANumber(r, now, 5)).showsGame(now),
				"own game, retouched":         newLikeness(retouched(r, now)).showsGame(now),
				"opening":                     newLikeness(opening).holdsOpening(opening),
				"opening, played on":          newLikeness(transposed(now)).holdsOpening(opening),
				"opening, 7x7":                newLikeness(aroundANumber(r, opening, 7)).holdsOpening(opening),
				"stranger to a game":          newLikeness(stranger).showsGame(now),
				"stranger to a game, 5x5":     newLikeness(aroundANumber(r, stranger, 5)).showsGame(now),
				"stranger to an opening":      newLikeness(stranger).holdsOpening(opening),
				"stranger to an opening, 7x7": newLikeness(aroundANumber(r, stranger, 7)).holdsOpening(opening),
			} {
				if matches == strings.HasPrefix(name, "stranger") {
					misjudged[name]++
				}
			}
		}
		for name, count := range misjudged {
			// Two or three low numbers are too little to know a board by.
			if mayBeTooLittle := name == "opening, 7x7" || name == "own game, retouched"; !mayBeTooLittle || count > rounds/10 {
				t.Errorf("%s: %q was misjudged %d times in %d", level, name, count, rounds)
			}
		}
	}
}
