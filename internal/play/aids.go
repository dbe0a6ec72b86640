package play

import (
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// withAid runs give, and then marks the game as assisted. If give fails, the game is not marked.
// An assisted game sets no record, so where that matters the player must first confirm.
func (s *Service) withAid(r Request, id uint64, aid match.Aid, confirmed bool, give func(*edit, engine.View) error) (Turn, error) {
	return s.changeRunning(r, id, func(e *edit) error {
		switch m := e.match; {
		case !m.Rules().Aids:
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

// Hint gives the easiest next step, or in a puzzle the proof. What it proves stays known until it is played.
func (s *Service) Hint(r Request, id uint64, confirmed bool) (Turn, error) {
	if game, err := s.load(id); err == nil && game.Match.Rules().Judged() {
		return s.changeRunning(r, id, func(e *edit) error {
			proof, err := e.match.Prove(r.Player, r.At)
			if err == nil {
				e.tell(proof)
			}
			return err
		})
	}
	return s.withAid(r, id, match.Hint, confirmed, func(e *edit, view engine.View) error {
		step, err := solver.Hint(view)
		if err == nil {
			e.tell(step)
		}
		return err
	})
}

func (e *edit) tell(step solver.Step) {
	e.turn.Hint = &step
	e.game.Look.Zoomed = slices.Concat(step.Safe, step.Mines, []engine.Cell{step.Guess.Cell})[0]
	if e.match.Dealt() {
		e.game.KnownSafe = union(e.game.KnownSafe, step.Safe)
	}
	if e.match.Dealt() && !e.match.Rules().NoFlags {
		e.game.KnownMines = union(e.game.KnownMines, step.Mines)
	}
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

// Undo takes back the fatal move. The lost board showed the mine and any wrong flags,
// so they stay marked, and the player cannot lose to them again.
//
// An undo is an aid, and so ends a streak. If the player has won other games since
// this loss, it gives ErrConfirm first.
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

// endsAStreak reports whether results that are yet to be saved would cost their player a streak.
func (s *Service) endsAStreak(results []match.Result) bool {
	return slices.ContainsFunc(results, func(r match.Result) bool {
		career, _ := s.store.Career(r.Player) // if it cannot be read, the save fails too
		return career.Tally(r.Mode, r.Level, r.Board).Streak > 0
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

// forgetOpened removes the marks of hints from cells that have since been opened.
func (e *edit) forgetOpened(view engine.View) {
	if !e.match.Over() {
		e.game.KnownSafe = showing(view, e.game.KnownSafe, engine.Covered, engine.Flagged)
		e.game.KnownMines = showing(view, e.game.KnownMines, engine.Covered, engine.Flagged)
	}
}
