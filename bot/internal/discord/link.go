package discord

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// The gateway's opcodes.
const (
	opDispatch       = 0
	opHeartbeat      = 1
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatACK   = 11
)

const (
	// Only events are longer than longestControl, so longer frames pass unread.
	longestControl = 1 << 10
	longestFrame   = 16 << 20
	// rawPrefix hides an event's name from discordgo, whose own decoding of it is
	// slow and fails on components newer than itself.
	rawPrefix = "raw:"
	// ackGrace is the longest wait for the answer to a heartbeat.
	ackGrace = 10 * time.Second
)

var (
	errReconnect      = errors.New("asked to reconnect")
	errSessionInvalid = errors.New("the session is no longer valid")
)

// link is one connection to the gateway, relayed to a discordgo session that
// lives no longer than it does.
//
// The session identifies, beats and reads events. The link keeps from it what
// it mishandles: op 7 or 11 before READY deadlocks Open beyond rescue, op 9 is
// answered on the wrong socket, close codes are ignored, a resume goes to the
// wrong address, and silence goes unnoticed for minutes.
type link struct {
	remote *websocket.Conn
	// resume, if set, is sent in place of the session's IDENTIFY.
	resume []byte
	// patience is the longest silence that a live gateway can keep.
	patience  time.Duration
	heartbeat time.Duration
	// opened is set by the first event, which lets discordgo's Open return.
	opened bool
}

func dialLink(ctx context.Context, address string, patience time.Duration) (*link, error) {
	target, err := url.Parse(address)
	if err != nil {
		return nil, fmt.Errorf("read the gateway's address: %w", err)
	}
	target.RawQuery = "v=" + apiVersion + "&encoding=json"
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	dialer := websocket.Dialer{Proxy: http.ProxyFromEnvironment, ReadBufferSize: 32 << 10}
	release := interruptible(ctx, &dialer)
	defer release()
	remote, response, err := dialer.DialContext(ctx, target.String(), http.Header{"User-Agent": {userAgent}})
	if response != nil {
		response.Body.Close()
	}
	if err != nil {
		return nil, fmt.Errorf("dial the gateway: %w", err)
	}
	remote.SetReadLimit(longestFrame)
	// Echoing a close with code 1000 would end a session that could be resumed.
	remote.SetCloseHandler(func(int, string) error { return nil })
	return &link{remote: remote, patience: patience}, nil
}

func (l *link) resumeWith(token string, from resumePoint) {
	type resume struct {
		Token     string `json:"token"`
		SessionID string `json:"session_id"`
		Sequence  int64  `json:"seq"`
	}
	l.resume, _ = json.Marshal(struct { // strings and numbers always encode
		Op   int    `json:"op"`
		Data resume `json:"d"`
	}{opResume, resume{"Bot " + token, from.SessionID, from.sequence}})
}

// carry relays until the connection or ctx ends, and gives the reason. discordgo
// then sleeps for a second on a goroutine that holds nothing and ends by itself.
func (l *link) carry(ctx context.Context, session *discordgo.Session, handle func(event string, sequence int64, data []byte)) error {
	defer context.AfterFunc(ctx, func() { l.hangUp(websocket.CloseNormalClosure) })()
	defer func() {
		if ctx.Err() != nil {
			l.hangUp(websocket.CloseNormalClosure)
		}
		l.hangUp(websocket.CloseServiceRestart) // keeps the session resumable
	}()
	session.AddHandler(func(_ *discordgo.Session, e *discordgo.Event) {
		handle(strings.TrimPrefix(e.Type, rawPrefix), e.Sequence, e.RawData)
	})
	local, err := openOverPipe(session)
	if err != nil {
		return err
	}
	go l.relayOut(local)
	err = l.relayIn(local)
	// The pipe has no buffer, so this returns once every event has been handled.
	_ = local.WriteControl(websocket.CloseMessage, nil, time.Now().Add(ackGrace))
	local.Close()
	return err
}

func (l *link) hangUp(code int) {
	// The connection may be dead already, and is closed either way.
	_ = l.remote.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(time.Second))
	l.remote.Close()
}

// relayOut reads until the pipe closes, whatever becomes of its writes, so that
// the session never blocks. relayIn is the one to notice a dead connection.
func (l *link) relayOut(local *websocket.Conn) {
	for {
		_, frame, err := local.ReadMessage()
		if err != nil {
			return
		}
		if l.resume != nil {
			frame, l.resume = l.resume, nil
		}
		_ = l.remote.SetWriteDeadline(time.Now().Add(ackGrace))
		_ = l.remote.WriteMessage(websocket.TextMessage, frame)
	}
}

func (l *link) relayIn(local *websocket.Conn) error {
	var frame bytes.Buffer
	for {
		if err := l.read(&frame); err != nil {
			return err
		}
		pass, err := l.screen(frame.Bytes())
		if err == nil && pass {
			err = local.WriteMessage(websocket.TextMessage, bytes.Replace(frame.Bytes(), []byte(`"t":"`), []byte(`"t":"`+rawPrefix), 1))
		}
		if err != nil {
			return err
		}
	}
}

func (l *link) read(frame *bytes.Buffer) error {
	if err := l.remote.SetReadDeadline(time.Now().Add(l.patience)); err != nil {
		return err
	}
	_, reader, err := l.remote.NextReader()
	if err == nil {
		frame.Reset()
		_, err = frame.ReadFrom(reader)
	}
	if timeout, ok := err.(interface{ Timeout() bool }); ok && timeout.Timeout() {
		return fmt.Errorf("the gateway was silent for %v", l.patience)
	}
	return err
}

// screen reports whether the session may see a frame. An error ends the link.
func (l *link) screen(frame []byte) (pass bool, err error) {
	control := struct {
		Op   int             `json:"op"`
		Data json.RawMessage `json:"d"`
	}{Op: -1}
	if l.opened && len(frame) > longestControl {
		return true, nil
	}
	if err := json.Unmarshal(frame, &control); err != nil {
		return false, fmt.Errorf("read a gateway frame: %w", err)
	}
	switch control.Op {
	case opReconnect:
		return false, errReconnect
	case opInvalidSession:
		if string(control.Data) == "true" {
			return false, errReconnect
		}
		return false, errSessionInvalid
	case opHello:
		return true, l.hello(control.Data)
	case opDispatch:
		if l.heartbeat == 0 {
			return false, errors.New("the gateway sent an event before its greeting")
		}
		l.opened, l.patience = true, l.heartbeat+min(l.heartbeat, ackGrace)
		return true, nil
	case opHeartbeat:
		return l.heartbeat != 0, nil
	}
	return control.Op == opHeartbeatACK && l.opened, nil
}

func (l *link) hello(data []byte) error {
	var hello struct {
		Millis int32 `json:"heartbeat_interval"`
	}
	if err := json.Unmarshal(data, &hello); err != nil || hello.Millis <= 0 {
		return errors.New("the gateway's greeting has no heartbeat interval")
	}
	l.heartbeat = time.Duration(hello.Millis) * time.Millisecond
	return nil
}
