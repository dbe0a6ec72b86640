package play

import (
	"errors"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// Explanation is how a loss could have been seen coming.
type Explanation struct {
	Game Snapshot
	// Before is the position that the proof is about.
	Before engine.View
	// Proof shows that the fatal cell was a mine, or that a flag which misled the
	// chord was wrong. Where that cell was a guess, it shows a safe move that was
	// left instead, or that there was none.
	Proof solver.Step
	// Guessed marks a fatal cell that nothing proved.
	Guessed bool
}

// Why explains a loss to anyone who may watch the game. It costs nothing.
func (s *Service) Why(r Request, id uint64) (Explanation, error) {
	snap, err := s.Peek(id)
	switch {
	case err != nil:
		return Explanation{}, err
	case snap.Private && !snap.Admits(r.Player):
		return Explanation{}, match.ErrNotYours
	case !snap.Over() || snap.Ending.Verdict == nil:
		return Explanation{}, &Refusal{Cause: ErrNoLoss, Game: snap}
	}
	loss := snap.Ending.Loss
	why := Explanation{Game: snap, Before: loss.Before}
	for _, cell := range append([]engine.Cell{loss.Exploded}, loss.WrongFlags...) {
		if why.Proof, err = solver.Prove(loss.Before, cell); !errors.Is(err, solver.ErrNoProof) {
			return why, err
		}
	}
	why.Guessed = true
	if safe := snap.Ending.Verdict.Safe; safe != nil {
		why.Proof, err = solver.Prove(loss.Before, *safe)
	} else {
		why.Proof, err = solver.Hint(loss.Before)
	}
	return why, err
}
