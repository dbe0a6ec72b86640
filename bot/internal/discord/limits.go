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
	globalBucket = "global"
	// A burst of 10 and 40 a second after it never pass Discord's 50 in a second.
	globalBurst   = 10
	globalSpacing = time.Second / 40
	// Spent buckets are forgotten in batches of at least this many.
	leastSweep = 256
)

// limits keeps calls from running into rate limits that Discord has announced,
// since an address that earns too many 429s is banned. It remembers only
// buckets that are spent.
type limits struct {
	mu         sync.Mutex
	spentUntil map[string]time.Time
	sweepAt    int
	// globalTurn is when the next bot-token call would go if there were no burst.
	globalTurn time.Time
}

// wait blocks until a call may start, or fails at once if that is after latest.
func (l *limits) wait(ctx context.Context, bucket string, global bool, latest time.Time) error {
	if bucket == "" && !global {
		return ctx.Err()
	}
	start, ok := l.reserve(bucket, global, latest)
	if !ok {
		return fmt.Errorf("%w for another %v", errRateLimited, time.Until(start).Round(time.Millisecond))
	}
	return sleep(ctx, time.Until(start))
}

func (l *limits) reserve(bucket string, global bool, latest time.Time) (start time.Time, ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	start = later(now, l.spentUntil[bucket])
	turn := later(later(now, l.globalTurn), l.spentUntil[globalBucket])
	if global {
		start = later(later(start, l.spentUntil[globalBucket]), turn.Add(-(globalBurst-1)*globalSpacing))
	}
	if start.After(later(now, latest)) {
		return start, false
	}
	if global {
		l.globalTurn = turn.Add(globalSpacing)
	}
	return start, true
}

// note holds a bucket whose last call an answer's headers report.
func (l *limits) note(bucket string, header http.Header) {
	if bucket != "" && header.Get("X-Ratelimit-Remaining") == "0" {
		l.hold(bucket, headerSeconds(header, "X-Ratelimit-Reset-After"))
	}
}

func (l *limits) hold(bucket string, pause time.Duration) {
	if bucket == "" {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	if l.spentUntil == nil {
		l.spentUntil = map[string]time.Time{}
	}
	if len(l.spentUntil) >= l.sweepAt {
		maps.DeleteFunc(l.spentUntil, func(_ string, until time.Time) bool { return !until.After(now) })
		l.sweepAt = 2*len(l.spentUntil) + leastSweep
	}
	l.spentUntil[bucket] = later(l.spentUntil[bucket], now.Add(pause))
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
