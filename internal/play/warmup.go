package play

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// WarmUp is one easy crux, as a line of text that fits a control. It holds only what is on show.
// The numbers alone decide a tap, so it needs no stored mines, and no later dealer can change its answer.
type WarmUp string

// dealWarmUp gives each try at a server's post the same position, since Discord may have taken an earlier try.
func dealWarmUp(ctx context.Context, guild uint64, day match.Day) (WarmUp, error) {
	dealt, err := dealEasyCrux(ctx, rand.New(rand.NewPCG(guild, uint64(day))))
	if err != nil {
		return "", fmt.Errorf("deal a warm-up: %w", err)
	}
	const anyone = 1
	m, err := match.NewPuzzle(match.Puzzle, anyone, dealt.Layout, match.Setup{Open: dealt.Open, Rating: dealt.Rating()}, time.Time{})
	if err != nil {
		return "", err
	}
	return WarmUp(strings.NewReplacer("/", ":", "\n", ",").Replace(m.View().Text(""))), nil
}

// dealEasyCrux makes an example of one of the four patterns that are taught first.
func dealEasyCrux(ctx context.Context, random *rand.Rand) (solver.Puzzle, error) {
	easy := []solver.Pattern{solver.OneOne, solver.OneTwo, solver.OneTwoOne, solver.OneTwoTwoOne}
	return solver.DealExample(ctx, random, easy[random.IntN(len(easy))])
}

// View gives the position. The error may be ErrInvalid.
func (w WarmUp) View() (engine.View, error) {
	view, err := engine.ParsePosition(strings.NewReplacer(":", "/", ",", "\n").Replace(string(w)))
	if err != nil || view.Size != engine.Mini.Spec().Size {
		return engine.View{}, errors.Join(ErrInvalid, err)
	}
	return view, nil
}

// Tap answers a tap with the Hint that proves the cell safe, or with a Miss. For an open cell it gives neither.
// The pattern is the one to look for. Nothing is stored, so a tap counts for nothing. The error may be ErrInvalid.
func (w WarmUp) Tap(cell engine.Cell) (answer Turn, pattern solver.Pattern, err error) {
	if answer.View, err = w.View(); err != nil {
		return Turn{}, "", err
	}
	easiest, err := solver.ProveSafe(answer.View)
	if err != nil || !answer.View.Contains(cell) {
		return Turn{}, "", errors.Join(ErrInvalid, err)
	}
	move := engine.Move{Action: engine.Open, Cell: cell}
	switch proof, _ := solver.Prove(answer.View, cell); { // without a proof, no cell is safe
	case slices.Contains(proof.Safe, cell):
		answer.Hint = &proof
	case answer.View.At(cell) == engine.Flagged:
		answer.Miss = &Miss{Move: move}
	case answer.View.At(cell) == engine.Covered:
		answer.Miss = explainMiss(answer.View, move)
	}
	return answer, easiest.Pattern, nil
}
