package play

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/minesweeper/minesweeper/storage"
)

// JobRound is the longest that a worker sleeps. No race is shorter, and it divides an hour, so each job is seen before it is due.
const JobRound = 30 * time.Second

// Worker does the jobs of one kind.
type Worker struct {
	Kind storage.JobKind
	// Name heads the one line that is logged for a round in which jobs failed.
	Name   string
	AtOnce int
	// Pace is what each job adds to the least length of a round.
	Pace time.Duration
	// Do changes the subject's record so that the job is no longer due. Otherwise it is called again in the next round.
	Do func(subject uint64, now time.Time) error
}

// Work does each of the workers' jobs when it falls due, until ctx ends. In a round, each worker waits for the one before.
func (s *Service) Work(ctx context.Context, workers ...Worker) {
	var next time.Time
	for {
		now, err := s.SleepUntil(ctx, next)
		if err != nil {
			return
		}
		var rounds []time.Time
		for _, w := range workers {
			rounds = append(rounds, s.workRound(ctx, w, now))
		}
		next = slices.MinFunc(rounds, time.Time.Compare)
	}
}

// workRound gives the time of the next round.
func (s *Service) workRound(ctx context.Context, w Worker, now time.Time) (next time.Time) {
	next, rested := now.Truncate(JobRound).Add(JobRound), now
	jobs, err := s.store.Jobs(w.Kind, next)
	var running errgroup.Group
	running.SetLimit(w.AtOnce)
	for _, job := range jobs {
		if job.Due.After(now) || ctx.Err() != nil {
			next = job.Due
			break
		}
		running.Go(func() error { return w.Do(job.Subject, now) })
		rested = rested.Add(w.Pace)
	}
	if err := errors.Join(err, running.Wait()); err != nil && ctx.Err() == nil {
		s.log.Warn(w.Name, "first_error", err)
	}
	if rested.After(next) {
		return rested
	}
	return next
}
