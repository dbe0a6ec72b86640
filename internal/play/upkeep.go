package play

import (
	"context"
	"time"
)

// Run does the service's upkeep until ctx ends. It retires idle games and
// deletes what has expired, and does neither until the trusted clock is known.
func (s *Service) Run(ctx context.Context) {
	const interval, breather = time.Minute, 50 * time.Millisecond
	var due time.Time
	warned := false
	for {
		now, err := s.SleepUntil(ctx, due)
		if err != nil {
			return
		}
		warned = s.warnOfHostClock(now, warned)
		more, err := s.store.Sweep(now)
		if err != nil {
			s.log.Error("delete old data", "error", err)
		}
		if !more {
			due = now.Add(interval)
			continue
		}
		// Moves are saved between the steps.
		select {
		case <-ctx.Done():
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
