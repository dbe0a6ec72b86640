package discord

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

const (
	connected = "gateway connected"
	lost      = "gateway connection lost"
)

func (p *probe) untilConnection(n int) {
	p.t.Helper()
	p.until(fmt.Sprint("connection ", n, " is ready"), func() bool { return len(p.journal.saying(connected)) >= n && p.Healthy() })
}

func (r *rig) wantHandshakes(identifies, resumes int) {
	r.t.Helper()
	if got := r.sim.Gateway(); got.Identifies != identifies || got.Resumes != resumes {
		r.t.Errorf("%d identifies and %d resumes, want %d and %d", got.Identifies, got.Resumes, identifies, resumes)
	}
}

func TestABrokenConnectionIsMended(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		fault               discordsim.GatewayFault
		identifies, resumes int
	}{
		"dropped":         {discordsim.Drop(), 1, 1},
		"op 7":            {discordsim.Reconnect(), 1, 1},
		"op 9, resumable": {discordsim.InvalidSession(true), 1, 1},
		"op 9":            {discordsim.InvalidSession(false), 2, 0},
		"4000":            {discordsim.CloseWith(discordsim.CloseUnknownError), 1, 1},
		"4008":            {discordsim.CloseWith(discordsim.CloseRateLimited), 1, 1},
		"4007":            {discordsim.CloseWith(discordsim.CloseBadSequence), 2, 0},
		"4009":            {discordsim.CloseWith(discordsim.CloseTimedOut), 2, 0},
	} {
		t.Run(name, func(t *testing.T) {
			r := connectedRig(t)
			r.answered(r.alice) // which a resume must not bring again
			r.sim.Disturb(c.fault)
			r.untilConnection(2)
			r.answered(r.alice)
			r.wantHandshakes(c.identifies, c.resumes)
			r.until("the old socket is closed", func() bool { return r.sim.Gateway().Sockets == 1 })
		})
	}
}

func TestASilentGatewayIsLeftAndWhatItMissedArrives(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordsim.Options{Heartbeat: 150 * time.Millisecond})
	r.connect()
	r.sim.Disturb(discordsim.Silence())
	r.answered(r.alice)
	if lines := r.journal.saying(lost); len(lines) == 0 || !strings.Contains(lines[0].Error, "silent") {
		t.Errorf("the log has %+v", lines)
	}
	if got := r.sim.Gateway(); got.Identifies != 1 {
		t.Errorf("it took %d identifies", got.Identifies)
	}
}

func TestHeartbeatsKeepAnIdleConnection(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordsim.Options{Heartbeat: 700 * time.Millisecond})
	r.connect()
	r.until("a heartbeat has followed the first", func() bool { return r.sim.Gateway().Heartbeats >= 2 })
	r.answered(r.alice)
	r.wantHandshakes(1, 0)
}

// Op 7 and op 11 here would deadlock discordgo's Open.
func TestAFaultInPlaceOfReady(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		fault    discordsim.GatewayFault
		timesOut bool
	}{
		"op 7":    {fault: discordsim.Reconnect()},
		"op 9":    {fault: discordsim.InvalidSession(false)},
		"dropped": {fault: discordsim.Drop()},
		"op 11":   {discordsim.StrayAck(), true},
		"silence": {discordsim.Silence(), true},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, discordsim.Options{})
			if c.timesOut {
				r.timing.handshake = 150 * time.Millisecond
			}
			r.sim.FailHandshakes(c.fault)
			r.connect()
			r.answered(r.alice)

			r.sim.FailHandshakes(c.fault) // and in place of RESUMED
			r.sim.Disturb(discordsim.Drop())
			r.untilConnection(2)
			r.answered(r.alice)
			if got := r.sim.Gateway(); got.Identifies+got.Resumes < 4 {
				t.Errorf("two failures took only %+v", got)
			}
		})
	}
}

