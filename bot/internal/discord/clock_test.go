package discord

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

var noon = time.Date(2021, time.March, 4, 12, 0, 0, 0, time.UTC)

func TestTheClockCatchesUpAtEachAnswerAndEvent(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordsim.Options{StillAt: noon})
	if now, known := r.Now(); known {
		t.Errorf("it claims %v before hearing from Discord", now)
	}
	for _, hear := range []func(){
		func() { r.connect() },
		func() { r.must(r.register(0)) },
		func() { r.alice.InDM().Start(discordsim.Say("c4")); receive(t, r.messages) },
		func() { r.command(r.alice); r.sim.ExpireTokens() },
	} {
		r.sim.Advance(48 * time.Hour)
		hear()
		if now, known := r.Now(); !known || now.Before(r.sim.Now()) || now.Sub(r.sim.Now()) > patience {
			t.Errorf("got %v, want %v", now, r.sim.Now())
		}
	}
}

func TestTheClockRunsOnAndOutlivesAWrongDate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c Client
		want := func(want time.Time) {
			t.Helper()
			if got, _ := c.Now(); !got.Equal(want) {
				t.Errorf("got %v, want %v", got, want)
			}
		}
		c.clock.learn(noon, time.Second)
		time.Sleep(time.Minute)
		c.clock.learn(noon, oldestEvent) // a replayed event
		want(noon.Add(time.Minute))
		c.clock.learn(noon.AddDate(0, 1, 0), time.Second)
		c.clock.learn(noon.Add(time.Minute), time.Second)
		want(noon.Add(time.Minute))
	})
}

func TestAfterAStartAFewRequestsSetTheClockFinerThanTheDateHeader(t *testing.T) {
	for _, journey := range []time.Duration{0, 20 * time.Millisecond, 150 * time.Millisecond} {
		for fraction := time.Duration(0); fraction < time.Second; fraction += 37 * time.Millisecond {
			synctest.Test(t, func(t *testing.T) {
				c, d := newDated(t, fraction)
				d.journey = journey
				time.Sleep(journey) // for the answer to an earlier request
				c.clock.learn(noon, time.Second+2*journey)
				if _, exact := c.ExactNow(); exact {
					t.Error("a whole second passes for the exact time")
				}
				c.SetClock(t.Context())
				first, exact := c.ExactNow()
				if lag := d.now().Sub(first); !exact || lag < 0 || lag > journey+30*time.Millisecond {
					t.Errorf("from %v past the second and %v away, the clock is %v behind", fraction, journey, lag)
				}
				if asked := d.asked(); len(asked) > 6 || slices.Contains(asked, "/api/v10/gateway") {
					t.Errorf("it made %d requests, to %s", len(asked), asked[0])
				}

				time.Sleep(6200 * time.Millisecond)
				c.clock.learn(d.now(), oldestEvent)
				if last, _ := c.ExactNow(); (last.Sub(first) - 6200*time.Millisecond).Abs() > 2*time.Millisecond {
					t.Errorf("across an event, 6.2 s were timed as %v", last.Sub(first))
				}
			})
		}
	}
}

func TestTheClockIsNotExactUntilAnOutageIsOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, d := newDated(t, 904*time.Millisecond)
		d.failure, d.failsUntil = http.StatusBadGateway, d.now().Add(5*time.Minute)
		c.clock.learn(noon, time.Second)
		go c.SetClock(t.Context())
		time.Sleep(4 * time.Minute)
		if _, exact := c.ExactNow(); exact || len(d.asked()) > 15 {
			t.Errorf("exact is %v after %d failed requests", exact, len(d.asked()))
		}
		time.Sleep(3 * time.Minute)
		now, exact := c.ExactNow()
		if lag := d.now().Sub(now); !exact || lag > 30*time.Millisecond {
			t.Errorf("after the outage, exact is %v and the clock is %v behind", exact, lag)
		}
	})
}

func TestSettingTheClockEndsEarly(t *testing.T) {
	for name, c := range map[string]struct {
		arrange  func(c *Client, d *dated, stop func())
		requests int
		exact    bool
	}{
		"the bot stops": {func(_ *Client, _ *dated, stop func()) { stop() }, 0, false},
		"the token is refused": {func(_ *Client, d *dated, _ func()) {
			d.failure, d.failsUntil = http.StatusUnauthorized, noon.Add(time.Hour)
		}, 1, false},
		"an event told the time": {func(c *Client, _ *dated, _ func()) { c.clock.markExact() }, 0, true},
	} {
		synctest.Test(t, func(t *testing.T) {
			client, d := newDated(t, 0)
			client.clock.learn(noon, time.Second)
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			c.arrange(client, d, stop)
			client.SetClock(ctx)
			if _, exact := client.ExactNow(); exact != c.exact || len(d.asked()) != c.requests {
				t.Errorf("%s: exact is %v after %d requests", name, exact, len(d.asked()))
			}
		})
	}
}

// dated answers every request with nothing but the time.
type dated struct {
	now func() time.Time
	// journey is the time that a request takes each way.
	journey time.Duration
	// failure is the status of every answer before failsUntil.
	failure    int
	failsUntil time.Time

	mu    sync.Mutex
	paths []string
}

// newDated gives a client of a Discord whose time is now a little past noon.
func newDated(t *testing.T, past time.Duration) (*Client, *dated) {
	c, err := NewClient("token", "http://127.0.0.1:1/api", nil)
	if err != nil {
		t.Fatal(err)
	}
	began := time.Now()
	d := &dated{now: func() time.Time { return noon.Add(past + time.Since(began)) }}
	c.transport.RegisterProtocol("http", d)
	return c, d
}

func (d *dated) asked() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.paths)
}

func (d *dated) RoundTrip(r *http.Request) (*http.Response, error) {
	d.mu.Lock()
	d.paths = append(d.paths, r.URL.Path)
	d.mu.Unlock()
	time.Sleep(d.journey)
	now, status := d.now(), http.StatusOK
	if now.Before(d.failsUntil) {
		status = d.failure
	}
	time.Sleep(d.journey)
	return &http.Response{StatusCode: status, Body: http.NoBody, Header: http.Header{"Date": {now.Format(http.TimeFormat)}}}, nil
}
