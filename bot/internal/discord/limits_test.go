package discord

import (
	"net/http"
	"strconv"
	"testing"
	"testing/synctest"
	"time"
)

func TestBotCallsStayUnderFiftyASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var l limits
		var starts []time.Time
		for i := range 300 {
			if i == 150 {
				l.hold(globalBucket, 3*time.Second)
			}
			if err := l.wait(t.Context(), "", true, time.Now().Add(time.Hour)); err != nil {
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
		var l limits
		l.note("spent", http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset-After": {"1.5"}})
		l.note("open", http.Header{"X-Ratelimit-Remaining": {"1"}, "X-Ratelimit-Reset-After": {"1.5"}})
		l.hold(globalBucket, time.Hour) // which interaction routes are exempt from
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
			err := l.wait(t.Context(), c.bucket, false, start.Add(c.have))
			if waited := time.Since(start); waited != c.want || (err != nil) != c.fails {
				t.Errorf("%+v: waited %v, %v", c, waited, err)
			}
		}
	})
}

func TestSpentBucketsAreForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var l limits
		for i := range 10_000 {
			l.hold(strconv.Itoa(i), time.Second)
			time.Sleep(100 * time.Millisecond)
		}
		if n := len(l.spentUntil); n > 2*leastSweep {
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
