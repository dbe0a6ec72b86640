package play

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// racesAtOnce lets the races that change together share their commits, as every server's cup may.
const racesAtOnce = 64

// raceEdit is one try at changing a loaded race.
type raceEdit struct {
	*storage.Race
	// games and attempts are the same matches, and are nil until they are needed.
	games    []*storage.Game
	attempts match.RaceAttempts
	// readOnly spares the save.
	readOnly bool
	// newAttempt and rematch are saved with the race.
	newAttempt *storage.Game
	rematch    *storage.Race
}

func (e *raceEdit) entrant(p match.Player) (match.Entrant, bool) {
	if i := slices.IndexFunc(e.Heat.Entrants, func(one match.Entrant) bool { return p != 0 && one.Player == p }); i >= 0 {
		return e.Heat.Entrants[i], true
	}
	return match.Entrant{}, false
}

func (s *Service) loadRace(id uint64) (*raceEdit, error) {
	race, err := s.store.Race(id)
	if err != nil {
		return nil, fmt.Errorf("load a race: %w", err)
	}
	return &raceEdit{Race: race}, nil
}

// loadAttempts leaves out a game that is gone or damaged, which must not hold up the others.
func (s *Service) loadAttempts(e *raceEdit) error {
	if e.attempts != nil {
		return nil
	}
	e.attempts = match.RaceAttempts{}
	for _, entrant := range e.Heat.Entrants {
		if entrant.Attempt == 0 {
			continue
		}
		if game, err := s.load(entrant.Attempt); err == nil {
			e.games, e.attempts[game.ID] = append(e.games, game), game.Match
		} else if !errors.Is(err, ErrGone) && !errors.Is(err, ErrDamaged) {
			return err
		}
	}
	return nil
}

// changeRace is the one path of every change to a race. It takes no attempt's
// lock: where a move and the race's end meet, the store refuses the later of the
// two saves, and that one is tried again.
func (s *Service) changeRace(r Request, id uint64, apply func(*raceEdit) error) error {
	return s.changeLoop(r, id, func() error { return s.tryChangeRace(r, id, apply) })
}

func (s *Service) postponeRace(id uint64, outage match.Outage) error {
	return s.locked(id, func() error {
		e, err := s.loadRace(id)
		if err == nil {
			err = s.loadAttempts(e)
		}
		if err != nil {
			return err
		}
		e.Heat.Postpone(e.attempts, outage)
		return s.saveRace(Request{}, e, e.games)
	})
}

// tryChangeRace settles the race first, so that a request never finds it open after its end.
func (s *Service) tryChangeRace(r Request, id uint64, apply func(*raceEdit) error) error {
	e, err := s.loadRace(id)
	if err != nil {
		return err
	}
	if ended, err := s.settle(e, r.At); err != nil {
		return err
	} else if ended {
		if err := s.saveRace(Request{}, e, e.games); err != nil {
			return err
		}
	}
	wasOpen := e.Heat.Ended.IsZero()
	if err := apply(e); err != nil || e.readOnly {
		return err
	}
	if e.newAttempt != nil {
		return s.saveRace(r, e, []*storage.Game{e.newAttempt})
	}
	if _, err := s.settle(e, r.At); err != nil {
		return err
	}
	if wasOpen && !e.Heat.Ended.IsZero() {
		return s.saveRace(Request{}, e, e.games)
	}
	return s.saveRace(r, e, nil)
}

// settle reads the attempts only if the race could be over, so that a crowd's presses of Play stay quick.
func (s *Service) settle(e *raceEdit, at time.Time) (ended bool, err error) {
	if !e.Heat.MayEnd(at) {
		return false, nil
	}
	if err := s.loadAttempts(e); err != nil {
		return false, err
	}
	return e.Heat.Settle(e.attempts, at), nil
}

func (s *Service) saveRace(by Request, e *raceEdit, games []*storage.Game) error {
	races := []*storage.Race{e.Race}
	if e.rematch != nil {
		races = append(races, e.rematch)
	}
	if err := s.store.SaveRaces(by.actor(), races, games...); err != nil {
		return notSaved(fmt.Errorf("save race %d: %w", e.ID, err))
	}
	for _, game := range games {
		if snap, err := s.snapshot(game); err == nil {
			s.watchers.tell(snap, by)
		}
	}
	return nil
}

// endDueRaces ends each race whose time is up, until ctx ends. It first settles
// every race, since the last move of one may have been saved just before a stop.
func (s *Service) endDueRaces(ctx context.Context) {
	if !s.awaitService(ctx) {
		return
	}
	races, err := s.openRaces()
	if err != nil {
		s.log.Error("list the open races", "error", err)
	}
	for _, race := range races {
		if heading, _ := s.RaceHeading(race.Subject); !heading.Kind.Rules().Unattended { // no move ends those
			s.settleAndTell(race.Subject, s.Now())
		}
	}
	s.Work(ctx, Worker{Kind: storage.EndRace, Name: "end races", AtOnce: racesAtOnce, Do: func(race uint64, now time.Time) error {
		s.settleAndTell(race, now)
		return nil
	}})
}

func (s *Service) openRaces() ([]storage.Job, error) {
	return s.store.Jobs(storage.EndRace, match.Forever.Start())
}

// settleAndTell ends a race if its end has come, and has whatever shows it drawn again.
func (s *Service) settleAndTell(id uint64, at time.Time) {
	if err := s.SettleRace(id, at); err != nil && !errors.Is(err, ErrGone) {
		s.log.Error("end a race", "race", id, "error", err)
	}
	s.watchers.tellOfRace(id)
}
