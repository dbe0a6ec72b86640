package main

import (
	"context"
	"fmt"
	"time"
)

// stopLimit is how long a stop may take: more than the 20 s that the bot gives a
// turn, and less than the 30 s after which supervisors commonly kill.
var stopLimit = 25 * time.Second

// ruinedStopLimit is time enough to tell the players in hand. Work that has met a ruined file may never end.
const ruinedStopLimit = 2 * time.Second

// boundStop runs work, but gives it up stopLimit after ctx ends, or sooner if the database
// is ruined. The caller must then end the process, which loses no saved move.
func boundStop(ctx context.Context, ruined <-chan struct{}, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	for limit := time.After(stopLimit); ; {
		select {
		case err := <-done:
			return err
		case <-ruined:
			limit, ruined = time.After(ruinedStopLimit), nil
		case <-limit:
			return fmt.Errorf("did not stop within %v, so the work in hand was dropped; no saved move is lost", stopLimit)
		}
	}
}

// timeLeftToStop gives a context that outlasts ctx by most of stopLimit, for work that a stop can do without.
func timeLeftToStop(ctx context.Context) (context.Context, context.CancelFunc) {
	left, cancel := context.WithCancel(context.WithoutCancel(ctx))
	context.AfterFunc(ctx, func() { time.AfterFunc(stopLimit*4/5, cancel) })
	return left, cancel
}
