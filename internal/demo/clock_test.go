package demo

import (
	"context"
	"log/slog"
	"path/filepath"
	"testing"
	"time"
)

func inWorld(t *testing.T, use func(*world)) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	err := withBot(ctx, filepath.Join(t.TempDir(), "demo.db"), slog.New(slog.DiscardHandler), func(_ context.Context, w *world) error {
		defer stop()
		use(w)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheBotHearsOfAJumpAtOnce(t *testing.T) {
	t.Parallel()
	inWorld(t, func(w *world) {
		tomorrow := w.sim.Now().Add(24 * time.Hour).Truncate(time.Second)
		if err := w.advance(t.Context(), 24*time.Hour); err != nil {
			t.Error(err)
		}
		answers := w.sim.Messages(w.timekeeper.user, w.timekeeper.place)
		if len(answers) != 1 || answers[0].ID.Time().Before(tomorrow) || len(w.sim.Violations()) > 0 {
			t.Errorf("the bot answered %v and broke %v, want one answer after %v", answers, w.sim.Violations(), tomorrow)
		}
	})
}
