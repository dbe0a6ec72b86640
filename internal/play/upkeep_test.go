package play

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

type logLines chan string

func (l logLines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

func TestUpkeepGoesByTheTrustedClockAlone(t *testing.T) {
	log := make(logLines, 10)
	f := newFixture(t, func(c *Config) {
		c.HostTime = func() time.Time { return noon.Add(31 * 24 * time.Hour) }
		c.Log = slog.New(slog.NewTextHandler(log, nil))
	})
	id := f.opened(alice, match.Solo, engine.Expert)
	state := func() match.State { return f.ok(f.Look(f.by(alice), id)).State }
	var known atomic.Bool
	asked := make(chan time.Time, 1)
	f.TrustClock(func() (time.Time, bool) {
		now, isKnown := f.time(), known.Load()
		select {
		case asked <- now:
		default:
		}
		return now, isKnown
	})
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	running.Go(func() { f.Run(ctx) })

	<-asked
	same(t, "while the time is unknown", state(), match.Running)
	known.Store(true)
	f.Tick()
	if line := <-log; !strings.Contains(line, "clock differs") || !strings.Contains(line, "ahead=743h59m") {
		t.Errorf("the warning is %q", line)
	}
	for swept := false; !swept; time.Sleep(time.Millisecond) {
		f.clock.mu.Lock()
		for _, due := range f.clock.sleepers {
			swept = !due.IsZero()
		}
		f.clock.mu.Unlock()
	}
	same(t, "under a host's clock that is a month ahead", state(), match.Running)

	f.pass(31 * 24 * time.Hour)
	for deadline := time.Now().Add(30 * time.Second); state() == match.Running && time.Now().Before(deadline); {
		f.Tick()
		time.Sleep(time.Millisecond)
	}
	same(t, "once a month has truly passed", state(), match.Retired)
}
