package play

import (
	"context"
	"sync"
	"time"
)

// clock is the time that games and timers go by. It is Discord's where that is
// known, since a host's own clock can be days out.
type clock struct {
	host func() time.Time

	mu       sync.Mutex
	trusted  func() (time.Time, bool)
	sleepers map[chan struct{}]time.Time
}

// TrustClock gives the service a clock that is right whenever it reports true.
func (s *Service) TrustClock(now func() (time.Time, bool)) {
	s.clock.mu.Lock()
	defer s.clock.mu.Unlock()
	s.clock.trusted = now
}

// TrustedNow reads the trusted clock, if it is known yet.
func (s *Service) TrustedNow() (now time.Time, known bool) {
	s.clock.mu.Lock()
	trusted := s.clock.trusted
	s.clock.mu.Unlock()
	if trusted == nil {
		return time.Time{}, false
	}
	return trusted()
}

// Now is the trusted time, or until that is known the host's.
func (s *Service) Now() time.Time {
	if now, known := s.TrustedNow(); known {
		return now
	}
	return s.clock.host()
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
		if now, known := s.TrustedNow(); known && !now.Before(due) {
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
	now, known := s.TrustedNow()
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
