package play

import (
	"context"
	"iter"
	"sync"
	"time"
)

// clock is the time that games and timers go by. It is Discord's where that is
// known, since a host's own clock can be days out.
type clock struct {
	host func() time.Time

	mu        sync.Mutex
	trusted   func() (time.Time, bool)
	reachable func() bool
	sleepers  map[chan struct{}]time.Time
}

// TrustClock gives the service a clock that is right whenever it reports true,
// and a test of whether players can reach the bot.
func (s *Service) TrustClock(now func() (time.Time, bool), reachable func() bool) {
	s.clock.mu.Lock()
	s.clock.trusted, s.clock.reachable = now, reachable
	s.clock.mu.Unlock()
	s.Tick()
}

func (c *clock) isReachable() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.reachable()
}

// trustedNow reads the trusted clock, if it is known yet.
func (s *Service) trustedNow() (now time.Time, known bool) {
	s.clock.mu.Lock()
	trusted := s.clock.trusted
	s.clock.mu.Unlock()
	if trusted == nil {
		return time.Time{}, false
	}
	return trusted()
}

// Now is the trusted time, or until that is known the host's. It has whole
// milliseconds, as stored times do, so that a result reads the same once it is stored.
func (s *Service) Now() time.Time {
	now, known := s.trustedNow()
	if !known {
		now = s.clock.host()
	}
	return now.Truncate(time.Millisecond)
}

// Every yields the trusted time as soon as it is known, and then at each multiple of the interval, until ctx ends.
func (s *Service) Every(ctx context.Context, interval time.Duration) iter.Seq[time.Time] {
	return func(yield func(time.Time) bool) {
		var due time.Time
		for {
			now, err := s.SleepUntil(ctx, due)
			if err != nil || !yield(now) {
				return
			}
			due = now.Truncate(interval).Add(interval)
		}
	}
}

// SleepUntil waits until the trusted clock is known to have reached a time, and
// gives its reading. It fails only when ctx ends.
func (s *Service) SleepUntil(ctx context.Context, due time.Time) (time.Time, error) {
	c, wake := &s.clock, make(chan struct{}, 1)
	c.mu.Lock()
	if c.sleepers == nil {
		c.sleepers = map[chan struct{}]time.Time{}
	}
	c.sleepers[wake] = due
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.sleepers, wake)
	}()
	for ctx.Err() == nil {
		pause := time.Second
		if now, known := s.trustedNow(); known && !now.Before(due) {
			return now, nil
		} else if known {
			pause = min(due.Sub(now), time.Minute)
		}
		select {
		case <-ctx.Done():
		case <-wake:
		case <-time.After(pause):
		}
	}
	return time.Time{}, ctx.Err()
}

// Tick wakes the sleepers that are due. Call it when the trusted clock may have jumped.
func (s *Service) Tick() {
	now, known := s.trustedNow()
	s.clock.mu.Lock()
	defer s.clock.mu.Unlock()
	for wake, due := range s.clock.sleepers {
		if known && !now.Before(due) {
			select {
			case wake <- struct{}{}:
			default:
			}
		}
	}
}
