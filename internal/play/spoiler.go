package play

import (
	"context"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

// SpoilerBoard is a board that is handed over whole, for everyone to play in their own client. It is no stored game.
type SpoilerBoard struct {
	Layout engine.Layout
	// Opened shows the opening that it starts with.
	Opened engine.View
	Kind   match.Board
}

// SpoilerBoard deals a board that needs no guess, if one can be had.
func (s *Service) SpoilerBoard(ctx context.Context, level engine.Level, spec engine.Spec) (SpoilerBoard, error) {
	settings := match.Settings{Level: level, Spec: spec, Board: match.NoGuess}
	// An opening can clear a sparse board by itself, and leave nothing to play.
	const tries = 20
	for try := 1; ; try++ {
		opening := s.dealer.anyCell(spec.Size)
		layout, kind := s.dealer.forMatch(ctx)(settings, opening)
		opened, cleared, err := openingOf(layout, opening)
		if err != nil || !cleared || kind != match.NoGuess || try == tries {
			return SpoilerBoard{layout, opened, kind}, err
		}
	}
}

func openingOf(layout engine.Layout, first engine.Cell) (opened engine.View, cleared bool, err error) {
	game, err := engine.NewGame(layout.Spec(), engine.Standard)
	if err == nil {
		err = game.Lay(layout)
	}
	if err == nil {
		_, err = game.Play(engine.Move{Action: engine.Open, Cell: first})
	}
	if err != nil {
		return engine.View{}, false, err
	}
	return game.View(), game.Status() == engine.Won, nil
}
