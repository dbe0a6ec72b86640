package play

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/read"
)

// Solution is what the solver makes of a board from elsewhere. Nothing of it is stored.
type Solution struct {
	read.Position
	// Proof is nil unless a cell is provably safe. It is about one of WrongFlags, if there are any.
	Proof      *solver.Step
	WrongFlags []engine.Cell
	// Guess and Odds are set where nothing is safe, if the position IsComplete.
	Guess *solver.Step
	Odds  []float64
	// WonIfWhole marks a position with cut sides in which every cell that is left is a mine, if it ends there.
	WonIfWhole bool
}

// ReadPicture reads one picture at a time, which bounds the memory that decoding takes. Its errors are those of package read.
func (s *Service) ReadPicture(ctx context.Context, data []byte) (read.Position, error) {
	select {
	case s.reading <- struct{}{}:
		defer func() { <-s.reading }()
	case <-ctx.Done():
		return read.Position{}, ctx.Err()
	}
	return read.Picture(data)
}

// ReadText reads the board in a message, and skips the words around it. Its errors are those of package read.
func (s *Service) ReadText(ctx context.Context, r Request, text string) (p read.Position, err error) {
	late := s.study(ctx, r.Player, func(context.Context) { p, err = read.Message(text) })
	return p, cmp.Or(late, err)
}

// Solve looks for a safe cell. It checks for a contest at each request, since another player may ask, or
// a contest may have begun. The error may be a *Contest, or one of read.Position.Check.
func (s *Service) Solve(ctx context.Context, r Request, p read.Position) (solution Solution, err error) {
	late := s.study(ctx, r.Player, func(context.Context) {
		err = s.checkNoContest(r, p.View)
		if err == nil {
			err = p.Check()
		}
		if err == nil {
			solution, err = solve(p)
		}
	})
	return solution, cmp.Or(late, err)
}

// TryCell gives the proof that a cell of a solved position is safe or a mine, or nil if it could be either.
func (s *Service) TryCell(ctx context.Context, r Request, solved Solution, cell engine.Cell) (proof *solver.Step, err error) {
	late := s.study(ctx, r.Player, func(context.Context) { proof, err = proofIfAny(withObviousFlags(solved.Position).Prove(cell)) })
	return proof, cmp.Or(late, err)
}

func solve(p read.Position) (Solution, error) {
	analysis, err := p.Analyze()
	if err != nil && !errors.Is(err, solver.ErrTooHard) { // a simple rule may still prove a cell
		return Solution{}, err
	}
	solution := Solution{Position: p, WrongFlags: p.WrongFlags(analysis)}
	flagged := withObviousFlags(p)
	prove := flagged.ProveSafe
	if len(solution.WrongFlags) > 0 {
		prove = flagged.Hint
	}
	solution.Proof, err = proofIfAny(prove())
	if err != nil || solution.Proof != nil {
		return solution, err
	}
	if !p.IsComplete() {
		p.Cut = 0
		solution.WonIfWhole = errors.Is(p.Check(), read.ErrWon)
		return solution, nil
	}
	guess, err := p.Hint()
	solution.Guess, solution.Odds = &guess, analysis.Probability
	return solution, err
}

// withObviousFlags lets a proof start from the mines that one number at a time gives, since many people flag none.
func withObviousFlags(p read.Position) read.Position {
	sure := engine.View{Spec: p.Spec, Tiles: slices.Clone(p.Tiles)}
	sure.Mines = sure.Cells() - 1 // the total plays no part, but must be valid
	for i, tile := range sure.Tiles {
		if tile.IsOpen() && onCutSide(p, p.CellAt(i)) {
			sure.Tiles[i] = engine.WrongFlag // safe, with no number to go by
		}
	}
	_, mines := solver.ObviousCells(sure)
	p.Tiles = slices.Clone(p.Tiles)
	for _, mine := range mines {
		p.Tiles[p.Index(mine)] = engine.Flagged
	}
	return p
}

func onCutSide(p read.Position, c engine.Cell) bool {
	return p.Cut&solver.Top != 0 && c.Row == 0 || p.Cut&solver.Bottom != 0 && c.Row == p.Rows-1 ||
		p.Cut&solver.Left != 0 && c.Column == 0 || p.Cut&solver.Right != 0 && c.Column == p.Columns-1
}

func proofIfAny(proof solver.Step, err error) (*solver.Step, error) {
	switch {
	case errors.Is(err, solver.ErrNoProof):
		return nil, nil
	case err != nil:
		return nil, err
	}
	return &proof, nil
}
