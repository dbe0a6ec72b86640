package play

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

// RaceHeading says what a race is, and where it is shown.
type RaceHeading struct {
	ID uint64
	// Revision rises with each change to the race itself. A move in an attempt is none, unless the heat keeps its result.
	Revision uint64
	// Message is zero unless it can be edited through its channel. Locale is its language.
	Channel, Message uint64
	Locale           string

	Kind  match.HeatKind
	Level engine.Level
	Board match.Board
	Limit time.Duration
	// Rating is that of a challenge's puzzle.
	Rating int
	// A lobby that was called off is Over, and never Started.
	Started, Over   bool
	TakesLatecomers bool
	// Deserted marks an unattended race that is over, and that nobody entered.
	Deserted bool
	// Deadline is when the lobby closes, or the race ends.
	Deadline time.Time
	// Starter alone may start the race, until AnyoneStarts.
	Starter      match.Player
	AnyoneStarts time.Time
}

// Running reports whether the race has started and is not over.
func (h RaceHeading) Running() bool { return h.Started && !h.Over }

// Race is a race as anyone may see it. It holds nothing of the board.
type Race struct {
	RaceHeading
	// Places are the standings, or in a lobby the entrants in the order that they joined.
	Places []match.RacePlace
	// Names are the players' own text.
	Names map[match.Player]string
	// AllDone holds when nobody who has entered has anything left to play.
	AllDone bool
}

// PlaceOf gives the index of the player's place, or -1.
func (r Race) PlaceOf(p match.Player) int {
	return slices.IndexFunc(r.Places, func(place match.RacePlace) bool { return p != 0 && place.Player == p })
}

// Winner gives the first place of a race that is over, if it has one. A forgotten winner is player zero.
func (r Race) Winner() (match.RacePlace, bool) {
	if !r.Over || len(r.Places) == 0 || r.Places[0].Rank != 1 {
		return match.RacePlace{}, false
	}
	return r.Places[0], true
}

func (e *raceEdit) heading() RaceHeading {
	h := &e.Heat
	return RaceHeading{
		ID: e.ID, Revision: e.Revision(), Channel: e.Channel, Message: e.Message, Locale: e.Locale,
		Kind: h.Kind, Level: h.Level, Board: h.Board, Limit: h.Limit, Rating: h.Setup.Rating,
		Started: !h.Started.IsZero(), Over: !h.Ended.IsZero(), TakesLatecomers: h.TakesLatecomers(),
		Deadline: h.Deadline(), Starter: h.Starter(), AnyoneStarts: h.AnyoneStarts(),
		Deserted: h.Kind.Rules().Unattended && !h.Ended.IsZero() && len(h.Entrants) == 0,
	}
}

// RaceHeading is the part of Race that costs no reading of attempts.
func (s *Service) RaceHeading(id uint64) (RaceHeading, error) {
	e, err := s.loadRace(id)
	if err != nil {
		return RaceHeading{}, err
	}
	return e.heading(), nil
}

// Race gives a race as it stands. It takes no lock, so no move waits for it.
func (s *Service) Race(id uint64) (Race, error) { return s.raceNaming(id, math.MaxInt) }

// RaceLeaders is Race with only the names that an ordinary race has room for and a challenger's, which is all that a public message shows.
func (s *Service) RaceLeaders(id uint64) (Race, error) { return s.raceNaming(id, match.MaxEntrants) }

func (s *Service) raceNaming(id uint64, most int) (Race, error) {
	e, err := s.loadRace(id)
	if err == nil && !e.Heat.Kind.Rules().ResultsOnly {
		err = s.loadAttempts(e)
	}
	if err != nil {
		return Race{}, err
	}
	race := Race{RaceHeading: e.heading(), Places: e.Heat.Standings(e.attempts), AllDone: e.Heat.AllDone(e.attempts)}
	var players []match.Player
	for i := range race.Places {
		if place := &race.Places[i]; i < most || place.IsChallenger() {
			players = append(players, place.Player)
		}
	}
	if race.Names, err = s.store.Names(players...); err != nil {
		return Race{}, fmt.Errorf("load names: %w", err)
	}
	return race, nil
}

// RaceToResume gives the player's latest race in the channel that is open or has only just ended,
// unless they are playing in it. used is when they last did anything in it. The error may be ErrGone.
func (s *Service) RaceToResume(r Request) (race Race, used time.Time, err error) {
	const mostSearched, justEnded = 20, time.Hour
	entered, err := s.store.RacesOf(r.Player, mostSearched)
	if err != nil {
		return Race{}, used, fmt.Errorf("list races: %w", err)
	}
	for _, one := range entered {
		if ended := one.Heat.Ended; one.Channel != r.Channel || !ended.IsZero() && r.At.Sub(ended) > justEnded {
			continue
		}
		if race, err = s.Race(one.ID); err != nil {
			return Race{}, used, err
		}
		own := race.PlaceOf(r.Player)
		if own < 0 || race.Places[own].State == match.Running {
			continue
		}
		used = cmp.Or(one.Heat.Started, one.Heat.Created)
		if attempt, err := s.load(race.Places[own].Attempt); err == nil {
			used = s.lastUsedBy(r.Player)(attempt)
		}
		return race, used, nil
	}
	return Race{}, used, ErrGone
}
