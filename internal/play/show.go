package play

import (
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// Game reads a game. It checks no right and starts no clock, so use it only to update what already shows the game.
func (s *Service) Game(id uint64) (Snapshot, error) {
	game, err := s.load(id)
	if err != nil {
		return Snapshot{}, err
	}
	return s.snapshot(game)
}

// ShowInPlace gives a game to one of its players, to be drawn where it already is. It starts a clock that was held.
func (s *Service) ShowInPlace(r Request, id uint64) (Turn, error) {
	return s.changeOwn(r, id, func(e *edit) error {
		// A look at an unplayed preset board is saved, so that NotShown knows of it.
		unplayed := e.match.Rules().Preset && e.match.State() == match.Running && len(e.match.Record().Steps) == 0
		e.readOnly, e.turn.StartedClock = !unplayed, e.match.StartClock(r.At)
		return nil
	})
}

// ShowAnew is ShowInPlace for a game that is posted again, at the bottom of the channel.
func (s *Service) ShowAnew(r Request, id uint64) (Turn, error) {
	r.Pressed = false
	return s.changeOwn(r, id, func(e *edit) error {
		e.readOnly, e.turn.StartedClock = e.match.Over(), e.match.StartClock(r.At)
		return nil
	})
}

// NotShown reports that the answer to a request with StartedClock surely never
// reached the player. The clock then waits for the next showing, unless there
// has already been one.
func (s *Service) NotShown(r Request, id uint64) error {
	r.Channel = 0
	_, err := s.changeOwn(r.Another(), id, func(e *edit) error {
		recent := e.game.Recent
		e.readOnly = len(recent) == 0 || recent[len(recent)-1] != r.ID || !e.match.HoldClock()
		return nil
	})
	return err
}

// Restyle changes how a running game is shown in messages.
func (s *Service) Restyle(r Request, id uint64, restyle func(Snapshot) (storage.Look, error)) (Turn, error) {
	return s.changeRunning(r, id, func(e *edit) error {
		e.turn.StartedClock = e.match.StartClock(r.At)
		snap, err := s.snapshot(e.game)
		if err == nil {
			e.game.Look, err = restyle(snap)
		}
		return err
	})
}
