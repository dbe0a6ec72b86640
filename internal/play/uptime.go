package play

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/support/recent"
)

// noteUptimeEvery is the most by which a crash makes an outage seem longer than it was.
const noteUptimeEvery = 30 * time.Second

// uptime follows when players can reach the bot, so that no outage counts as their silence.
type uptime struct {
	// up is false from the start, and from when the bot is found cut off, until resume has made up for that.
	up atomic.Bool
	// mu is held while the stored uptime changes.
	mu sync.Mutex
}

// resume ends an outage, if there is one. Every change calls it first, since a request proves that the bot can be reached.
func (s *Service) resume(now time.Time) error {
	if s.uptime.up.Load() {
		return nil
	}
	return s.noteUptime(now)
}

func (s *Service) noteUptime(now time.Time) error {
	const mostOutages = 64
	s.uptime.mu.Lock()
	defer s.uptime.mu.Unlock()
	stored, err := s.store.Uptime()
	if err != nil {
		return err
	}
	if !s.uptime.up.Load() && !stored.Seen.IsZero() && now.After(stored.Seen) {
		outage := match.Outage{From: stored.Seen, To: now}
		if err := s.postponeRaces(outage); err != nil {
			return err
		}
		stored.Outages = recent.Append(stored.Outages, outage, mostOutages)
	}
	stored.Seen = now
	if err := s.store.PutUptime(stored); err != nil {
		return notSaved(err)
	}
	s.uptime.up.Store(true)
	return nil
}

func (s *Service) postponeRaces(outage match.Outage) error {
	races, err := s.openRaces()
	var running errgroup.Group
	running.SetLimit(racesAtOnce)
	for _, race := range races {
		running.Go(func() error {
			if err := s.postponeRace(race.Subject, outage); !errors.Is(err, ErrDamaged) && !errors.Is(err, ErrGone) {
				return err
			}
			return nil // a race that cannot be read must not hold up every move
		})
	}
	return errors.Join(err, running.Wait())
}

// keepUptime notes that the bot can be reached, for as long as it can, and once more when ctx ends.
func (s *Service) keepUptime(ctx context.Context) {
	note := func(now time.Time) {
		if err := s.noteUptime(now); err != nil {
			s.log.Error("note that the bot is running", "error", err)
		}
	}
	for range s.Every(ctx, noteUptimeEvery) {
		if !s.clock.isReachable() {
			s.uptime.up.Store(false)
		}
		if s.awaitReachable(ctx) {
			note(s.Now())
		}
	}
	if now, known := s.trustedNow(); known && s.uptime.up.Load() {
		note(now)
	}
}

// awaitReachable reports false once ctx has ended.
func (s *Service) awaitReachable(ctx context.Context) bool {
	const lookEvery = 50 * time.Millisecond
	for ctx.Err() == nil && !s.clock.isReachable() {
		select {
		case <-ctx.Done():
		case <-time.After(lookEvery):
		}
	}
	return ctx.Err() == nil
}

// outages gives none if they cannot be read, and the change in hand then fails for the same cause.
func (s *Service) outages() match.Outages {
	stored, _ := s.store.Uptime()
	return stored.Outages
}
