package play

import (
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// Peek gives a game with nobody asking, to bring up to date what already shows it.
func (s *Service) Peek(id uint64) (Snapshot, error) {
	game, err := s.load(id)
	if err != nil {
		return Snapshot{}, err
	}
	return s.snapshot(game)
}

// Look gives a game to someone who has a place in it. It leaves typed moves meaning the game that they did.
func (s *Service) Look(r Request, id uint64) (Turn, error) {
	r.Channel = 0
	return s.changeOwn(r, id, func(e *edit) error {
		// A look at an unplayed preset board is saved, so that NotShown knows of it.
		unplayed := e.match.Rules().Preset && e.match.State() == match.Running && len(e.match.Record().Steps) == 0
		e.readOnly, e.turn.StartedClock = !unplayed, e.match.Show(r.At)
		return nil
	})
}

// Show is Look for a player who asked for the game: it becomes their current
// one in the channel.
func (s *Service) Show(r Request, id uint64) (Turn, error) {
	return s.changeOwn(r, id, func(e *edit) error {
		if !e.match.Rules().Travels && e.game.Channel != r.Channel {
			e.Channel = 0
		}
		e.readOnly, e.turn.StartedClock = e.match.Over(), e.match.Show(r.At)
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
		e.readOnly = len(recent) == 0 || recent[len(recent)-1] != r.ID || !e.match.Withhold()
		return nil
	})
	return err
}

// Restyle changes how a running game is shown in messages. It leaves typed
// moves meaning the game that they did.
func (s *Service) Restyle(r Request, id uint64, restyle func(Snapshot) (storage.Look, error)) (Turn, error) {
	return s.changeRunning(r, id, func(e *edit) error {
		e.Channel, e.turn.StartedClock = 0, e.match.Show(r.At)
		snap, err := s.snapshot(e.game)
		if err == nil {
			e.game.Look, err = restyle(snap)
		}
		return err
	})
}
