package play

import (
	"context"
	"fmt"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// Puzzle brings back the player's unfinished puzzle, or else deals one near their rating.
func (s *Service) Puzzle(ctx context.Context, r Request) (Turn, error) {
	const spread = 150
	defer s.playerLocks.lock(uint64(r.Player))()
	unfinished, err := s.store.UnfinishedOf(match.Puzzle, r.Player)
	if err != nil {
		return Turn{}, fmt.Errorf("find a puzzle: %w", err)
	} else if len(unfinished) > 0 {
		return s.ShowAnew(r, unfinished[0].ID)
	}
	career, err := s.Career(r.Player)
	if err != nil {
		return Turn{}, err
	}
	rating := career.PuzzleRating() - spread + s.dealer.random().IntN(2*spread+1)
	dealt, err := s.dealer.puzzle(ctx, solver.GradeFor(rating))
	if err != nil {
		return Turn{}, fmt.Errorf("deal a puzzle: %w", err)
	}
	m, err := match.NewPuzzle(match.Puzzle, r.Player, dealt.Layout, dealt.Setup, r.At)
	if err != nil {
		return Turn{}, err
	}
	return s.beginMatch(r, m, Order{})
}

// Miss is a move that nothing proved right, and the answer to it. That depends on the
// position alone, so it is the same for a lucky guess as for an unlucky one.
type Miss struct {
	Move engine.Move
	// Disproof is set if the move was provably wrong.
	Disproof *solver.Step
	// Mines is, for an open, a layout that fits the numbers and has a mine there. With a Disproof it is that cell alone.
	Mines []engine.Cell
}

// Proof gives the step that a turn explains: its hint, or why its move was wrong. It is nil if there is none.
func (t Turn) Proof() *solver.Step {
	if t.Miss != nil {
		return t.Miss.Disproof
	}
	return t.Hint
}

func explainMiss(view engine.View, move engine.Move) *Miss {
	miss := &Miss{Move: move}
	if proof, err := solver.Prove(view, move.Cell); err == nil {
		miss.Disproof = &proof
	}
	switch {
	case move.Action != engine.Open && move.Action != engine.OpenOrChord:
	case miss.Disproof != nil:
		miss.Mines = []engine.Cell{move.Cell}
		miss.Disproof.Safe, miss.Disproof.Mines = nil, miss.Mines // the player has yet to find the rest
	default:
		mines, _ := solver.Suppose(view, move.Cell) // the judge has just solved this position
		miss.Mines = showing(view, mines, engine.Covered)
		if view.Cells() > engine.Mini.Spec().Cells() { // on a large board, those that touch no number would bury the rest
			miss.Mines = slices.DeleteFunc(miss.Mines, func(c engine.Cell) bool { return c != move.Cell && !view.TouchesANumber(c) })
		}
	}
	return miss
}
