package narrate

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// eachProof visits the proof of each provable cell, at the start of some drills.
func eachProof(t *testing.T, visit func(engine.View, engine.Cell, solver.Step)) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, pattern := range slices.Repeat(solver.Patterns(), 20) {
		dealt, err := solver.DealDrill(t.Context(), random, pattern)
		if err != nil {
			t.Fatal(err)
		}
		m, err := match.NewPuzzle(match.Puzzle, 0, dealt.Layout, match.Setup{Open: dealt.Open}, time.Time{})
		if err != nil {
			t.Fatal(err)
		}
		view := m.View()
		for i, tile := range view.Tiles {
			if step, err := solver.Prove(view, view.CellAt(i)); err == nil && tile == engine.Covered {
				visit(view, view.CellAt(i), step)
			}
		}
	}
}

func TestEveryProofReachesItsCellAndPointsAtItsNumbers(t *testing.T) {
	eachProof(t, func(view engine.View, cell engine.Cell, step solver.Step) {
		for _, code := range locale.Languages() {
			badges := BadgesFor(step)
			text := badges.Hint(locale.For(code), view, step)
			named := Named(view.Size, text)
			hasEmptyList := strings.Contains(text, "****") || strings.Contains(text, "  ")
			if !strings.HasPrefix(text, "**") || !slices.Contains(named, cell) || hasEmptyList {
				t.Fatalf("%v is proved with\n%s\nin\n%s", cell, text, view.Text(""))
			}
			if slices.ContainsFunc(named, func(c engine.Cell) bool { return badges[c] != "" }) {
				t.Fatalf("a number with a badge goes by its name:\n%s", text)
			}
		}
	})
}

func TestAProofLeadsWithItsName(t *testing.T) {
	for picture, want := range map[string]string{
		"4x2/2 11.. ....": "**1-1.** The 1 at A1 needs 1 mine among A2 and B2. That is all that the 1 at B1 needs, so **C1 and C2** are safe.",
		"4x2/2 12*. ....": "**1-1, reduced.** The 2 at B1 already has one mine, so it needs 1. " +
			"The 1 at A1 needs 1 mine among A2 and B2. That is all that the 2 at B1 needs, so **C2** is safe.",
		"3x2/1 1.. ...": "**Count.** Only 1 mine is left. The 1 at A1 needs 1 mine among B1, A2 and B2. That is the last mine, so **C1 and C2** are safe.",
	} {
		view, err := engine.ParsePosition(strings.ReplaceAll(picture, " ", "\n"))
		if err != nil {
			t.Fatal(err)
		}
		step, err := solver.ProveSafe(view)
		if got := Hint(locale.For("en-US"), view, step); err != nil || got != want {
			t.Errorf("%s is told as %q, %v", picture, got, err)
		}
	}
}

func TestEveryPatternHasATwoLineLesson(t *testing.T) {
	for _, code := range locale.Languages() {
		for _, pattern := range solver.Patterns() {
			if lesson := PatternLesson(locale.For(code), pattern); strings.Count(lesson, "\n") != 1 {
				t.Errorf("%s teaches %s with %q", code, pattern, lesson)
			}
		}
	}
}
