package play

import (
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
)

func TestUpkeepGoesByTheTrustedClockAlone(t *testing.T) {
	var log testkit.Log
	f := newFixture(t, func(c *Config) {
		c.HostTime = func() time.Time { return noon.Add(31 * 24 * time.Hour) }
		c.Log = slog.New(slog.NewTextHandler(&log, nil))
	})
	id := f.opened(alice, match.Solo, engine.Expert)
	var known, asked atomic.Bool
	f.TrustClock(func() (time.Time, bool) {
		asked.Store(true)
		return f.time(), known.Load()
	}, func() bool { return true })
	f.until("the clock is read", asked.Load)
	same(t, "while the time is unknown", f.state(id), match.Running)

	known.Store(true)
	f.until("the host's clock is warned of", func() bool { return strings.Contains(log.String(), "ahead=743h59m") })
	must(t, f.expire(t.Context(), f.Now()))
	same(t, "under a host's clock that is a month ahead", f.state(id), match.Running)

	f.pass(31 * 24 * time.Hour)
	f.until("a month has truly passed", func() bool { return f.state(id) == match.Retired })
}

func TestARetiredGameIsALossThatSparesALaterStreakAndTellsItsWatchers(t *testing.T) {
	f := newFixture(t)
	f.win(bob, f.opened(bob, match.Solo, engine.Beginner))
	f.played(bob, match.Solo, engine.Beginner)
	idle := f.played(alice, match.Solo, engine.Beginner)
	for range 5 {
		f.win(alice, f.opened(alice, match.Solo, engine.Beginner))
	}
	changes, stop := f.Watch(idle)
	defer stop()
	f.pass(31 * 24 * time.Hour)
	must(t, f.expire(t.Context(), f.time()))
	tally := f.tally(alice, match.Solo, engine.Beginner)
	same(t, "games and streak", [2]int{tally.Games, tally.Streak}, [2]int{6, 5})
	same(t, "a streak that was won before the last move", f.tally(bob, match.Solo, engine.Beginner).Streak, 0)
	same(t, "what the watcher hears", len(changes) == 1 && (<-changes).State == match.Retired, true)
}