func TestAHopelessResumeGivesWayToANewSession(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	r.sim.FailHandshakes(slices.Repeat([]discordsim.GatewayFault{discordsim.Drop()}, mostResumes)...)
	r.sim.Disturb(discordsim.Drop())
	r.untilConnection(2)
	r.answered(r.alice)
	r.wantHandshakes(2, mostResumes)
}

func TestFatalCloseCodesEndEveryShard(t *testing.T) {
	t.Parallel()
	for code, want := range map[discordsim.Code]string{
		4004: "the bot token was refused", 4010: "4010: the shard", 4011: "4011: the bot needs more shards",
		4012: "4012: this API version", 4013: "4013: the intents", 4014: "4014: an intent",
	} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			r := newRig(t, discordsim.Options{Shards: 2, MaxConcurrency: 2})
			l := r.connect()
			r.sim.Disturb(discordsim.CloseWith(code), 1)
			r.wantError(receive(t, l.result), want)
			r.until("every socket is closed", func() bool { return r.sim.Gateway().Sockets == 0 })
			r.wantHandshakes(2, 0)
			if r.Healthy() {
				t.Error("it is still healthy")
			}

			r.sim.FailHandshakes(discordsim.CloseWith(code)) // and in place of READY
			r.wantError(receive(t, r.start(Handlers{}).result), want)
		})
	}
}

func TestReconnectsBackOff(t *testing.T) {
	t.Parallel()
	const failures = 7
	r := newRig(t, discordsim.Options{})
	r.timing.firstReconnect, r.timing.lastReconnect, r.timing.stable = 8*time.Millisecond, 64*time.Millisecond, 50*time.Millisecond
	r.sim.FailHandshakes(slices.Repeat([]discordsim.GatewayFault{discordsim.Drop()}, failures)...)
	start := time.Now()
	r.connect()
	took := time.Since(start)
	time.Sleep(r.timing.stable)
	r.sim.Disturb(discordsim.Drop())
	r.untilConnection(2)

	longest := []time.Duration{0, 8, 16, 32, 64, 64, 64, 0}
	lines := r.journal.saying(lost)
	if len(lines) != len(longest) {
		t.Fatalf("%d connections were lost, want %d", len(lines), len(longest))
	}
	var least time.Duration
	for n, line := range lines {
		most := longest[n] * time.Millisecond
		if least += most / 2; line.RetryIn < most/2 || line.RetryIn > most {
			t.Errorf("pause %d is %v, want %v to %v", n, line.RetryIn, most/2, most)
		}
	}
	if took < least {
		t.Errorf("pauses of at least %v took %v", least, took)
	}
}

func TestStoppingNeedsNoAnswerFromDiscord(t *testing.T) {
	t.Parallel()
	for name, stall := range map[string]func(*rig) listener{
		"silent": func(r *rig) listener {
			l := r.connect()
			r.sim.Disturb(discordsim.Silence())
			return l
		},
		"before READY": func(r *rig) listener {
			r.sim.FailHandshakes(discordsim.Silence())
			l := r.begin()
			r.until("it has identified", func() bool { return r.sim.Gateway().Identifies == 1 })
			return l
		},
		"between tries": func(r *rig) listener {
			r.sim.FailHandshakes(discordsim.Drop(), discordsim.Drop())
			l := r.begin()
			r.until("it pauses", func() bool { return len(r.journal.saying(lost)) == 2 })
			return l
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, discordsim.Options{})
			r.timing.handshake, r.timing.firstReconnect, r.timing.lastReconnect = time.Hour, time.Hour, time.Hour
			stall(r).stop()
			r.until("its socket is closed", func() bool { return r.sim.Gateway().Sockets == 0 })
		})
	}
}

func TestAPanicCostsOneEvent(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordsim.Options{})
	r.must(r.register(0))
	r.start(Handlers{Interaction: func(i *Interaction) {
		r.interactions <- i
		panic("with " + i.Secret + r.token)
	}})
	r.untilConnection(1)
	r.answered(r.alice)
	r.answered(r.alice)
	r.until("both are logged", func() bool { return len(r.journal.saying("a handler panicked")) == 2 })
	r.wantHandshakes(1, 0)
}
