package discord

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"strconv"
	"sync"
	"time"
)

const (
	// A burst of 10 and 40 a second after it never pass Discord's 50 in a second.
	globalBurst   = 10
	globalSpacing = time.Second / 40
	// usualLimit is how many calls a bucket may have under way before Discord has described it.
	usualLimit = 5
	// Idle buckets are forgotten in batches of at least this many.
	leastSweep = 256
)

// limits keeps calls from running into rate limits that Discord has announced,
// since an address that earns too many 429s is banned. It remembers a bucket
// only until it has refilled.
type limits struct {
	mu      sync.Mutex
	buckets map[string]*bucket
	sweepAt int
	// globalTurn is when the next bot-token call would go if there were no burst.
	globalTurn time.Time
	// globalHeld is when a global 429 is over.
	globalHeld time.Time
	// lull is held by the one background call that is next in line.
	lull chan struct{}
}

func newLimits() *limits {
	return &limits{buckets: map[string]*bucket{}, lull: make(chan struct{}, 1)}
}

// bucket is one route's limit in one channel, or for one token.
type bucket struct {
	limit, remaining int
	refills          time.Time
	underWay         int
	// changed is made when someone waits, and closed when a call ends.
	changed chan struct{}
}

type backgroundKey struct{}

// Background marks calls that no player waits for, such as scheduled posts. They
// use only what other calls leave of the global limit, and wait their turn for
// as long as ctx lasts.
func Background(ctx context.Context) context.Context {
	return context.WithValue(ctx, backgroundKey{}, true)
}

func isBackground(ctx context.Context) bool { return ctx.Value(backgroundKey{}) != nil }

// begin blocks until a call may start, or fails as soon as that proves to be
// after latest. After a success, end must follow.
func (l *limits) begin(ctx context.Context, key string, global bool, latest time.Time) error {
	if err := l.enterBucket(ctx, key, latest); err != nil {
		return err
	}
	err := ctx.Err()
	switch {
	case global && isBackground(ctx):
		err = l.awaitLull(ctx)
	case global:
		err = l.awaitTurn(ctx, latest)
	}
	if err != nil {
		l.end(key, nil)
	}
	return err
}

func (l *limits) enterBucket(ctx context.Context, key string, latest time.Time) error {
	if key == "" {
		return nil
	}
	for ctx.Err() == nil {
		changed, until, spent := l.tryBucket(key)
		switch {
		case changed == nil:
			return nil
		case spent && until.After(latest), !time.Now().Before(latest):
			return limitedUntil(until)
		case until.IsZero() || until.After(latest):
			until = latest
		}
		select {
		case <-changed:
		case <-time.After(time.Until(until)):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// tryBucket gives a nil channel if it counted the call in. Otherwise it says when
// the bucket refills, if that is known, and whether no room can come before then.
func (l *limits) tryBucket(key string) (changed <-chan struct{}, refills time.Time, spent bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now, b := time.Now(), l.bucket(key)
	if !now.Before(b.refills) {
		b.remaining, b.refills = b.limit, time.Time{}
	}
	if b.underWay < b.remaining {
		b.underWay++
		return nil, refills, false
	}
	if b.changed == nil {
		b.changed = make(chan struct{})
	}
	return b.changed, b.refills, b.remaining == 0
}

func (l *limits) bucket(key string) *bucket {
	if l.buckets[key] == nil {
		if now := time.Now(); len(l.buckets) >= l.sweepAt {
			maps.DeleteFunc(l.buckets, func(_ string, b *bucket) bool { return b.idle(now) })
			l.sweepAt = 2*len(l.buckets) + leastSweep
		}
		l.buckets[key] = &bucket{limit: usualLimit}
	}
	return l.buckets[key]
}

func (b *bucket) idle(now time.Time) bool { return b.underWay == 0 && !now.Before(b.refills) }

// end counts a call out, and learns what its answer's headers say of the bucket.
func (l *limits) end(key string, header http.Header) {
	if key == "" {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	now, b := time.Now(), l.bucket(key)
	b.underWay--
	if limit, err := strconv.Atoi(header.Get("X-Ratelimit-Limit")); err == nil && limit > 0 {
		b.limit = limit
	}
	if remaining, err := strconv.Atoi(header.Get("X-Ratelimit-Remaining")); err == nil {
		if now.Before(b.refills) { // Answers can overtake each other.
			remaining = min(remaining, b.remaining)
		}
		b.remaining, b.refills = remaining, later(b.refills, now.Add(headerSeconds(header, "X-Ratelimit-Reset-After")))
	}
	if b.changed != nil {
		close(b.changed)
		b.changed = nil
	} else if b.idle(now) {
		delete(l.buckets, key)
	}
}

// hold obeys a 429.
func (l *limits) hold(key string, global bool, pause time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	until := time.Now().Add(pause)
	if global {
		l.globalHeld = later(l.globalHeld, until)
	}
	if key != "" {
		b := l.bucket(key)
		b.remaining, b.refills = 0, later(b.refills, until)
	}
}

// awaitTurn books the next place under the global limit.
func (l *limits) awaitTurn(ctx context.Context, latest time.Time) error {
	l.mu.Lock()
	now := time.Now()
	turn := later(later(now, l.globalTurn), l.globalHeld)
	start := later(later(now, l.globalHeld), turn.Add(-(globalBurst-1)*globalSpacing))
	inTime := !start.After(later(now, latest))
	if inTime {
		l.globalTurn = turn.Add(globalSpacing)
	}
	l.mu.Unlock()
	if !inTime {
		return limitedUntil(start)
	}
	return sleep(ctx, time.Until(start))
}

// awaitLull never books ahead, so the burst stays whole for calls that a player waits for.
func (l *limits) awaitLull(ctx context.Context) error {
	select {
	case l.lull <- struct{}{}:
		defer func() { <-l.lull }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for {
		l.mu.Lock()
		turn := later(l.globalTurn, l.globalHeld)
		wait := time.Until(turn)
		if wait <= 0 { // a timer that fires a little late must not slow thousands of posts
			l.globalTurn = later(turn, time.Now().Add(-globalSpacing/2)).Add(globalSpacing)
		}
		l.mu.Unlock()
		if err := sleep(ctx, wait); err != nil || wait <= 0 {
			return err
		}
	}
}

func limitedUntil(until time.Time) error {
	return fmt.Errorf("%w for another %v", errRateLimited, max(time.Until(until), 0).Round(time.Millisecond))
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// headerSeconds gives zero for a header that is absent or no number.
func headerSeconds(header http.Header, name string) time.Duration {
	n, _ := strconv.ParseFloat(header.Get(name), 64)
	return seconds(n)
}

func seconds(n float64) time.Duration {
	const day = 24 * 60 * 60
	if n > 0 {
		return time.Duration(min(n, day) * float64(time.Second))
	}
	return 0
}
