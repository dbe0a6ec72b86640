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
	// doubt is the most that the clock can be behind.
	doubt time.Duration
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

// SetClock learns when the Date header turns, from a few requests that each halve
// the doubt. It waits out an outage, and returns early if an event tells the time.
func (c *Client) SetClock(ctx context.Context) {
	const halvings = 6 // of a second, to 16 ms
	// Discord asks that /gateway be called only once, and a cache may answer it.
	probe := request{action: "read the time", method: http.MethodGet, path: "/applications/@me", bucket: "clock", once: true}
	var roundTrip time.Duration
	ask := func() error {
		if _, exact := c.ExactNow(); exact {
			return nil
		}
		if err := sleep(ctx, c.clock.untilTurn(roundTrip/2)); err != nil {
			return err
		}
		sent := time.Now()
		_, err := c.do(ctx, probe)
		roundTrip = time.Since(sent)
		return err
	}
	mayPass := func(err error) bool { return !IsTokenRefused(err) }
	for range halvings {
		if c.retryWhile(ctx, mayPass, ask) != nil {
			return // the bot is stopping, or Listen will report the token
		}
	}
	c.clock.markExact()
}

// untilTurn gives the wait after which a request with this journey ahead of it is
// as likely to reach Discord before a second turns as after.
func (c *clock) untilTurn(journey time.Duration) time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	arrival := c.learnt.Add(time.Since(c.at) + c.doubt/2 + journey)
	return time.Second - time.Duration(arrival.Nanosecond())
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
	case c.learnt.IsZero(), lag > c.doubt, -lag > slack:
		c.learnt, c.at, c.doubt = earliest.UTC(), now, slack
	case lag > 0:
		c.learnt, c.at, c.doubt = earliest.UTC(), now, min(c.doubt-lag, slack)
	default:
		c.doubt = min(c.doubt, lag+slack)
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
