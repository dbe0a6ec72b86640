package solvercli

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// playGame plays one classic board, and reports whether the solver won.
func playGame(r *rand.Rand, spec engine.Spec) (bool, error) {
	game, err := engine.NewGame(spec, engine.Standard)
	if err != nil {
		return false, err
	}
	for game.Status() == engine.Playing {
		cells, err := cellsToOpen(game.View())
		if err != nil {
			return false, err
		}
		if game.Opened() == 0 {
			if err := game.Lay(engine.Deal(r, spec, cells[0])); err != nil {
				return false, err
			}
		}
		for _, c := range cells {
			if _, err := game.Play(engine.Move{Action: engine.Open, Cell: c}); err != nil && !errors.Is(err, engine.ErrGameOver) {
				return false, err
			}
		}
	}
	return game.Status() == engine.Won, nil
}

// cellsToOpen gives every safe cell, or else one guess.
func cellsToOpen(v engine.View) ([]engine.Cell, error) {
	if analysis, err := solver.Analyze(v); err == nil && len(analysis.Safe) > 0 {
		return analysis.Safe, nil
	}
	guess, err := solver.BestMove(v)
	if errors.Is(err, solver.ErrTooHard) {
		// The game still counts, so it goes on with a blind guess.
		return []engine.Cell{v.CellAt(slices.Index(v.Tiles, engine.Covered))}, nil
	}
	return []engine.Cell{guess.Cell}, err
}
