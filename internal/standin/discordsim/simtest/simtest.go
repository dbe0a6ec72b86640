// Package simtest is discordsim for tests: misuse and silence stop the test, and
// any violation fails it.
//
//	d := simtest.New(t, discordsim.Options{})
//	bot := d.RunBot(func(ctx context.Context) error { /* run against d.APIURL() and d.Token() */ })
//	alice := d.Client(d.NewUser("Alice"), d.NewServer())
//	board := alice.Slash("/minesweeper level:mini").Message
//	bot.Restart()
//	board = alice.Click(board, "C3").Message
package simtest

import (
	"context"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/testing/reference"
)

// patience bounds every wait. It is long because only a failing test uses it up.
const patience = 30 * time.Second

// Discord is a Sim that belongs to one test.
type Discord struct {
	*discordsim.Sim
	t testing.TB

	mu        sync.Mutex
	tolerated []discordsim.Code
}

// New starts a sim, which checks payloads against Discord's schema where the
// reference folder is set. When the test ends, each violation is an error.
func New(t testing.TB, options discordsim.Options) *Discord {
	t.Helper()
	if os.Getenv(reference.DirVariable) != "" && !options.Light && options.Schema == nil {
		options.Schema = discordSchema(t)
	}
	sim, err := discordsim.Start(options)
	if err != nil {
		t.Fatal(err)
	}
	d := &Discord{Sim: sim, t: t}
	t.Cleanup(func() {
		sim.Close()
		d.mu.Lock()
		defer d.mu.Unlock()
		for _, violation := range sim.Violations() {
			if !slices.Contains(d.tolerated, violation.Code) {
				t.Errorf("Discord objects: %s", violation)
			}
		}
	})
	return d
}

// Tolerate lets violations with these codes pass, in a test that provokes them.
func (d *Discord) Tolerate(codes ...discordsim.Code) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.tolerated = append(d.tolerated, codes...)
}

// Until waits for a condition on the sim, such as an older board being gone.
func (d *Discord) Until(what string, condition func() bool) {
	d.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if err := d.Sim.Until(ctx, condition); err != nil {
		d.t.Fatalf("waited in vain until %s: %v", what, err)
	}
}

// Settle waits until the bot has been quiet for a moment. Prefer Until, unless
// the point is that nothing more happens.
func (d *Discord) Settle() {
	d.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if err := d.Sim.Settle(ctx, 100*time.Millisecond); err != nil {
		d.t.Fatalf("the bot never fell quiet: %v", err)
	}
}
