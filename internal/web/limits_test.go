package web

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

func TestAGateAllowsABurstAndThenItsRate(t *testing.T) {
	var g gate[string]
	now := time.Unix(1e9, 0)
	allowed := func(who string) (count int) {
		for g.allow(who, messages, rate{perSecond: 4, burst: 10}, now) {
			count++
		}
		return count
	}
	want(t, "the burst", allowed("alice"), 10)
	want(t, "another's burst", allowed("bob"), 10)
	now = now.Add(time.Second)
	want(t, "a second's worth", allowed("alice"), 4)
	now = now.Add(time.Hour)
	want(t, "the burst after a rest", allowed("alice"), 10)
	want(t, "those remembered", len(g.rested), 1)
}

func TestOnlyANearbyProxySpeaksForAVisitor(t *testing.T) {
	for _, c := range []struct{ peer, forwarded, want string }{
		{"203.0.113.5:1", "198.51.100.1", "203.0.113.5/32"},
		{"127.0.0.1:1", "192.0.2.9, 198.51.100.1", "198.51.100.1/32"},
		{"172.17.0.1:1", "2001:db8::7", "2001:db8::/64"},
		{"127.0.0.1:1", "nonsense", "127.0.0.1/32"},
		{"[::ffff:203.0.113.5]:1", "", "203.0.113.5/32"},
	} {
		r := &http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": {c.forwarded}}}
		want(t, fmt.Sprint("the address of ", c), addressOf(r).String(), c.want)
	}
}

func TestTooManyTapsEndTheSocketAndReconnectingDoesNotHelp(t *testing.T) {
	w := newWorld(t, options{limits: func(l *limits) { l.messages = rate{1, 5} }})
	c := w.open(w.alice, w.newGame(w.alice, match.Solo, engine.Expert))
	flood := func(c *client) {
		for cell := range 60 {
			c.send(c.nextTap("flag", cell))
		}
		c.wantFarewell(tooFast)
	}
	flood(c)
	again := w.signIn(message{Pass: c.pass})
	flood(again)
	if first, second := len(c.received)-1, len(again.received)-1; first < 5 || second >= 5 {
		t.Errorf("%d taps were played, and %d after reconnecting", first, second)
	}
	want(t, "another player's tap", w.open(w.bob, w.newGame(w.bob, match.Solo, engine.Mini)).tap("flag", 0).Board.Tiles[0], 'F')
}

func TestTooManyCommandsAreRefused(t *testing.T) {
	w := newWorld(t, options{limits: func(l *limits) { l.commands = rate{1, 2} }})
	c := w.open(w.alice, w.newGame(w.alice, match.Solo, engine.Mini))
	var answers string
	for range 20 {
		answers += said(c.do("why"))
	}
	want(t, "a refusal", strings.Contains(answers, "too many requests"), true)
}

func TestConnectionsAreLimited(t *testing.T) {
	t.Run("a player's oldest page makes room", func(t *testing.T) {
		w := newWorld(t, options{limits: func(l *limits) { l.pages, l.sessions = 2, 2 }})
		oldest, _, _ := w.open(w.alice, 0), w.open(w.alice, 0), w.open(w.alice, 0)
		oldest.wantFarewell(tooManyPages)
		w.greet(message{Link: secretOf(w.link(w.bob, 0))}).wantFarewell(busy)
	})
	t.Run("before sign-in", func(t *testing.T) {
		w := newWorld(t, options{limits: func(l *limits) { l.unsigned, l.sockets, l.helloWithin = 40, rate{1, 3}, patience }})
		status := func(address string) int {
			_, status := w.dial(http.Header{"Origin": {w.url()}, "X-Forwarded-For": {address}})
			return status
		}
		seen := map[int]int{}
		for range 30 {
			seen[status("192.0.2.200")]++
		}
		for i := range 41 {
			seen[status(fmt.Sprint("192.0.2.", i))]++
		}
		if seen[http.StatusSwitchingProtocols] != 40 || seen[http.StatusTooManyRequests] == 0 || seen[http.StatusServiceUnavailable] == 0 {
			t.Errorf("the statuses were %v", seen)
		}
	})
	t.Run("silence", func(t *testing.T) {
		w := newWorld(t, options{limits: func(l *limits) { l.helloWithin = 10 * time.Millisecond }})
		c, _ := w.dial(http.Header{"Origin": {w.url()}})
		c.wantFarewell(away)
	})
	t.Run("codes", func(t *testing.T) {
		w := newWorld(t, options{activity: true, limits: func(l *limits) { l.codes.burst = 0 }})
		w.greet(message{Code: "made-up", Instance: "i"}).wantFarewell(busy)
	})
}

func TestWhatCannotBeReadEndsTheSocket(t *testing.T) {
	w := newWorld(t, options{})
	for _, text := range []string{"", "{", `{"do":"hello"}`, `{"do":"forget"}`, `{"do":"ping","player":"1"}`, `{"do":"open","cell":-1}`, `{"do":"open"}`, `{"do":"ping"}{}`} {
		c := w.open(w.alice, 0)
		c.sendText(text)
		c.wantFarewell(unreadable)
	}
	unsigned, _ := w.dial(http.Header{"Origin": {w.url()}})
	unsigned.send(message{Do: "start", Level: engine.Mini})
	unsigned.wantFarewell(unreadable)

	c := w.open(w.alice, 0)
	c.sendText(strings.Repeat(" ", int(usualLimits.messageBytes)+1))
	c.wantFarewell(farewell{code: websocket.CloseMessageTooBig})
}
