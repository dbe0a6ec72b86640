package play

import (
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// withAid gives ErrConfirm where an aid would cost a record, and charges that only once the aid has worked.
func (s *Service) withAid(r Request, id uint64, aid match.Aid, confirmed bool, give func(*edit, engine.View) error) (Turn, error) {
	r.Channel = 0 // an aid is no move, so it does not change which game is current
	return s.changeRunning(r, id, func(e *edit) error {
		switch m := e.match; {
		case !m.HasAids():
			return match.ErrNoAids
		case m.Rules().Ranked && m.Dealt() && m.Aid() == "" && !confirmed:
			return ErrConfirm
		}
		if err := give(e, e.match.View()); err != nil {
			return err
		}
		return e.match.Assist(r.Player, r.At, aid)
	})
}

// Hint gives the easiest next step. What it proves stays known until it is played.
func (s *Service) Hint(r Request, id uint64, confirmed bool) (Turn, error) {
	return s.withAid(r, id, match.Hint, confirmed, func(e *edit, view engine.View) error {
		step, err := solver.Hint(view)
		if err != nil {
			return err
		}
		e.turn.Hint, e.game.Look.Zoomed = &step, slices.Concat(step.Safe, step.Mines, []engine.Cell{step.Guess.Cell})[0]
		if e.match.Dealt() {
			e.game.KnownSafe, e.game.KnownMines = union(e.game.KnownSafe, step.Safe), union(e.game.KnownMines, step.Mines)
		}
		return nil
	})
}

// Odds gives each cell's exact chance of being a mine.
func (s *Service) Odds(r Request, id uint64, confirmed bool) (Turn, error) {
	return s.withAid(r, id, match.Odds, confirmed, func(e *edit, view engine.View) error {
		if !e.match.Dealt() {
			return ErrNoOddsYet
		}
		analysis, err := solver.Analyze(view)
		e.turn.Odds = analysis.Probability
		return err
	})
}

// Undo goes on from before the fatal move. The mine and the wrong flags that
// the loss showed stay known, so that the same loss cannot follow. It gives
// ErrConfirm where it would end a streak that the player has built since.
func (s *Service) Undo(r Request, id uint64, confirmed bool) (Turn, error) {
	return s.change(r, id, func(e *edit) error {
		lost := e.match.View()
		if err := e.match.Undo(r.Player, r.At); err != nil {
			return err
		}
		if !confirmed && s.endsAStreak(e.match.Results()) {
			return ErrConfirm
		}
		for i, tile := range lost.Tiles {
			switch cell := []engine.Cell{lost.CellAt(i)}; tile {
			case engine.WrongFlag:
				e.game.KnownSafe = union(e.game.KnownSafe, cell)
			case engine.Exploded:
				e.game.KnownMines, e.game.Look.Zoomed = union(e.game.KnownMines, cell), cell[0]
				e.turn.Undone = &cell[0]
			}
		}
		return nil
	})
}

func (s *Service) endsAStreak(results []match.Result) bool {
	return slices.ContainsFunc(results, func(r match.Result) bool {
		career, _ := s.store.Career(r.Player) // a damaged one has no streak
		return r.Outcome == match.Assisted && career.Tally(r.Mode, r.Level, r.Board).Streak > 0
	})
}

func union(known, more []engine.Cell) []engine.Cell {
	for _, c := range more {
		if !slices.Contains(known, c) {
			known = append(known, c)
		}
	}
	return known
}

// forgetOpened drops what is known of cells that now speak for themselves.
func (e *edit) forgetOpened(view engine.View) {
	if !e.match.Over() {
		e.game.KnownSafe = showing(view, e.game.KnownSafe, engine.Covered, engine.Flagged)
		e.game.KnownMines = showing(view, e.game.KnownMines, engine.Covered, engine.Flagged)
	}
}
