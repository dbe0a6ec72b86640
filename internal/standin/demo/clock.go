package demo

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

const (
	mostMinutesAtOnce = 366 * 24 * 60
	// quiet is how long the bot must have done nothing before the clock jumps, and mostWait bounds that wait.
	quiet    = 50 * time.Millisecond
	mostWait = 3 * time.Second
)

func (w *world) moveClock(out http.ResponseWriter, r *http.Request) error {
	minutes, err := strconv.Atoi(r.URL.Query().Get("minutes"))
	if err != nil || minutes < 1 || minutes > mostMinutesAtOnce {
		return fmt.Errorf("minutes is a number from 1 to %d", mostMinutesAtOnce)
	}
	if err := w.advance(r.Context(), time.Duration(minutes)*time.Minute); err != nil {
		return err
	}
	out.WriteHeader(http.StatusNoContent)
	return nil
}

// advance moves the clock on, and returns once the bot has heard of the new time.
func (w *world) advance(ctx context.Context, step time.Duration) error {
	w.acting.Lock()
	defer w.acting.Unlock()
	settling, cancel := context.WithTimeout(ctx, mostWait)
	defer cancel()
	_ = w.sim.Settle(settling, quiet) // A bot that never rests must not stop the clock.
	if err := w.saveClock(w.sim.Now().Add(step)); err != nil {
		return fmt.Errorf("save the clock: %w", err)
	}
	w.sim.Advance(step)

	// The bot learns the time from events, so someone whom nobody sees sends it one.
	exchange, err := w.sim.Do(w.timekeeper.user, w.timekeeper.place, discordsim.Slash("/help"))
	if err == nil {
		_, err = exchange.Wait(ctx)
	}
	return err
}
