package demo

import (
	"context"
	"log/slog"
	"net"
	"path/filepath"
	"testing"
	"time"
)

// startWorld runs the bot and its stand-in, with no page or Activity, until the test ends.
func startWorld(t *testing.T) *world {
	t.Helper()
	path, ready, ended := filepath.Join(t.TempDir(), "demo.db"), make(chan *world), make(chan error, 1)
	go func() {
		defer close(ready)
		ended <- withBot(t.Context(), path, net.TCPAddr{IP: net.IPv4zero}, slog.New(slog.DiscardHandler), func(_ context.Context, w *world) error {
			ready <- w
			return nil
		})
	}()
	w := <-ready
	if w == nil {
		t.Fatal(<-ended)
	}
	t.Cleanup(func() { must(t, <-ended) })
	return w
}

func TestTheBotHearsOfAJumpAtOnce(t *testing.T) {
	t.Parallel()
	w := startWorld(t)
	tomorrow := w.sim.Now().Add(24 * time.Hour).Truncate(time.Second)
	if err := w.advance(t.Context(), 24*time.Hour); err != nil {
		t.Error(err)
	}
	answers := w.sim.Messages(w.timekeeper.user, w.timekeeper.place)
	if len(answers) != 1 || answers[0].ID.Time().Before(tomorrow) || len(w.sim.Violations()) > 0 {
		t.Errorf("the bot answered %v and broke %v, want one answer after %v", answers, w.sim.Violations(), tomorrow)
	}
}
