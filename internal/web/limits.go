package web

import (
	"maps"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"
)

// rate allows a burst, and from then on so many a second.
type rate struct{ perSecond, burst int }

// limits stand well above real play. docs/tap-board.md lists them.
type limits struct {
	messageBytes int64
	// helloWithin is the time to sign in, and silence the longest that a page may then say nothing.
	helloWithin, silence time.Duration
	// goodbyeWithin is the time that a page has to read a farewell.
	goodbyeWithin time.Duration
	// clockWithin is how long a sign-in waits for the game clock to be set, just after a start.
	clockWithin time.Duration
	// now is the clock that rates go by. Unlike the game clock, it never jumps.
	now func() time.Time

	// For the whole server.
	unsigned                   int64
	plainConnections, sessions int
	allCodes                   rate
	// For each address, before sign-in.
	sockets, codes rate
	// For each socket. Pages send no pings or pongs, but a proxy may.
	controlFrames rate
	// For each player.
	pages              int
	messages, commands rate
}

var usualLimits = limits{
	messageBytes: 1 << 10, helloWithin: 5 * time.Second, silence: 150 * time.Second, goodbyeWithin: time.Second, clockWithin: 10 * time.Second, now: time.Now,
	plainConnections: 4000, unsigned: 2000, sessions: 10_000, allCodes: rate{10, 100},
	sockets: rate{20, 200}, codes: rate{2, 30}, controlFrames: rate{1, 10},
	pages: 8, messages: rate{40, 300}, commands: rate{4, 40},
}

// counted is something whose rate is limited.
type counted uint8

const (
	sockets counted = iota
	codes
	messages
	commands
	controlFrames
)

type gateKey[Who comparable] struct {
	who  Who
	what counted
}

// gate keeps rates. It remembers only those who have used some of their burst.
type gate[Who comparable] struct {
	mu sync.Mutex
	// rested is when each will have the whole burst again.
	rested map[gateKey[Who]]time.Time
	swept  time.Time
}

func (g *gate[Who]) allow(who Who, what counted, r rate, now time.Time) bool {
	const sweepEvery = 10 * time.Second
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.rested == nil {
		g.rested = map[gateKey[Who]]time.Time{}
	}
	if now.Sub(g.swept) > sweepEvery {
		g.swept = now
		maps.DeleteFunc(g.rested, func(_ gateKey[Who], rested time.Time) bool { return rested.Before(now) })
	}
	key, cost := gateKey[Who]{who, what}, time.Second/time.Duration(r.perSecond)
	owed := max(0, g.rested[key].Sub(now)) + cost
	if owed > time.Duration(r.burst)*cost {
		return false
	}
	g.rested[key] = now.Add(owed)
	return true
}

// refund takes back one use that allow has counted.
func (g *gate[Who]) refund(who Who, what counted, r rate) {
	g.mu.Lock()
	defer g.mu.Unlock()
	key := gateKey[Who]{who, what}
	if rested, owes := g.rested[key]; owes {
		g.rested[key] = rested.Add(-time.Second / time.Duration(r.perSecond))
	}
}

// everywhere stands for all addresses together.
var everywhere = netip.PrefixFrom(netip.IPv6Unspecified(), 0)

// addressOf gives the visitor's address, or for IPv6 their network. Only a
// reverse proxy on this machine or a private network may speak for someone else.
func addressOf(r *http.Request) netip.Prefix {
	address := peerOf(r.RemoteAddr)
	if hops := strings.Join(r.Header.Values("X-Forwarded-For"), ","); address.IsLoopback() || address.IsPrivate() {
		if last, err := netip.ParseAddr(strings.TrimSpace(hops[strings.LastIndex(hops, ",")+1:])); err == nil {
			address = last.Unmap()
		}
	}
	return networkOf(address)
}

func peerOf(hostAndPort string) netip.Addr {
	peer, _ := netip.ParseAddrPort(hostAndPort) // listeners that have no address share the zero one
	return peer.Addr().Unmap()
}

func networkOf(address netip.Addr) netip.Prefix {
	network, _ := address.Prefix(min(address.BitLen(), 64)) // the length fits the address
	return network
}
