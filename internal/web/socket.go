package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

// The origin is checked beforehand, so that a refusal can say why.
var upgrader = websocket.Upgrader{
	ReadBufferSize: 256, WriteBufferSize: 2 << 10, WriteBufferPool: &sync.Pool{}, HandshakeTimeout: writePatience,
	CheckOrigin: func(*http.Request) bool { return true },
}

const writePatience = 10 * time.Second

// socket is one page's connection.
type socket struct {
	conn *websocket.Conn
	// arrivals closes when the page has gone.
	arrivals chan arrival
}

// arrival is a message, or why it could not be read.
type arrival struct {
	message
	// at is the game clock's reading when it came, so that waiting behind other taps costs the player nothing.
	at  time.Time
	err error
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	from, origin := addressOf(r), r.Header.Get("Origin")
	if !s.addresses.allow(from, sockets, s.limits.sockets, s.limits.now()) {
		w.Header().Set("Retry-After", "1")
		http.Error(w, "too many connections from this address", http.StatusTooManyRequests)
		return
	}
	inActivity := s.isActivity(r.Context(), origin)
	if origin != s.origin(r) && !inActivity {
		http.Error(w, "this socket is for the page at "+s.url.String(), http.StatusForbidden)
		return
	}
	if s.unsigned.Add(1) > s.limits.unsigned || !s.serving.TryRLock() {
		s.unsigned.Add(-1)
		w.Header().Set("Retry-After", "1")
		http.Error(w, "the bot can take no more connections just now", http.StatusServiceUnavailable)
		return
	}
	signedIn := sync.OnceFunc(func() { s.unsigned.Add(-1) })
	conn, err := upgrader.Upgrade(w, r, nil)
	// Returning frees the request and its buffers, which would outweigh the open board.
	go func() {
		defer s.serving.RUnlock()
		defer signedIn()
		if err != nil {
			return // Upgrade has answered
		}
		const queued = 8
		sock := socket{conn, make(chan arrival, queued)}
		go s.read(sock)
		sock.close(s.farewellFor(s.converse(s.life, sock, from, inActivity, signedIn)), s.limits.goodbyeWithin)
	}()
}

func (s *Server) isActivity(ctx context.Context, origin string) bool {
	if s.discord == nil || !strings.HasSuffix(origin, ".discordsays.com") {
		return false
	}
	id, err := s.discord.applicationID(ctx)
	return err == nil && origin == activityOrigin(id)
}

// converse signs the page in and serves it, and gives the reason to stop.
func (s *Server) converse(ctx context.Context, sock socket, from netip.Prefix, inActivity bool, signedIn func()) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("panic: %v\n%s", fault, debug.Stack())
		}
	}()
	var hello arrival
	var open bool
	select {
	case hello, open = <-sock.arrivals:
	case <-ctx.Done():
	}
	// Until Discord's time is known, the host's could make a pass expire or a clock jump.
	waiting, cancel := context.WithTimeout(ctx, s.limits.clockWithin)
	defer cancel()
	if _, unknown := s.games.SleepUntil(waiting, time.Time{}); !open || unknown != nil {
		return away
	}
	if hello.err != nil || hello.Do != "hello" {
		return unreadable
	}
	in, err := s.signIn(ctx, hello.message, from)
	if err != nil {
		return err
	}
	signedIn()
	if inActivity && s.players.allow(in.pass.Player, sockets, s.limits.codes, s.limits.now()) {
		s.addresses.refund(from, sockets, s.limits.sockets) // the address is Discord's proxy, which players share
	}
	return newSession(s, sock, in, inActivity, hello.Instance).run(ctx)
}

func (s *Server) farewellFor(err error) farewell {
	if f, planned := errors.AsType[farewell](err); planned {
		return f
	}
	s.log.Error("a tap board's connection failed", "error", err)
	return notSaved
}

func (s *Server) read(sock socket) {
	defer close(sock.arrivals)
	sock.conn.SetReadLimit(s.limits.messageBytes)
	s.limitControlFrames(sock.conn)
	for patience := s.limits.helloWithin; ; patience = s.limits.silence {
		_ = sock.conn.SetReadDeadline(time.Now().Add(patience)) // the read reports a closed connection
		_, data, err := sock.conn.ReadMessage()
		if err != nil {
			return
		}
		m, err := decode(data)
		sock.arrivals <- arrival{m, s.games.Now(), err}
	}
}

// limitControlFrames ends a socket that floods pings or pongs, which never count as messages.
func (s *Server) limitControlFrames(conn *websocket.Conn) {
	var frames gate[struct{}]
	limited := func(handle func(string) error) func(string) error {
		return func(data string) error {
			if !frames.allow(struct{}{}, controlFrames, s.limits.controlFrames, s.limits.now()) {
				return tooFast
			}
			return handle(data)
		}
	}
	conn.SetPingHandler(limited(conn.PingHandler()))
	conn.SetPongHandler(limited(conn.PongHandler()))
}

func (sock socket) send(u update) error {
	data, err := json.Marshal(u)
	if err != nil {
		return err
	}
	_ = sock.conn.SetWriteDeadline(time.Now().Add(writePatience)) // the write reports a closed connection
	if sock.conn.WriteMessage(websocket.TextMessage, data) != nil {
		return away
	}
	return nil
}

// close gives the page a moment to read the farewell, which closing over unread taps could discard.
func (sock socket) close(f farewell, moment time.Duration) {
	defer sock.conn.Close()
	defer time.AfterFunc(moment, func() { sock.conn.Close() }).Stop()
	_ = sock.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(f.code, f.reason), time.Now().Add(moment)) // the page may have gone
	for range sock.arrivals {
	}
}
