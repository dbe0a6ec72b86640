package play

import (
	"context"
	"time"
)

// keepHouse deletes old data and checks the host's clock, each minute until ctx ends.
func (s *Service) keepHouse(ctx context.Context) {
	if !s.awaitService(ctx) {
		return
	}
	warned := false
	for now := range s.Every(ctx, time.Minute) {
		warned = s.warnOfHostClock(now, warned)
		if err := s.expire(ctx, now); err != nil {
			s.log.Error("delete old data", "error", err)
		}
	}
}

// awaitService waits until the trusted clock is known and the bot can be reached. It reports false once ctx has ended.
func (s *Service) awaitService(ctx context.Context) bool {
	_, err := s.SleepUntil(ctx, time.Time{})
	return err == nil && s.awaitReachable(ctx)
}

// expire retires idle games and deletes what has had its time, in steps between which moves are saved.
func (s *Service) expire(ctx context.Context, now time.Time) error {
	const breather = 50 * time.Millisecond
	if err := s.resume(now); err != nil {
		return err
	}
	for {
		retired, more, err := s.store.Expire(now)
		for _, id := range retired {
			s.announceStored(id)
		}
		if !more {
			return err
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(breather):
		}
	}
}

// warnOfHostClock warns once each time that the host's clock goes wrong, and reports whether it is.
func (s *Service) warnOfHostClock(now time.Time, warned bool) bool {
	const tolerated = time.Minute
	ahead := s.clock.host().Sub(now)
	wrong := ahead.Abs() > tolerated
	if wrong && !warned {
		s.log.Warn("this machine's clock differs from Discord's, which the bot goes by; switch on time synchronisation (NTP)",
			"ahead", ahead.Round(time.Second))
	}
	return wrong
}
