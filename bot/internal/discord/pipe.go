package discord

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// pipeBuffer holds a usual event whole.
const pipeBuffer = 32 << 10

// openOverPipe starts the session on a websocket in memory, and gives the
// gateway's end of it. The session reaches no network, whatever discordgo's
// global endpoints say. Closing the websocket ends the session.
func openOverPipe(session *discordgo.Session) (*websocket.Conn, error) {
	ours, theirs := net.Pipe()
	session.Client = &http.Client{Transport: pipeAddress{}}
	session.Dialer = &websocket.Dialer{ReadBufferSize: pipeBuffer, NetDial: func(_, _ string) (net.Conn, error) { return theirs, nil }}
	go func() {
		if session.Open() != nil { // the link knows better why it failed
			theirs.Close()
		}
	}()

	stream := bufio.NewReadWriter(bufio.NewReader(ours), bufio.NewWriter(ours))
	request, err := http.ReadRequest(stream.Reader)
	var conn *websocket.Conn
	if err == nil {
		conn, err = (&websocket.Upgrader{WriteBufferSize: pipeBuffer}).Upgrade(hijacked{ours, stream}, request, nil)
	}
	if err != nil {
		ours.Close()
		return nil, fmt.Errorf("start a gateway session: %w", err)
	}
	return conn, nil
}

// pipeAddress answers the session's question about where the gateway is.
type pipeAddress struct{}

func (pipeAddress) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`{"url":"ws://pipe.invalid"}`))}, nil
}

// hijacked is as much of an http.ResponseWriter as a websocket upgrade needs.
type hijacked struct {
	net.Conn
	stream *bufio.ReadWriter
}

func (hijacked) Header() http.Header { return http.Header{} }
func (hijacked) WriteHeader(int)     {}

func (h hijacked) Hijack() (net.Conn, *bufio.ReadWriter, error) { return h.Conn, h.stream, nil }

// interruptible makes the end of ctx break off the dialer's handshake, which by
// itself heeds only a deadline. Call release when the dial has returned.
func interruptible(ctx context.Context, dialer *websocket.Dialer) (release func()) {
	stop := func() bool { return false }
	dialer.NetDialContext = func(dialing context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(dialing, network, address)
		if err == nil {
			stop = context.AfterFunc(ctx, func() { conn.Close() })
		}
		return conn, err
	}
	return func() { stop() }
}
