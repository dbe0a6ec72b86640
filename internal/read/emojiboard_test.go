package read

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/render"
)

func TestOurOwnBoardsReadBack(t *testing.T) {
	ids := map[string]string{}
	for _, art := range render.Artworks() {
		ids[art.Name] = "1234567890123456789"
	}
	ours, copied := render.NewEmojiSet(ids), regexp.MustCompile(`<(:\w+:)\d+>`)
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		spec := engine.Spec{Size: engine.Size{Columns: 2 + random.IntN(10), Rows: 2 + random.IntN(9)}}
		spec.Mines = 1 + random.IntN(spec.Cells()/2)
		layout := engine.Deal(random, spec, engine.Cell{})
		g, err := engine.NewGame(spec, engine.Standard)
		must(t, err)
		must(t, g.Lay(layout))
		_, err = g.Play(engine.Move{})
		must(t, err)
		if v := g.View(); render.FitsSpoiler(spec.Size) && g.Status() == engine.Playing {
			wantPosition(t, render.Spoiler(layout, v), noCount, v.Text(""))
		}
		for g.Status() == engine.Playing {
			_, err = g.Play(engine.Move{Action: engine.Action(random.IntN(2)), Cell: spec.CellAt(random.IntN(spec.Cells()))})
			must(t, err)
			if !slices.Contains(g.View().Tiles, engine.Covered) {
				break
			}
		}
		for _, v := range []engine.View{g.View(), g.Disclose()} {
			p := render.Picture{View: v, Window: engine.Area{Columns: 2, Rows: 2}}
			custom := ours.Board(p, MaxTextBytes)
			for _, text := range []string{v.Text("Lost."), render.Emoji(p), ours.Board(p, 0), custom, copied.ReplaceAllString(custom, "$1")} {
				wantPosition(t, text, spec.Mines, v.Text(""))
			}
		}
	}
}
