package play

import (
	"errors"
	"fmt"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/read"
	"github.com/minesweeper/minesweeper/storage"
)

// Contest is the error of a position with which no help is given, since it is still being played here.
type Contest struct {
	// Own marks a running game in which the asker has a place. HintFor is that game, if they can have a hint in this channel.
	Own     bool
	HintFor uint64
}

func (*Contest) Error() string { return "the position is still being played" }

func contestOf(r Request, game Snapshot) *Contest {
	contest := &Contest{Own: game.Admits(r.Player)}
	if contest.Own && game.Offers(Hint) && (game.Rules.Travels || game.Channel == r.Channel) {
		contest.HintFor = game.ID
	}
	return contest
}

// WhyNotSolve gives the refusal for a message that shows one of our games: a *Contest, or
// read.ErrFinished. It gives nil if there is no such game.
func (s *Service) WhyNotSolve(r Request, id uint64) error {
	game, err := s.Game(id)
	switch {
	case errors.Is(err, ErrGone):
		return nil
	case err != nil:
		return err
	case game.Over():
		return read.ErrFinished
	}
	return contestOf(r, game)
}

// checkNoContest compares the position only with views that have been shown, so a refusal tells of no hidden mine.
func (s *Service) checkNoContest(r Request, asked engine.View) error {
	games, err := s.runningGames(r)
	if err != nil {
		return fmt.Errorf("list the running games: %w", err)
	}
	position := newLikeness(asked)
	for _, game := range games {
		if position.showsGame(game.View) {
			return contestOf(r, game)
		}
	}
	dailies, err := s.dailyOpenings(r)
	if err != nil {
		return fmt.Errorf("load the dailies: %w", err)
	}
	races, err := s.raceOpenings(r)
	if err != nil {
		return fmt.Errorf("list the races: %w", err)
	}
	if slices.ContainsFunc(slices.Concat(dailies, races), position.holdsOpening) {
		return &Contest{}
	}
	return nil
}

// runningGames gives the player's games in every channel, and the co-op game that they could join in this one.
func (s *Service) runningGames(r Request) ([]Snapshot, error) {
	games, err := s.store.UnfinishedAnywhere(r.Player)
	if err != nil {
		return nil, err
	}
	if id, err := s.store.NewestCoop(r.Channel); err == nil {
		if coop, err := s.store.Game(id); err == nil {
			games = append(games, coop)
		}
	}
	return s.snapshots(games)
}

// dailyOpenings includes yesterday's, since an attempt may run over one midnight.
func (s *Service) dailyOpenings(r Request) (openings []engine.View, err error) {
	for _, mode := range []match.Mode{match.Daily, match.DailyPuzzle} {
		for day := match.DayOf(r.At); !day.Closed(r.At); day-- {
			board, err := s.store.Daily(mode, day)
			if errors.Is(err, storage.ErrNotFound) {
				continue
			} else if err != nil {
				return nil, err
			}
			attempt, err := board.AttemptDaily(mode, r.Player, day.Start())
			if err != nil {
				return nil, err
			}
			openings = append(openings, attempt.View())
		}
	}
	return openings, nil
}

// mostFarRaces bounds the work on a Saturday, when every server may have a cup. It costs about 1 ms a race.
const mostFarRaces = 200

// raceOpenings covers each race that the asker could have seen, and up to mostFarRaces of the others.
func (s *Service) raceOpenings(r Request) (openings []engine.View, err error) {
	races, err := s.store.OpenRaces()
	far := 0
	for _, race := range races {
		near := race.Channel == r.Channel || r.Guild != 0 && race.Guild == r.Guild || race.Heat.HasEntrant(r.Player)
		if !near && far >= mostFarRaces {
			continue
		}
		if opening, shown := race.Heat.ShownOpening(r.At); shown {
			openings = append(openings, opening)
			if !near {
				far++
			}
		}
	}
	return openings, err
}
