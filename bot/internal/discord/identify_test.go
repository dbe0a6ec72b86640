package discord

import (
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

const fewLeft = "few of today's gateway logins"

// The stand-in objects to two shards of one lane within five real seconds.
func TestShardsStartAtDiscordsPace(t *testing.T) {
	r := newRig(t, discordsim.Options{Shards: 4, MaxConcurrency: 2})
	r.timing = realTiming
	start := time.Now()
	r.begin()
	r.until("one shard of each lane is up", func() bool { return r.sim.Gateway().Connected >= 2 })
	if r.Healthy() && time.Since(start) < realTiming.identifyGap {
		t.Error("it is healthy with two shards to go")
	}
	t.Parallel() // only now, so that other tests run during the wait
	r.untilConnection(4)
	for range 4 {
		r.answered(r.alice.In(r.sim.NewServer()))
	}
	r.answered(r.alice.InDM())
	r.wantHandshakes(4, 0)
}

func TestOneShardDownIsUnhealthyAndTheRestPlayOn(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordsim.Options{Shards: 2, MaxConcurrency: 2})
	r.timing.handshake = time.Hour
	r.connect()
	r.sim.FailHandshakes(discordsim.Silence())
	r.sim.Disturb(discordsim.Drop(), 1)
	r.until("it is unhealthy", func() bool { return !r.Healthy() })
	r.answered(r.alice.InDM())
}

func TestAStartWaitsOnlyWhenFewIdentifiesAreLeft(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordsim.Options{})
	r.sim.SetIdentifiesLeft(fewIdentifies+2, 24*time.Hour)
	r.connect().stop()
	r.connect().stop()
	if n := len(r.journal.saying(fewLeft)); n != 0 {
		t.Errorf("it waited %d times with enough left", n)
	}
	// A supervisor that keeps restarting it gains nothing.
	for restarts := 1; restarts <= 3; restarts++ {
		l := r.begin()
		r.until("it waits", func() bool { return len(r.journal.saying(fewLeft)) == restarts })
		l.stop()
	}
	r.wantHandshakes(2, 0)
}

func TestTheLastIdentifiesWaitForTheNextDay(t *testing.T) {
	t.Parallel()
	const reset = 200 * time.Millisecond
	for _, left := range []int{0, spareIdentifies} {
		r := newRig(t, discordsim.Options{})
		start := time.Now()
		r.sim.SetIdentifiesLeft(left, reset)
		r.connect()
		if took, now := time.Since(start), r.sim.Gateway().IdentifiesLeft; took < reset || now != 999 {
			t.Errorf("with %d left it connected after %v, leaving %d", left, took, now)
		}
	}
}

func TestAResumeNeedsNoIdentify(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	r.sim.SetIdentifiesLeft(0, 24*time.Hour)
	r.sim.Disturb(discordsim.Drop())
	r.answered(r.alice)
	r.wantHandshakes(1, 1)
}

func TestFewIdentifiesLastTheDay(t *testing.T) {
	t.Parallel()
	var info gatewayInfo
	info.Starts.ResetAfterMillis = (24 * time.Hour).Milliseconds()
	for info.Starts.Remaining = fewIdentifies; info.Starts.Remaining > spareIdentifies; info.Starts.Remaining-- {
		if pause := info.pause(); pause != 15*time.Minute {
			t.Fatalf("with %d left, the pause is %v", info.Starts.Remaining, pause)
		}
		info.Starts.ResetAfterMillis -= info.pause().Milliseconds()
	}
}
