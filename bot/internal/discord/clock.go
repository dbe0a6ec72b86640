package discord

import (
	"context"
	"net/http"
	"sync"
	"time"
)

// oldestEvent is how late an event can come, when a resumed session replays it.
const oldestEvent = 5 * time.Minute

// clock follows Discord's time without ever reading the host's wall clock.
type clock struct {
	mu     sync.Mutex
	learnt time.Time // zero until Discord has said anything
	at     time.Time // when, by the monotonic clock
	// exact is set once more is known than a header's whole second.
	exact bool
}

// Now gives Discord's time, as learnt from Date headers and snowflakes and
// carried on by the monotonic clock. It is false until Discord has been heard.
// Until ExactNow is true it can be a second behind. It steps back if it proves to be ahead.
func (c *Client) Now() (time.Time, bool) {
	c.clock.mu.Lock()
	defer c.clock.mu.Unlock()
	if c.clock.learnt.IsZero() {
		return time.Time{}, false
	}
	return c.clock.learnt.Add(time.Since(c.clock.at)), true
}

// ExactNow is Now, but false until an event or SetClock has told the fraction of the second.
func (c *Client) ExactNow() (time.Time, bool) {
	c.clock.mu.Lock()
	exact := c.clock.exact
	c.clock.mu.Unlock()
	now, known := c.Now()
	return now, known && exact
}

// SetClock asks for the time over and over for a second, and so learns when the Date header turns.
func (c *Client) SetClock(ctx context.Context) {
	const step = 30 * time.Millisecond
	var asking sync.WaitGroup
	for began := time.Now(); time.Since(began) < time.Second+step && ctx.Err() == nil; time.Sleep(step) {
		asking.Go(func() {
			_, _ = c.do(ctx, request{action: "read the time", method: http.MethodGet, path: "/gateway"}) // the others will do
		})
	}
	asking.Wait()
	c.clock.markExact()
}

func (c *clock) markExact() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.exact = true
}

// learn takes the news that the time is at least earliest, and at most slack later.
// An exact clock makes up a small lag too slowly to show in a game's time.
func (c *clock) learn(earliest time.Time, slack time.Duration) {
	const smallLag, mostGain, secondsPerGain = 250 * time.Millisecond, 10 * time.Millisecond, 10_000
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	passed := now.Sub(c.at)
	switch lag := earliest.Sub(c.learnt.Add(passed)); {
	case c.exact && 0 < lag && lag <= smallLag:
		c.learnt, c.at = c.learnt.Add(passed+min(lag, mostGain, passed/secondsPerGain)), now
	case c.learnt.IsZero(), lag > 0, -lag > slack:
		c.learnt, c.at = earliest.UTC(), now
	}
}

func (c *clock) learnFromEvent(id ID) {
	c.learn(id.Time(), oldestEvent)
	c.markExact()
}

// learnFromAnswer allows for the header's whole seconds, and for its journey.
func (c *clock) learnFromAnswer(header http.Header, roundTrip time.Duration) {
	if date, err := http.ParseTime(header.Get("Date")); err == nil {
		c.learn(date, time.Second+roundTrip)
	}
}
