package discord

import (
	"context"
	"errors"
	"net/http"
	"time"
)

// Discord resets the token of a bot that uses up its daily identifies.
const (
	// With no more than fewIdentifies left, the rest are spread over the day.
	fewIdentifies = 100
	// spareIdentifies are never used.
	spareIdentifies = 5
)

type gatewayInfo struct {
	URL    string `json:"url"`
	Shards int    `json:"shards"`
	Starts struct {
		Remaining        int   `json:"remaining"`
		ResetAfterMillis int64 `json:"reset_after"`
		MaxConcurrency   int   `json:"max_concurrency"`
	} `json:"session_start_limit"`
	asked time.Time
}

// pause is the wait that must come before the next identify. Because it comes
// before, and from Discord's own count, restarting the process cannot skip it.
func (g gatewayInfo) pause() time.Duration {
	if g.Starts.Remaining > fewIdentifies {
		return 0
	}
	usable := max(g.Starts.Remaining-spareIdentifies, 0)
	return time.Duration(g.Starts.ResetAfterMillis) * time.Millisecond / time.Duration(usable+1)
}

// gatewayInfo asks until Discord answers or refuses the token.
func (c *Client) gatewayInfo(ctx context.Context) (info gatewayInfo, err error) {
	mayPass := func(err error) bool { return !errors.Is(err, errTokenRefused) }
	err = c.retryWhile(ctx, mayPass, func() error {
		info = gatewayInfo{asked: time.Now()}
		return c.ask(ctx, request{action: "find the gateway", method: http.MethodGet, path: "/gateway/bot", bucket: "gateway"}, &info)
	})
	return info, err
}

// identifyGate lets shards start sessions at the pace, and within the daily
// budget, that Discord allows.
type identifyGate struct {
	client *Client
	shards int
	// Each channel holds one value, and taking it is taking a lock that a context
	// can give up on. A lane holds the time from which it may next be used.
	lanes []chan time.Time
	info  chan gatewayInfo
}

func (c *Client) newIdentifyGate(ctx context.Context) (*identifyGate, error) {
	info, err := c.gatewayInfo(ctx)
	if err != nil {
		return nil, err
	}
	gate := &identifyGate{client: c, shards: max(info.Shards, 1), info: make(chan gatewayInfo, 1)}
	gate.info <- info
	for range max(info.Starts.MaxConcurrency, 1) {
		lane := make(chan time.Time, 1)
		lane <- time.Time{}
		gate.lanes = append(gate.lanes, lane)
	}
	return gate, nil
}

// enter waits for a shard's turn to identify, and gives the address to do it
// at. The shard must call leave once, when Discord has answered or failed to.
func (g *identifyGate) enter(ctx context.Context, shard int) (address string, leave func(), err error) {
	lane := g.lanes[shard%len(g.lanes)]
	select {
	case <-ctx.Done():
		return "", nil, ctx.Err()
	case from := <-lane:
		if err = sleep(ctx, time.Until(from)); err == nil {
			address, err = g.spend(ctx)
		}
		if err != nil {
			lane <- from
			return "", nil, err
		}
		return address, func() { lane <- time.Now().Add(g.client.timing.identifyGap) }, nil
	}
}

// spend takes one identify from the budget.
func (g *identifyGate) spend(ctx context.Context) (address string, err error) {
	var info gatewayInfo
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case info = <-g.info:
	}
	defer func() { g.info <- info }()
	for waited := false; ; waited = true {
		// Lanes that start together share one answer.
		if waited || time.Since(info.asked) >= g.client.timing.identifyGap {
			fresh, err := g.client.gatewayInfo(ctx)
			if err != nil {
				return "", err
			}
			info = fresh
		}
		pause := info.pause()
		if info.Starts.Remaining > spareIdentifies && (waited || pause == 0) {
			info.Starts.Remaining--
			return info.URL, nil
		}
		pause = max(pause, g.client.timing.firstReconnect)
		g.client.log.Warn("few of today's gateway logins are left; waiting before the next", "left", info.Starts.Remaining, "wait", pause.Round(time.Second))
		if err := sleep(ctx, pause); err != nil {
			return "", err
		}
	}
}
