package web

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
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

func (w *world) greetFrom(address, code string) *client {
	c, _ := w.dial(http.Header{"Origin": {w.discord.ActivityOrigin()}, "X-Forwarded-For": {address}})
	c.send(message{Do: "hello", Code: code, Instance: "i"})
	return c
}

func TestFalseCodesAreLimitedOverAllAddresses(t *testing.T) {
	w := newWorld(t, options{activity: true, limits: func(l *limits) { l.codes.burst, l.allCodes.burst = 1, 2 }})
	w.greetFrom("192.0.2.1", "made-up").wantFarewell(discordRefused)
	w.greetFrom("192.0.2.1", "made-up").wantFarewell(busy) // which must not use up the others' share
	w.greetFrom("192.0.2.2", "made-up").wantFarewell(discordRefused)
	w.greetFrom("192.0.2.3", "made-up").wantFarewell(busy)
	want(t, "the welcome of a link", w.open(w.bob, 0).first.Welcome != nil, true)
}

func TestPlayersBehindDiscordsProxyDoNotShareAnAllowance(t *testing.T) {
	w := newWorld(t, options{activity: true, limits: func(l *limits) { l.codes.burst, l.allCodes.burst, l.sockets.burst = 1, 1, 1 }})
	for i := range 5 {
		player := w.alice
		player.User = w.discord.NewUser(fmt.Sprint("Player", i))
		w.server.Expect(w.press(player), 0)
		want(t, "a welcome", w.greetFrom("192.0.2.1", w.discord.AuthorizationCode(player.User)).read().Welcome != nil, true)
	}
}

func TestTheTokenExchangesRateLimitIsObeyed(t *testing.T) {
	w := newWorld(t, options{activity: true})
	signIn := func() *client {
		w.server.Expect(w.press(w.alice), 0)
		return w.greetFrom("192.0.2.1", w.discord.AuthorizationCode(w.alice.User))
	}
	w.discord.FailNext(discordsim.ExchangeCode, discordsim.Fault{Status: http.StatusTooManyRequests})
	want(t, "a welcome after a short wait", signIn().read().Welcome != nil, true)
	w.discord.FailNext(discordsim.ExchangeCode, discordsim.Fault{Status: http.StatusTooManyRequests, RetryAfter: time.Hour})
	signIn().wantFarewell(busy)
	signIn().wantFarewell(busy)
}

func TestALaunchThatNeverArrivedIsNotRepeatedAtOnce(t *testing.T) {
	w := newWorld(t, options{activity: true})
	for _, launches := range []bool{true, false, true} {
		want(t, "a launch", w.server.Expect(w.press(w.alice), 0), launches)
	}
	want(t, "a welcome", w.greetFrom("192.0.2.1", w.discord.AuthorizationCode(w.alice.User)).read().Welcome != nil, true)
	want(t, "a launch after one that arrived", w.server.Expect(w.press(w.alice), 0), true)
}

func TestOneAddressThatHoldsEveryConnectionShutsNobodyOut(t *testing.T) {
	w := newWorld(t, options{limits: func(l *limits) { l.plainConnections = 4 }})
	board := w.open(w.alice, w.newGame(w.alice, match.Solo, engine.Mini))
	dial := func(from string) net.Conn {
		conn, err := (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(from)}}).Dial("tcp", w.address)
		if errors.Is(err, syscall.EADDRNOTAVAIL) {
			t.Skip("this system has only one loopback address")
		}
		must(0, err)(t)
		t.Cleanup(func() { conn.Close() })
		must(0, conn.SetDeadline(time.Now().Add(patience)))(t)
		return conn
	}
	served := func(conn net.Conn) bool {
		_, err := io.WriteString(conn, "HEAD / HTTP/1.1\r\nHost: board\r\n\r\n")
		if err == nil {
			_, err = conn.Read(make([]byte, 4096))
		}
		return err == nil
	}
	earlier, oldest := dial("127.0.0.3"), dial("127.0.0.2")
	for range 10 {
		want(t, "the greedy address is served", served(dial("127.0.0.2")), true)
	}
	want(t, "a newcomer, an earlier visitor and the oldest of the greedy",
		[3]bool{served(dial("127.0.0.1")), served(earlier), served(oldest)}, [3]bool{true, true, false})
	want(t, "a tap meanwhile", board.tap("flag", 0).Board.Tiles[0], 'F')
	want(t, "warnings", strings.Count(w.log.String(), "address=127.0.0.2"), 1)
	w.log.Take()
}

func TestAFloodOfPingsEndsTheSocket(t *testing.T) {
	w := newWorld(t, options{})
	c, _ := w.dial(http.Header{"Origin": {w.url()}})
	pongs := 0
	c.conn.SetPongHandler(func(string) error { pongs++; return nil })
	for range usualLimits.controlFrames.burst + 1 {
		must(0, c.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(patience)))(t)
	}
	c.wantFarewell(away)
	want(t, "pongs", pongs, usualLimits.controlFrames.burst)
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
