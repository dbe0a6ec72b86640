package discordsim

import (
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"time"

	"github.com/gorilla/websocket"
)

// The gateway's close codes.
const (
	CloseUnknownError      Code = 4000
	CloseUnknownOpcode     Code = 4001
	CloseDecodeError       Code = 4002
	CloseNotAuthenticated  Code = 4003
	CloseBadToken          Code = 4004
	CloseAuthenticated     Code = 4005
	CloseBadSequence       Code = 4007
	CloseRateLimited       Code = 4008
	CloseTimedOut          Code = 4009
	CloseBadShard          Code = 4010
	CloseShardingRequired  Code = 4011
	CloseBadVersion        Code = 4012
	CloseBadIntents        Code = 4013
	CloseDisallowedIntents Code = 4014
)

const (
	opHeartbeat      = 1
	opIdentify       = 2
	opPresence       = 3
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11

	mostEventBytes      = 4096
	mostEventsPerMinute = 120
)

// link is one WebSocket connection. Its fields are guarded by sim.mu.
type link struct {
	socket  *websocket.Conn
	wake    chan struct{}
	outbox  [][]byte
	session *session
	events  window
	// closeCode is sent once the outbox is empty.
	closeCode Code
	silent    bool
}

func (l *link) send(frame []byte) {
	if !l.silent && l.closeCode == 0 {
		l.outbox = append(l.outbox, frame)
		l.nudge()
	}
}

func (l *link) sendOp(op int, data string) {
	l.send(mustJSON(gatewayEvent{op, json.RawMessage(data)}))
}

func (l *link) nudge() {
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

// detach leaves the session waiting for a RESUME.
func (l *link) detach() {
	if l.attached() {
		l.session.link = nil
	}
}

func (l *link) drop() {
	l.detach()
	l.socket.Close()
}

func (l *link) close(code Code) {
	l.detach()
	l.closeCode = code
	l.nudge()
}

type gatewayEvent struct {
	Op   int             `json:"op"`
	Data json.RawMessage `json:"d"`
}

func (s *Sim) serveGateway(w http.ResponseWriter, r *http.Request) {
	socket, err := (&websocket.Upgrader{}).Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered.
	}
	socket.SetReadLimit(1 << 20)
	l := &link{socket: socket, wake: make(chan struct{}, 1)}
	// Hearing the goodbye before answering it means that a bot which has stopped is seen to have.
	socket.SetCloseHandler(func(int, string) error { return nil })
	gone := make(chan struct{})
	defer close(gone)
	s.running.Go(func() { s.write(l, gone) })
	s.greet(l, r.URL.Query().Get("v"), r.URL.Query().Get("encoding"))
	for {
		// Discord gives up on a client that misses its heartbeats. An error here shows in the read.
		_ = socket.SetReadDeadline(time.Now().Add(s.options.Heartbeat*3/2 + 5*time.Second))
		_, data, err := socket.ReadMessage()
		if err != nil {
			s.hangUp(l, err)
			return
		}
		s.receive(l, data)
	}
}

func (s *Sim) greet(l *link, version, encoding string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.gateway.links[l] = true
	switch {
	case s.closed:
		l.drop()
	case version != "9" && version != "10":
		s.expel(l, CloseBadVersion, "version %q is not served", version)
	case encoding != "json":
		s.expel(l, CloseDecodeError, "encoding %q is not served", encoding)
	default:
		l.sendOp(opHello, `{"heartbeat_interval":`+string(mustJSON(s.options.Heartbeat.Milliseconds()))+`}`)
	}
	s.notify()
}

func (s *Sim) write(l *link, gone <-chan struct{}) {
	for {
		select {
		case <-l.wake:
		case <-gone:
			return
		}
		s.mu.Lock()
		frames, code := l.outbox, l.closeCode
		l.outbox = nil
		s.mu.Unlock()
		for _, frame := range frames {
			if l.socket.WriteMessage(websocket.TextMessage, frame) != nil {
				return // The reader meets the same error.
			}
		}
		if code != 0 {
			l.sayGoodbye(int(code))
			return
		}
	}
}

func (l *link) sayGoodbye(code int) {
	// The peer may be gone already, and is about to be in any case.
	_ = l.socket.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(time.Second))
}

func (s *Sim) hangUp(l *link, cause error) {
	goodbye, said := errors.AsType[*websocket.CloseError](cause)
	timeout, failed := errors.AsType[net.Error](cause)
	timedOut := failed && timeout.Timeout()
	s.mu.Lock()
	held := l.attached() && !l.silent
	if held && timedOut {
		s.violate(CloseTimedOut, "gateway", "the heartbeats stopped")
	}
	if held && timedOut || l.session != nil && !l.silent && (held || l.session.link == nil) &&
		said && (goodbye.Code == websocket.CloseNormalClosure || goodbye.Code == websocket.CloseGoingAway) {
		s.gateway.end(l.session)
	}
	l.detach()
	delete(s.gateway.links, l)
	silent := l.silent
	s.notify()
	s.mu.Unlock()
	switch {
	case silent:
	case timedOut:
		l.sayGoodbye(int(CloseTimedOut))
	case said && goodbye.Code != websocket.CloseAbnormalClosure:
		l.sayGoodbye(goodbye.Code)
	}
	l.socket.Close()
}

func (s *Sim) receive(l *link, data []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var event gatewayEvent
	switch {
	case l.silent || l.closeCode != 0:
	case len(data) > mostEventBytes || json.Unmarshal(data, &event) != nil:
		s.expel(l, CloseDecodeError, "an event is not JSON of at most %d bytes", mostEventBytes)
	case !l.events.take(s.clock.running(), 1, mostEventsPerMinute, time.Minute) && event.Op != opHeartbeat:
		// Heartbeats pass, since a test may ask for far more of them than Discord would.
		s.expel(l, CloseRateLimited, "over %d events in a minute", mostEventsPerMinute)
	case event.Op == opHeartbeat:
		s.gateway.heartbeats++
		l.sendOp(opHeartbeatAck, "null")
	case event.Op == opIdentify || event.Op == opResume:
		s.handshake(l, event)
	case event.Op != opPresence:
		s.expel(l, CloseUnknownOpcode, "opcode %d is not served", event.Op)
	case l.session == nil:
		s.expel(l, CloseNotAuthenticated, "a presence came before IDENTIFY")
	}
}

// expel closes a connection for a fault of the bot's.
func (s *Sim) expel(l *link, code Code, format string, args ...any) {
	s.violate(code, "gateway", format, args...)
	l.close(code)
}

// attached reports whether the link is the one that its session now uses.
func (l *link) attached() bool { return l.session != nil && l.session.link == l }
