package web

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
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
	want(t, "the taps played", len(c.received)-1, 5)
	want(t, "the taps played after reconnecting", len(again.received)-1, 0)
	want(t, "another player's tap", w.open(w.bob, w.newGame(w.bob, match.Solo, engine.Mini)).tap("flag", 0).Board.Tiles[0], 'F')
}

func TestTooManyCommandsAreRefused(t *testing.T) {
	w := newWorld(t, options{limits: func(l *limits) { l.commands = rate{1, 2} }})
	c := w.open(w.alice, w.newGame(w.alice, match.Solo, engine.Mini))
	var answers string
	for range 20 {
		answers += said(c.do("why"))
	}
	want(t, "the refusals", strings.Count(answers, "too many requests"), 18)
}

func TestConnectionsAreLimited(t *testing.T) {
	t.Run("a player's oldest page makes room", func(t *testing.T) {
		w := newWorld(t, options{limits: func(l *limits) { l.pages, l.sessions = 2, 2 }})
		oldest, _, _ := w.open(w.alice, 0), w.open(w.alice, 0), w.open(w.alice, 0)
		oldest.wantFarewell(tooManyPages)
		w.greet(message{Link: secretOf(w.link(w.bob, 0))}).wantFarewell(busy)
	})
	t.Run("before sign-in", func(t *testing.T) {
		w := newWorld(t, options{limits: func(l *limits) { l.unsigned, l.sockets = 40, rate{1, 3} }})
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
		if seen[http.StatusSwitchingProtocols] != 40 || seen[http.StatusTooManyRequests] != 27 || seen[http.StatusServiceUnavailable] != 4 {
			t.Errorf("the statuses were %v", seen)
		}
	})
	t.Run("silence after sign-in", func(t *testing.T) {
		w := newWorld(t, options{limits: func(l *limits) { l.silence = 10 * time.Millisecond }})
		c := w.open(w.alice, 0)
		want(t, "a welcome", c.first.Welcome != nil, true)
		c.wantFarewell(away)
	})
	t.Run("silence before sign-in", func(t *testing.T) {
		w := newWorld(t, options{limits: func(l *limits) { l.helloWithin = 10 * time.Millisecond }})
		c, _ := w.dial(http.Header{"Origin": {w.url()}})
		c.wantFarewell(away)
	})
	t.Run("codes", func(t *testing.T) {
		w := newWorld(t, options{activity: true, limits: func(l *limits) { l.codes.burst = 0 }})
		w.greet(message{Code: "made-up", Instance: "i"}).wantFarewell(busy)
	})
}

func TestActivitySignInsAreLimitedOverAllAddresses(t *testing.T) {
	w := newWorld(t, options{activity: true, limits: func(l *limits) { l.codes.burst, l.allCodes.burst = 1, 2 }})
	greet := func(address string) *client {
		w.server.Expect(w.press(w.alice), 0)
		c, _ := w.dial(http.Header{"Origin": {w.discord.ActivityOrigin()}, "X-Forwarded-For": {address}})
		c.send(message{Do: "hello", Code: w.discord.AuthorizationCode(w.alice.User), Instance: "i"})
		return c
	}
	want(t, "the first address's welcome", greet("192.0.2.1").read().Welcome != nil, true)
	greet("192.0.2.1").wantFarewell(busy) // which must not use up the others' share
	want(t, "the second address's welcome", greet("192.0.2.2").read().Welcome != nil, true)
	greet("192.0.2.3").wantFarewell(busy)
	want(t, "the welcome of a link", w.open(w.bob, 0).first.Welcome != nil, true)
}

func TestPlainConnectionsAreLimitedAndAnOpenBoardIsNotOne(t *testing.T) {
	w := newWorld(t, options{limits: func(l *limits) { l.plainConnections = 2 }})
	board := w.open(w.alice, w.newGame(w.alice, match.Solo, engine.Mini))
	// served leaves its connection open.
	served := func() (net.Conn, bool) {
		conn := must(net.Dial("tcp", w.address))(t)
		t.Cleanup(func() { conn.Close() })
		must(0, conn.SetDeadline(time.Now().Add(patience)))(t)
		_, err := io.WriteString(conn, "HEAD / HTTP/1.1\r\nHost: board\r\n\r\n")
		if err == nil {
			_, err = conn.Read(make([]byte, 1))
		}
		if errors.Is(err, os.ErrDeadlineExceeded) {
			t.Fatal("a connection was neither served nor closed")
		}
		return conn, err == nil
	}
	first, firstServed := served()
	_, secondServed := served()
	_, thirdServed := served()
	want(t, "which are served", [3]bool{firstServed, secondServed, thirdServed}, [3]bool{true, true, false})
	want(t, "a tap meanwhile", board.tap("flag", 0).Board.Tiles[0], 'F')

	first.Close()
	w.eventually("a closed connection makes room", func() bool { _, ok := served(); return ok })
}

func TestAPageThatIgnoresItsFarewellDoesNotHoldUpAStop(t *testing.T) {
	w := newWorld(t, options{limits: func(l *limits) { l.goodbyeWithin = 10 * time.Millisecond }})
	w.open(w.alice, 0)
	var stopped atomic.Bool
	go func() { w.stop(); stopped.Store(true) }()
	w.eventually("the server has stopped", stopped.Load)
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
