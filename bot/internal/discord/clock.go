package discord

import (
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
}

// Now gives Discord's time, as learnt from Date headers and snowflakes and
// carried on by the monotonic clock. It is false until Discord has been heard.
// It can be a second or so behind, and steps back if it proves to be ahead.
func (c *Client) Now() (time.Time, bool) {
	c.clock.mu.Lock()
	defer c.clock.mu.Unlock()
	if c.clock.learnt.IsZero() {
		return time.Time{}, false
	}
	return c.clock.learnt.Add(time.Since(c.clock.at)), true
}

// learn takes the news that the time is at least earliest, and at most slack later.
func (c *clock) learn(earliest time.Time, slack time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	if lead := c.learnt.Add(now.Sub(c.at)).Sub(earliest); c.learnt.IsZero() || lead < 0 || lead > slack {
		c.learnt, c.at = earliest.UTC(), now
	}
}

func (c *clock) learnFromEvent(id ID) { c.learn(id.Time(), oldestEvent) }

// learnFromAnswer allows for the header's whole seconds, and for its journey.
func (c *clock) learnFromAnswer(header http.Header, roundTrip time.Duration) {
	if date, err := http.ParseTime(header.Get("Date")); err == nil {
		c.learn(date, time.Second+roundTrip)
	}
}
