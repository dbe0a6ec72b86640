package web

import (
	"time"

	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
)

// standingsEvery is how often a racer's page hears of the others.
const standingsEvery = time.Second

// recentRace spares a race's pages from each reading every attempt.
type recentRace struct {
	race play.Race
	read time.Time
}

func (s *Server) race(id uint64) (play.Race, error) {
	var known recentRace
	s.races.Update(id, func(stored *recentRace) { known = *stored })
	if time.Since(known.read) < standingsEvery/2 {
		return known.race, nil
	}
	race, err := s.games.Race(id)
	if err == nil {
		s.races.Update(id, func(stored *recentRace) { *stored = recentRace{race, time.Now()} })
	}
	return race, err
}

// followRace gives the standings if they have changed, and looks again later unless they are final.
func (s *session) followRace() *update {
	race, err := s.race(s.game.Heat)
	if s.raceDue = nil; err != nil {
		return nil // the attempt can be played without them
	}
	if !race.Over {
		s.raceDue = time.After(standingsEvery)
	}
	line := narrate.Standings(s.words, race, s.pass.Player)
	if line == s.standings {
		return nil
	}
	s.standings = line
	return &update{Standings: line}
}
