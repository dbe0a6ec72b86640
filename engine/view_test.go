package engine_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
)

func TestViewTextKeepsTheStatusOnOneLine(t *testing.T) {
	g := drawnGame(t, engine.Standard, "....* ..... ....*")
	playTyped(t, g, "flag e1; a1")
	for status, heading := range map[string]string{"": "5x3/2", " Playing.\r\n1 mine left. ": "5x3/2 Playing. 1 mine left."} {
		if got, want := g.View().Text(status), heading+"\n0001F\n0002.\n0001."; got != want {
			t.Errorf("got %q; want %q", got, want)
		}
	}
}

func TestViewTextReadsBack(t *testing.T) {
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 0))
		spec := specOf(2+random.IntN(29), 2+random.IntN(23), 0)
		spec.Mines = 1 + random.IntN(spec.Cells()/2)
		layout, g := engine.Deal(random, spec, engine.Cell{}), undealtGame(t, spec, engine.Rules(seed%3))
		must(t, g.Lay(layout))
		for moves := 0; moves < 100 && g.Status() == engine.Playing; moves++ {
			_, err := g.Play(randomMove(random, layout))
			must(t, err)
		}
		for _, v := range []engine.View{g.View(), g.Disclose()} {
			text := v.Text("剩 1 颗雷。\n9x9/10")
			if got, err := engine.ParsePosition(text); err != nil || got.Spec != v.Spec || !slices.Equal(got.Tiles, v.Tiles) {
				t.Fatalf("seed %d: %v from\n%s", seed, err, text)
			}
		}
	}
}

func TestPastedViewTextReadsBack(t *testing.T) {
	for _, text := range []string{
		"\ufeff3x2/1\r\n1F.\r\n...\r\n",
		"\n 3 × 2 / 1 Playing.\n\n1 f .\n. . .\n",
		"３ｘ２／１\n１Ｆ．\n…",
	} {
		v, err := engine.ParsePosition(text)
		must(t, err)
		wantRows(t, v, "1F. ...")
	}
}

func TestBrokenViewTextNamesItsFault(t *testing.T) {
	for text, want := range map[string]string{
		"":                    "no position",
		"...\n...":            "line 1: expected COLUMNSxROWS/MINES",
		"31x2/1":              "line 1: board size out of range",
		"2x2/4\n..\n..":       "line 1: mine count out of range",
		"2x2/1\n..":           "2 rows, but 1 follow",
		"2x2/1\n..\n..\n..":   "line 4: the first line promises 2 rows",
		"2x2/1\n..\n...":      "line 3: row 2 has 3 cells",
		"2x2/1\n\n..\n.9\n..": "line 4: B2 is '9'",
	} {
		if _, err := engine.ParsePosition(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v; want %q", text, err, want)
		}
	}
}

func TestLargestViewFitsAltText(t *testing.T) {
	const altTextLimit, statusRoom = 1024, 270
	g := undealtGame(t, engine.Spec{Size: largestSize, Mines: largestSize.Cells() - 1}, engine.Standard)
	if length := len(g.View().Text(strings.Repeat("s", statusRoom))); length > altTextLimit {
		t.Errorf("%d characters", length)
	}
}
