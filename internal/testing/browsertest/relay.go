package browsertest

import (
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Relay is the network between a browser and a server on loopback.
type Relay struct {
	listener net.Listener
	delay    atomic.Int64
	muted    atomic.Bool
}

// NewRelay passes connections on to target, a host and port.
func NewRelay(t testing.TB, target string) *Relay {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	r := &Relay{listener: listener}
	go func() {
		for {
			browser, err := listener.Accept()
			if err != nil {
				return
			}
			go r.join(browser, target)
		}
	}()
	return r
}

// Address is the host and port for the browser to use.
func (r *Relay) Address() string { return r.listener.Addr().String() }

// SetRoundTrip delays each direction by half of a time.
func (r *Relay) SetRoundTrip(d time.Duration) { r.delay.Store(int64(d / 2)) }

// Mute loses all that the server sends, and closes nothing. A connection that
// has lost anything stays deaf.
func (r *Relay) Mute(muted bool) { r.muted.Store(muted) }

func (r *Relay) join(browser net.Conn, target string) {
	defer browser.Close()
	server, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	var both sync.WaitGroup
	both.Go(func() { r.carry(browser, server, new(atomic.Bool)) })
	both.Go(func() { r.carry(server, browser, &r.muted) })
	both.Wait()
}

func (r *Relay) carry(from, to net.Conn, muted *atomic.Bool) {
	type packet struct {
		data []byte
		due  time.Time
	}
	const inFlight, mostBytes = 256, 32 << 10
	packets := make(chan packet, inFlight)
	go func() {
		defer close(packets)
		for deaf := false; ; {
			data := make([]byte, mostBytes)
			n, err := from.Read(data)
			if err != nil {
				return
			}
			if deaf = deaf || muted.Load(); !deaf {
				packets <- packet{data[:n], time.Now().Add(time.Duration(r.delay.Load()))}
			}
		}
	}()
	defer to.Close()
	for p := range packets {
		time.Sleep(time.Until(p.due))
		_, _ = to.Write(p.data) // the other direction sees the connection end
	}
}
