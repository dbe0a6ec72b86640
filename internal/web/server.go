// Package web is the tap board: a page on which a player touches the cells of a
// stored game. Like the chat front end, it parses, calls the game service and draws.
//
// The page holds one WebSocket. Start reading at Server.serveSocket, and at
// page/js/main.js for the other end.
package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/support/recent"
)

// Config says where the tap board is, and how it may ask Discord who a player is.
type Config struct {
	// URL is the page's address as players reach it, with no final slash.
	URL string
	// AnyHost serves the page under whatever name a request uses. It is for a caller that has checked the name.
	AnyHost bool
	// ClientSecret lets the page run as an Activity, which also needs Token and APIURL.
	ClientSecret, Token, APIURL string
	Log                         *slog.Logger
}

// Server serves the page and its sockets. It is safe for concurrent use.
type Server struct {
	games   *play.Service
	log     *slog.Logger
	url     *url.URL
	anyHost bool
	// discord is nil where the page cannot be an Activity.
	discord *discordAPI

	limits    limits
	addresses gate[netip.Prefix]
	players   gate[match.Player]
	// unsigned counts the sockets that have yet to sign in.
	unsigned atomic.Int64
	expected expectations
	// instances holds the shared game that was last opened in each running Activity.
	instances recent.Map[string, uint64]
	races     recent.Map[uint64, recentRace]
	sessions  sessions

	// life ends with Close. Each socket holds serving to read, so that Close can wait for them all.
	life    context.Context
	end     context.CancelFunc
	serving sync.RWMutex
}

// New prepares a server. It starts nothing: see Serve.
func New(games *play.Service, config Config) (*Server, error) {
	address, err := url.Parse(config.URL)
	if err != nil || address.Host == "" {
		return nil, fmt.Errorf("the tap board's address %q is not a URL", config.URL)
	}
	s := &Server{games: games, log: cmp.Or(config.Log, slog.Default()), url: address, anyHost: config.AnyHost, limits: usualLimits}
	s.life, s.end = context.WithCancel(context.Background())
	if config.ClientSecret != "" {
		s.discord = &discordAPI{url: config.APIURL, token: config.Token, secret: config.ClientSecret}
	}
	return s, nil
}

// Serve answers on listener until ctx ends, and returns once every page has been let go.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	ctx, stop := context.WithCancel(ctx)
	defer s.Close()
	defer stop()
	plain := connections{most: s.limits.plainConnections, log: s.log, byAddress: map[netip.Prefix][]net.Conn{}}
	server := &http.Server{
		Handler: s, ConnState: plain.track,
		BaseContext: func(net.Listener) context.Context { return ctx },
		ReadTimeout: 10 * time.Second, WriteTimeout: 30 * time.Second, IdleTimeout: 30 * time.Second, MaxHeaderBytes: 16 << 10,
		ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	context.AfterFunc(ctx, func() { server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("serve the tap board: %w", err)
	}
	return nil
}

// Close ends the sockets, of which an http.Server knows nothing, and waits for
// them. Call it once, and only for a server that is mounted in another: Serve does so itself.
func (s *Server) Close() {
	s.end()
	s.serving.Lock()
}

// markHeader lets Reach tell this server's answers from a proxy's own.
const markHeader = "X-Tap-Board"

// ServeHTTP works whether or not a reverse proxy has taken off the path of the public address.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set(markHeader, "1")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Content-Security-Policy", closedPolicy)
	// A proxy that swaps /mines for / sends two slashes.
	path := "/" + strings.TrimLeft(strings.TrimPrefix(r.URL.Path, s.url.Path+"/"), "/")
	switch {
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "only GET is served here", http.StatusMethodNotAllowed)
	case path == "/":
		s.servePage(w, r)
	case path == "/socket":
		s.serveSocket(w, r)
	case path == s.url.Path:
		http.Redirect(w, r, s.url.Path+"/", http.StatusFound)
	default:
		serveAsset(w, r, path)
	}
}

// origin is that of the page outside Discord.
func (s *Server) origin(r *http.Request) string {
	if s.anyHost {
		return s.url.Scheme + "://" + r.Host
	}
	return s.url.Scheme + "://" + s.url.Host
}
