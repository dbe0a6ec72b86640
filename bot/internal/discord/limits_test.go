package discord

import (
	"net/http"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func TestBotCallsStayUnderFiftyASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimits()
		var starts []time.Time
		for i := range 300 {
			if i == 150 {
				l.hold("", true, 3*time.Second)
			}
			if err := l.begin(t.Context(), "", true, time.Now().Add(time.Hour)); err != nil {
				t.Fatal(err)
			}
			starts = append(starts, time.Now())
		}
		for i := 50; i < len(starts); i++ {
			if span := starts[i].Sub(starts[i-50]); span <= time.Second {
				t.Fatalf("calls %d to %d took %v", i-50, i, span)
			}
		}
		if starts[globalBurst-1] != starts[0] {
			t.Error("a small burst had to wait")
		}
		if gap := starts[150].Sub(starts[149]); gap != 3*time.Second {
			t.Errorf("a global limit of 3s held calls for %v", gap)
		}
	})
}

func TestASpentBucketHoldsOnlyItsOwnCalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimits()
		for key, remaining := range map[string]string{"spent": "0", "open": "1"} {
			if err := l.begin(t.Context(), key, false, time.Now()); err != nil {
				t.Fatal(err)
			}
			l.end(key, http.Header{"X-Ratelimit-Remaining": {remaining}, "X-Ratelimit-Reset-After": {"1.5"}})
		}
		l.hold("", true, time.Hour) // which interaction routes are exempt from
		for _, c := range []struct {
			bucket     string
			have, want time.Duration
			fails      bool
		}{
			{"open", time.Second, 0, false},
			{"", time.Second, 0, false},
			{"spent", time.Second, 0, true},
			{"spent", time.Minute, 1500 * time.Millisecond, false},
		} {
			start := time.Now()
			err := l.begin(t.Context(), c.bucket, false, start.Add(c.have))
			if waited := time.Since(start); waited != c.want || (err != nil) != c.fails {
				t.Errorf("%+v: waited %v, %v", c, waited, err)
			}
		}
	})
}

func TestSpentBucketsAreForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimits()
		for i := range 10_000 {
			l.hold(strconv.Itoa(i), false, time.Second)
			time.Sleep(100 * time.Millisecond)
		}
		if n := len(l.buckets); n > 2*leastSweep {
			t.Errorf("%d buckets are remembered, though 10 are spent", n)
		}
	})
}

func TestBackOffDoublesUpToItsCap(t *testing.T) {
	for failures, most := range map[int]time.Duration{1: time.Second, 2: 2 * time.Second, 6: 32 * time.Second, 7: time.Minute, 10_000: time.Minute} {
		if pause := backOff(time.Second, time.Minute, failures); pause < most/2 || pause > most {
			t.Errorf("after %d failures: %v, want %v to %v", failures, pause, most/2, most)
		}
	}
}

func TestBackgroundCallsNeverDelayOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimits()
		var mu sync.Mutex
		var starts []time.Time
		call := func(background bool) {
			ctx, asked := t.Context(), time.Now()
			if background {
				ctx = Background(ctx)
			}
			if err := l.begin(ctx, "", true, asked); err != nil || !background && time.Since(asked) > 0 {
				t.Errorf("waited %v, %v", time.Since(asked), err)
			}
			mu.Lock()
			defer mu.Unlock()
			starts = append(starts, time.Now())
		}
		var posts sync.WaitGroup
		for range 1000 {
			posts.Go(func() { call(true) })
		}
		for range 100 {
			time.Sleep(200 * time.Millisecond)
			for range 3 {
				call(false)
			}
		}
		posts.Wait()
		for i := 50; i < len(starts); i++ {
			if span := starts[i].Sub(starts[i-50]); span <= time.Second {
				t.Fatalf("calls %d to %d took %v", i-50, i, span)
			}
		}
		if took := starts[len(starts)-1].Sub(starts[0]); took > 1300*globalSpacing {
			t.Errorf("1,300 calls took %v", took)
		}
	})
}

func TestABusyChannelMeetsNo429AndDelaysNoAnswer(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordsim.Options{RateLimits: true})
	r.connect()
	var boards []discordsim.Message
	for range 11 {
		board, _ := r.answered(r.alice)
		boards = append(boards, board)
	}
	var deleting sync.WaitGroup
	for _, board := range boards {
		deleting.Go(func() {
			if err := r.Delete(t.Context(), ID(board.Place.ID), ID(board.ID)); err != nil {
				t.Error(err)
			}
		})
	}
	r.answered(r.alice)
	deleting.Wait()
	times := r.arrivals(discordsim.DeleteInChannel, len(boards)) // A 429 would add to them.
	if took := times[10].Sub(times[0]); took < time.Second {
		t.Errorf("11 deletions at 5 a second took %v", took)
	}
	r.wantSeen("first")
}
