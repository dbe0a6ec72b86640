package discord

import (
	"net/http"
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

func TestAfterAStartTheClockIsSetFinerThanTheDateHeader(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		truth := func() time.Time { return noon.Add(904*time.Millisecond + time.Since(began)) }
		c, err := NewClient("token", "http://127.0.0.1:1/api", nil)
		if err != nil {
			t.Fatal(err)
		}
		c.transport.RegisterProtocol("http", dated(truth))
		c.clock.learn(noon, time.Second)
		if _, exact := c.ExactNow(); exact {
			t.Error("a whole second passes for the exact time")
		}
		c.SetClock(t.Context())
		first, exact := c.ExactNow()
		if lag := truth().Sub(first); !exact || lag < 0 || lag > 30*time.Millisecond {
			t.Errorf("the clock is %v behind", lag)
		}

		time.Sleep(6200 * time.Millisecond)
		c.clock.learn(truth(), oldestEvent)
		if last, _ := c.ExactNow(); (last.Sub(first) - 6200*time.Millisecond).Abs() > time.Millisecond {
			t.Errorf("across an event, 6.2 s were timed as %v", last.Sub(first))
		}
	})
}

// dated answers every request with nothing but the time.
type dated func() time.Time

func (now dated) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: http.NoBody, Header: http.Header{"Date": {now().Format(http.TimeFormat)}}}, nil
}
