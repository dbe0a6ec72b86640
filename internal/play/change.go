package play

import (
	"errors"
	"fmt"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/support/recent"
	"github.com/minesweeper/minesweeper/storage"
)

// Turn is a game after a request, with what that request did.
type Turn struct {
	Snapshot
	// Started marks a game that the request made, and StartedClock a preset board that it was the first to show.
	Started, StartedClock bool
	// Accepted marks a challenge that the request took up.
	Accepted bool
	// Displaced is the board of a game without progress that was dropped, unasked, to make room.
	Displaced *engine.Spec
	// Played are the plain moves that changed the board, and Skipped the moves that had nothing to do.
	Played  []engine.Move
	Skipped []Skip
	// Stopped marks a batch whose later moves were dropped after a mine.
	Stopped bool
	// SweepHeld marks a sweep that was dropped, since others had set flags that its player had not seen.
	SweepHeld bool
	// Undone is the mine whose opening the request took back.
	Undone *engine.Cell
	// Miss is a puzzle's move that was not played, since nothing proved it right.
	Miss *Miss
	// FirstOpen marks the move that dealt the board.
	FirstOpen bool
	// FellBack marks the deal of a lesser kind of board than was wanted.
	FellBack bool
	// StreamPlayed is the highest number played from the batch's stream.
	StreamPlayed uint64

	Hint *solver.Step
	// Odds is each cell's chance of a mine, in reading order.
	Odds []float64
}

// edit is one try at changing a loaded game.
type edit struct {
	Request
	game  *storage.Game
	match *match.Match
	turn  Turn
	// readOnly spares the save.
	readOnly bool
	// sequel is a new game, which is saved with this one and given in its place.
	sequel *storage.Game
}

// change is the one path of every change to a game. An error from apply becomes
// a Refusal, and nothing is saved.
func (s *Service) change(r Request, id uint64, apply func(*edit) error) (Turn, error) {
	var turn *Turn
	var outdated uint64
	err := s.changeLoop(r, id, func() (err error) {
		turn, err = s.tryChange(r, id, func(e *edit) error {
			before := e.match.State()
			err := apply(e)
			if e.game.Match.State() != before {
				outdated = e.game.Prequel
			}
			return err
		})
		return err
	})
	if err != nil {
		return Turn{}, err
	}
	if outdated != 0 {
		// The game before this one tells how this one stands, so what shows it must be drawn again.
		_, _ = s.change(Request{At: r.At}.Another(), outdated, func(*edit) error { return nil }) // it may be gone
	}
	return *turn, nil
}

// changeLoop is how every request changes a game or a race.
func (s *Service) changeLoop(r Request, id uint64, try func() error) error {
	if err := s.resume(r.At); err != nil {
		return err
	}
	return s.locked(id, try)
}

// locked runs a change to a game or a race, whose IDs never meet. It tries again
// if the store has changed it meanwhile, as to retire it or to forget a player.
func (s *Service) locked(id uint64, try func() error) error {
	defer s.gameLocks.lock(id)()
	// At a race's end, each entrant may have one last save under way.
	for range match.MaxEntrants {
		if err := try(); !errors.Is(err, storage.ErrConflict) {
			return err
		}
	}
	return try()
}

// note changes what is kept about a game but never shown, so it tells no watcher.
// It saves the game if apply reports a change.
func (s *Service) note(id uint64, apply func(*storage.Game) (changed bool, err error)) (changed bool, err error) {
	err = s.locked(id, func() error {
		game, err := s.load(id)
		if err != nil {
			return err
		}
		changed, err = apply(game)
		if err != nil || !changed {
			return err
		}
		_, err = s.store.Save(storage.Actor{}, game)
		return notSaved(err)
	})
	return changed && err == nil, err
}

// changeOwn is change for a game in which the player must have a place.
func (s *Service) changeOwn(r Request, id uint64, apply func(*edit) error) (Turn, error) {
	return s.change(r, id, func(e *edit) error {
		if !e.match.Admits(r.Player) {
			return match.ErrNotYours
		}
		return apply(e)
	})
}

// changeRunning is changeOwn for a game that must be running.
func (s *Service) changeRunning(r Request, id uint64, apply func(*edit) error) (Turn, error) {
	return s.changeOwn(r, id, func(e *edit) error {
		if e.match.State() != match.Running {
			return match.ErrNotRunning
		}
		return apply(e)
	})
}

// tryChange gives a pointer because a Turn is large, and each open tap board keeps a stack that fits its deepest call.
func (s *Service) tryChange(r Request, id uint64, apply func(*edit) error) (_ *Turn, err error) {
	game := s.lastSaved.take(id)
	kept := game != nil
	if !kept {
		if game, err = s.load(id); err != nil {
			return nil, err
		}
	}
	if slices.Contains(game.Recent, r.ID) {
		return nil, ErrRepeated
	}
	e := &edit{Request: r, game: game, match: game.Match}
	switch err := apply(e); {
	case kept && (err != nil || e.readOnly):
		return s.tryChange(r, id, apply) // with nothing to save, only a fresh load shows that the game is current
	case err != nil:
		return nil, s.refuse(e, err)
	case e.readOnly:
		e.turn.Snapshot, err = s.snapshot(game)
		return &e.turn, err
	}
	const remembered = 16
	game.Recent = recent.Append(game.Recent, r.ID, remembered)
	if e.sequel != nil {
		e.turn.Started = true
		if e.match.Rules().Shared() {
			e.sequel.Prequel = id
		}
		return &e.turn, s.save(e.Request, &e.turn, game, e.sequel)
	}
	err = s.save(e.Request, &e.turn, game)
	if err == nil && r.Input == match.Tap && !e.turn.Over() {
		s.lastSaved.keep(game)
	}
	return &e.turn, err
}

func (s *Service) load(id uint64) (*storage.Game, error) {
	game, err := s.store.Game(id)
	if err != nil {
		return nil, fmt.Errorf("load game %d: %w", id, err)
	}
	return game, nil
}

// refuse reads the game again, since a failed edit may have changed the copy in hand.
func (s *Service) refuse(e *edit, cause error) error {
	snap, err := s.Game(e.game.ID)
	if err != nil {
		return err
	}
	return &Refusal{cause, snap, e.match.SitsOutUntil(e.Player)}
}

// save stores the games together and tells their watchers. It makes the turn show the last.
func (s *Service) save(r Request, turn *Turn, games ...*storage.Game) error {
	markUsed(games[len(games)-1], r)
	ended, err := s.store.Save(r.actor(), games...)
	if full, ok := errors.AsType[*storage.NoRoom](err); ok {
		return s.tooManyGames(full)
	}
	if err != nil {
		return notSaved(fmt.Errorf("save game %d: %w", games[0].ID, err))
	}
	for _, game := range ended {
		if game.ID != r.GiveUp && !game.Match.Rules().Fleeting {
			turn.Displaced = new(game.Match.Settings().Spec)
		}
		s.announceEnded(game)
	}
	for _, game := range games {
		if turn.Snapshot, err = s.snapshot(game); err != nil {
			return err
		}
		s.watchers.tell(turn.Snapshot, r)
	}
	return nil
}

func markUsed(g *storage.Game, r Request) {
	seat := slices.Index(g.Match.Players(), r.Player)
	if seat < 0 {
		return
	}
	for len(g.Used) <= seat {
		g.Used = append(g.Used, g.Match.Record().Created)
	}
	g.Used[seat] = r.At
}
