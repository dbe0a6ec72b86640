package discord

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"
)

const (
	mostTries = 5
	// longestQueue is how long a background call waits for its bucket.
	longestQueue = 2 * time.Hour
)

// retry makes a call's tries. A try that is slow is never given up for another,
// since it may be about to arrive: a further one is sent beside it, and the
// first success wins. The outcome is uncertain if any try may have taken effect.
func (c *Client) retry(ctx context.Context, r request) outcome {
	contentType, body, err := r.encode()
	if err != nil {
		return outcome{err: err}
	}
	patience, window := c.timing.of(r)
	global, lastStart := r.secret == "", endOf(ctx, window)
	if isBackground(ctx) {
		lastStart = endOf(ctx, longestQueue)
	}
	if err := c.limits.begin(ctx, r.bucket, global, lastStart); err != nil {
		return outcome{err: err}
	}
	if isBackground(ctx) {
		lastStart = endOf(ctx, window)
	}
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()

	results := make(chan outcome, mostTries)
	var sum outcome
	var tries, unanswered int
	start := func() {
		tries, unanswered = tries+1, unanswered+1
		running.Go(func() { results <- c.try(ctx, r, contentType, body) })
	}
	for start(); ; {
		var tooSlow <-chan time.Time
		if wait := patience * time.Duration(tries); !r.once && !isBackground(ctx) && tries < mostTries && time.Until(lastStart) > wait {
			tooSlow = time.After(wait)
		}
		if !sum.gather(results, &unanswered, tooSlow, patience) {
			if c.limits.begin(ctx, r.bucket, global, time.Now()) == nil {
				start()
			}
			continue
		}
		if sum.uncertain && r.doneCode != 0 && refusalOf(sum.err).code == r.doneCode {
			return outcome{}
		}
		if !sum.transient || sum.uncertain && r.once || tries == mostTries {
			return sum
		}
		pause := max(refusalOf(sum.err).retryAfter, backOff(c.timing.firstRetry, window, tries))
		if ctx.Err() != nil || time.Until(lastStart) < pause {
			return sum
		}
		c.log.Debug("retrying a request", "action", r.action, "in", pause, "error", sum.err)
		if sum.err = sleep(ctx, pause); sum.err == nil {
			sum.err = c.limits.begin(ctx, r.bucket, global, lastStart)
		}
		if sum.err != nil {
			return sum
		}
		start()
	}
}

// endOf gives the end of a span from now, or ctx's deadline if that is sooner.
func endOf(ctx context.Context, span time.Duration) time.Time {
	end := time.Now().Add(span)
	if deadline, ok := ctx.Deadline(); ok && deadline.Before(end) {
		return deadline
	}
	return end
}

// gather sums up the unanswered tries, and is false if tooSlow came first. After a
// final refusal it waits only briefly: that may be Discord's answer to a repeat,
// with the true answer to the first try still on its way.
func (o *outcome) gather(results <-chan outcome, unanswered *int, tooSlow <-chan time.Time, patience time.Duration) bool {
	var lastCall <-chan time.Time
	for *unanswered > 0 {
		select {
		case <-tooSlow:
			return false
		case <-lastCall:
			o.uncertain = true
			return true
		case result := <-results:
			*unanswered--
			if result.err == nil {
				*o = result
				return true
			}
			o.uncertain = o.uncertain || result.uncertain
			if lastCall == nil || !result.transient && IsAlreadyAcknowledged(o.err) {
				o.err, o.transient = result.err, result.transient
			}
			if !result.transient {
				tooSlow, lastCall = nil, time.After(patience)
			} else if refusalOf(result.err).retryAfter > 0 {
				tooSlow = nil
			}
		}
	}
	return true
}

// retryWhile repeats a call that the bot cannot run without, for as long as its
// failure may pass.
func (c *Client) retryWhile(ctx context.Context, mayPass func(error) bool, call func() error) error {
	for failures := 1; ; failures++ {
		err := call()
		if err != nil && ctx.Err() != nil {
			return ctx.Err()
		}
		if err == nil || !mayPass(err) {
			return err
		}
		pause := max(refusalOf(err).retryAfter, backOff(c.timing.firstReconnect, c.timing.lastReconnect, failures))
		c.log.Warn("waiting for Discord", "error", err, "retry_in", pause.Round(time.Millisecond))
		if err := sleep(ctx, pause); err != nil {
			return err
		}
	}
}

// backOff doubles with each failure from the first on, less up to half at
// random, so that calls which failed together do not return together.
func backOff(first, most time.Duration, failures int) time.Duration {
	pause := min(first<<min(failures-1, 20), most)
	return pause - rand.N(pause/2+1)
}

func sleep(ctx context.Context, pause time.Duration) error {
	if pause > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
	}
	return ctx.Err()
}
