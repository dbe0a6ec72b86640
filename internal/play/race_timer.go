package play

import (
	"context"
	"errors"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

// raceRound is the longest that the timer sleeps. No race is shorter, so each is seen before it is due.
const raceRound = 30 * time.Second

// endDueRaces ends each race whose time is up, until ctx ends.
func (s *Service) endDueRaces(ctx context.Context) {
	if !s.awaitService(ctx) {
		return
	}
	var next time.Time
	for {
		now, err := s.SleepUntil(ctx, next)
		if err != nil {
			return
		}
		next = s.settleDueRaces(now, next.IsZero())
	}
}

// settleDueRaces gives the time to look again. After a restart it settles every
// race, since the last move of one may have been saved just before the stop.
func (s *Service) settleDueRaces(now time.Time, afterRestart bool) (next time.Time) {
	next = now.Add(raceRound)
	dueBy := next
	if afterRestart {
		dueBy = next.Add(match.LongestRace)
	}
	races, err := s.store.OpenRaces(dueBy)
	if err != nil {
		s.log.Error("list the open races", "error", err)
	}
	for _, race := range races {
		due := race.Heat.Due()
		if afterRestart || !due.After(now) {
			s.settleAndTell(race.ID, now)
		}
		if due.After(now) && due.Before(next) {
			next = due
		}
	}
	return next
}

// settleAndTell ends a race if its end has come, and has whatever shows it drawn again.
func (s *Service) settleAndTell(id uint64, at time.Time) {
	if err := s.SettleRace(id, at); err != nil && !errors.Is(err, ErrGone) {
		s.log.Error("end a race", "race", id, "error", err)
	}
	s.watchers.tellOfRace(id)
}
