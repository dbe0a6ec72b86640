package play

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

// raceRound is the longest that the timer sleeps. No race is shorter, so each is seen before it is due.
const raceRound = 30 * time.Second

// RunRaces ends each race when its entrants are done or its time is up, until
// ctx ends. It calls changed, from more than one goroutine, for a race that it
// has ended or in which someone has moved, and at the start for each that is open.
func (s *Service) RunRaces(ctx context.Context, changed func(race uint64)) {
	moves := s.NewFeed(func(c Change) bool { return c.Game.Heat != 0 && c.By.Player != 0 })
	var following sync.WaitGroup
	defer following.Wait()
	following.Go(func() {
		moves.Each(ctx, func(c Change) {
			if c.Game.Over() {
				s.settleOrLog(c.Game.Heat, c.By.At)
			}
			changed(c.Game.Heat)
		})
	})
	var next time.Time
	for {
		now, err := s.SleepUntil(ctx, next)
		if err != nil {
			return
		}
		next = s.settleDueRaces(now, next.IsZero(), changed)
	}
}

// settleDueRaces gives the time to look again. After a restart it settles every
// race, since the last move of one may have been saved just before the stop.
func (s *Service) settleDueRaces(now time.Time, afterRestart bool, changed func(uint64)) (next time.Time) {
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
			s.settleOrLog(race.ID, now)
			changed(race.ID)
		}
		if due.After(now) && due.Before(next) {
			next = due
		}
	}
	return next
}

func (s *Service) settleOrLog(id uint64, at time.Time) {
	if err := s.SettleRace(id, at); err != nil && !errors.Is(err, ErrGone) {
		s.log.Error("end a race", "race", id, "error", err)
	}
}
