package play

import (
	"context"
	"errors"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// ErrAlreadyIn is a request to join by one of a race's entrants.
var ErrAlreadyIn = errors.New("the player is already in the race")

// OpenRace makes a lobby, with the player as its starter.
func (s *Service) OpenRace(r Request, level engine.Level, board match.Board, limit time.Duration) (Race, error) {
	lobby, err := newLobby(r, level, board, limit)
	if err != nil {
		return Race{}, err
	}
	if err := s.store.SaveRaces(r.actor(), []*storage.Race{lobby}); errors.Is(err, storage.ErrConflict) {
		return Race{}, ErrRepeated
	} else if err != nil {
		return Race{}, notSaved(err)
	}
	return s.Race(lobby.ID)
}

func newLobby(r Request, level engine.Level, board match.Board, limit time.Duration) (*storage.Race, error) {
	heat, err := match.NewHeat(level, board, limit, r.Player, r.At)
	if err != nil {
		return nil, errors.Join(ErrInvalid, err)
	}
	return &storage.Race{ID: r.ID, Heat: heat, Guild: r.Guild, Channel: r.Channel, Locale: r.Locale}, nil
}

// JoinRace enters the player. The errors are those of match.Heat.Join, and ErrAlreadyIn.
func (s *Service) JoinRace(r Request, id uint64) error {
	return s.changeRace(r, id, func(e *raceEdit) error {
		_, entered := e.entrant(r.Player)
		if err := e.Heat.Join(r.Player, r.At); err != nil || !entered {
			return err
		}
		return ErrAlreadyIn
	})
}

// LeaveRace takes the player out of a lobby. The last to leave calls it off.
func (s *Service) LeaveRace(r Request, id uint64) error {
	return s.changeRace(r, id, func(e *raceEdit) error { return e.Heat.Leave(r.Player, r.At) })
}

// StartRace deals the race's board.
func (s *Service) StartRace(ctx context.Context, r Request, id uint64) error {
	return s.changeRace(r, id, func(e *raceEdit) error {
		return e.Heat.Start(r.Player, r.At, func() (engine.Layout, engine.Cell, error) {
			return s.dealer.preset(ctx, e.Heat.Level, e.Heat.Board)
		})
	})
}

// FinishRace ends a race that is waiting only for latecomers.
func (s *Service) FinishRace(r Request, id uint64) error {
	return s.changeRace(r, id, func(e *raceEdit) error {
		if err := s.loadAttempts(e); err != nil {
			return err
		}
		return e.Heat.Finish(r.Player, e.attempts, r.At)
	})
}

// PlayRace starts the player's attempt, or shows the one that they have. It is
// an ordinary game from then on, whose moves never wait for the race.
func (s *Service) PlayRace(r Request, id uint64) (Turn, error) {
	var entrant match.Entrant
	var started *storage.Game
	err := s.changeRace(r, id, func(e *raceEdit) error {
		if entrant, _ = e.entrant(r.Player); entrant.Attempt != 0 {
			e.readOnly = true
			return nil
		}
		m, err := e.Heat.Attempt(r.Player, r.ID, r.At)
		if err != nil {
			return err
		}
		if started, err = s.newGame(r, m, Order{}); err == nil {
			started.Heat, e.newAttempt = id, started
		}
		return err
	})
	if err != nil {
		return Turn{}, err
	}
	if entrant.Attempt != 0 {
		return s.ShowAnew(r, entrant.Attempt)
	}
	snap, err := s.snapshot(started)
	return Turn{Snapshot: snap, Started: true, StartedClock: true}, err
}

// RaceAgain gives the race that follows one that is over. That is a new lobby,
// whose ID is the request's, unless an earlier request's race is still open.
func (s *Service) RaceAgain(r Request, id uint64) (Race, error) {
	var next uint64
	err := s.changeRace(r, id, func(e *raceEdit) (err error) {
		if e.Heat.Ended.IsZero() {
			return ErrNotOver
		}
		if e.Heat.Kind.Rules().Unattended {
			return ErrInvalid
		}
		if e.Sequel == r.ID {
			return ErrRepeated
		}
		if open, err := s.store.Race(e.Sequel); err == nil && open.Heat.Ended.IsZero() && r.At.Before(open.Heat.Deadline()) {
			next, e.readOnly = open.ID, true
			return nil
		}
		next, e.Sequel = r.ID, r.ID
		e.rematch, err = newLobby(r, e.Heat.Level, e.Heat.Board, e.Heat.Limit)
		return err
	})
	if err != nil {
		return Race{}, err
	}
	return s.Race(next)
}

// NoteRaceMessage stores where a race is shown, so that it can be edited after a restart.
func (s *Service) NoteRaceMessage(r Request, id, message uint64) error {
	// Nobody is named, so that an onlooker's press stores nothing about them.
	return s.changeRace(Request{At: r.At}, id, func(e *raceEdit) error {
		e.readOnly, e.Message = e.Message == message, message
		return nil
	})
}

// SettleRace ends a race if its end has come.
func (s *Service) SettleRace(id uint64, at time.Time) error {
	return s.changeRace(Request{At: at}, id, func(e *raceEdit) error {
		e.readOnly = true
		return nil
	})
}

// RaceReplay gives an entrant's attempt to anyone, once the race is over.
func (s *Service) RaceReplay(r Request, id, attempt uint64, mostFrames int) (Replay, error) {
	game, err := s.load(attempt)
	switch {
	case err != nil:
		return Replay{}, err
	case id == 0 || game.Heat != id:
		return Replay{}, ErrInvalid
	case !game.Match.MayReplay(r.Player, r.At):
		return Replay{}, ErrNotOver
	}
	snap, err := s.snapshot(game)
	return Replay{Game: snap, Frames: game.Match.Replay(mostFrames)}, err
}

// PostChallenge opens a race on the player's solved puzzle. After once in a channel, the error is ErrShared.
func (s *Service) PostChallenge(r Request, id uint64) (Race, error) {
	game, err := s.load(id)
	switch {
	case err != nil:
		return Race{}, err
	case !game.Match.Admits(r.Player):
		return Race{}, match.ErrNotYours
	case !game.Match.MayChallenge():
		return Race{}, ErrInvalid
	}
	if err := s.noteShared(r, id); err != nil {
		return Race{}, err
	}
	race := &storage.Race{ID: r.ID, Heat: match.NewPuzzleChallenge(game.Match, r.At), Guild: r.Guild, Channel: r.Channel, Locale: r.Locale}
	if err := s.store.SaveRaces(r.actor(), []*storage.Race{race}); err != nil {
		return Race{}, notSaved(errors.Join(err, s.NotShared(r, id)))
	}
	return s.Race(race.ID)
}
