package web

import (
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"
)

// connections bounds the plain HTTP connections. When they are all taken, the address that
// holds the most loses its oldest, so that nobody can keep a newcomer out by holding them.
type connections struct {
	most int
	log  *slog.Logger

	mu        sync.Mutex
	byAddress map[netip.Prefix][]net.Conn
	count     int
	warned    time.Time
}

// track is an http.Server's ConnState.
func (c *connections) track(conn net.Conn, state http.ConnState) {
	c.mu.Lock()
	defer c.mu.Unlock()
	from := networkOf(peerOf(conn.RemoteAddr().String()))
	switch state {
	case http.StateClosed, http.StateHijacked:
		c.remove(from, conn)
	case http.StateNew:
		if c.count >= c.most {
			c.makeRoom()
		}
		c.byAddress[from] = append(c.byAddress[from], conn)
		c.count++
	}
}

func (c *connections) remove(from netip.Prefix, conn net.Conn) {
	i := slices.Index(c.byAddress[from], conn)
	if i < 0 {
		return
	}
	c.count--
	c.byAddress[from] = slices.Delete(c.byAddress[from], i, i+1)
	if len(c.byAddress[from]) == 0 {
		delete(c.byAddress, from)
	}
}

func (c *connections) makeRoom() {
	var greediest netip.Prefix
	var held []net.Conn
	for from, conns := range c.byAddress {
		if len(conns) > len(held) {
			greediest, held = from, conns
		}
	}
	if time.Since(c.warned) > time.Minute {
		c.warned = time.Now()
		c.log.Warn("the tap board has all the connections that it takes, so the address with the most loses its oldest", "address", greediest, "holds", len(held))
	}
	oldest := held[0]
	c.remove(greediest, oldest)
	oldest.Close()
}
