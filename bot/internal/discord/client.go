// Package discord is the bot's connection to Discord, and the payloads that
// cross it. It is the only importer of discordgo.
//
// No error or log line from this package holds the bot's token or an
// interaction's.
package discord

import (
	"cmp"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	apiVersion = "10"
	userAgent  = "DiscordBot (https://github.com/minesweeper/minesweeper, 1)"
	// keptConnections is how many requests at once need no new connection.
	keptConnections = 256
)

// timing holds every wait, so that tests can shorten them.
type timing struct {
	// A try that takes longer than its Try gets another beside it. None starts after the Window.
	callbackTry, callbackWindow time.Duration
	requestTry, requestWindow   time.Duration
	firstRetry                  time.Duration
	// download bounds the whole of one, so that it can neither stall nor trickle.
	download time.Duration

	handshake                     time.Duration
	identifyGap                   time.Duration
	firstReconnect, lastReconnect time.Duration
	// stable is how long a connection must last for the back-off to start over.
	stable time.Duration
}

var realTiming = timing{
	callbackTry: 1500 * time.Millisecond, callbackWindow: 3 * time.Second,
	requestTry: 5 * time.Second, requestWindow: 20 * time.Second,
	firstRetry: 100 * time.Millisecond,
	download:   10 * time.Second,

	handshake:      20 * time.Second,
	identifyGap:    5 * time.Second,
	firstReconnect: time.Second, lastReconnect: time.Minute,
	stable: 30 * time.Second,
}

func (t timing) of(r request) (patience, window time.Duration) {
	if r.callback {
		return t.callbackTry, t.callbackWindow
	}
	return t.requestTry, t.requestWindow
}

// Client talks to Discord as one bot. It is safe for concurrent use. It keeps
// connections open only during Listen, so it needs no closing.
type Client struct {
	token     string
	base      string
	log       *slog.Logger
	timing    timing
	transport *http.Transport
	limits    *limits
	clock     clock

	// shardsDown is nil unless Listen is running.
	shardsDown atomic.Pointer[atomic.Int64]
}

var (
	tokenShape    = regexp.MustCompile(`^[!-~]+$`)
	versionSuffix = regexp.MustCompile(`(/v\d+)?/*$`)
)

// NewClient makes no request. The token is bare, without "Bot ", and apiURL is
// the address before the version, such as https://discord.com/api, which is the default.
func NewClient(token, apiURL string, log *slog.Logger) (*Client, error) {
	apiURL = cmp.Or(apiURL, "https://discord.com/api")
	if !tokenShape.MatchString(token) {
		return nil, errors.New("the bot token is empty, or holds a space or a character that no token has")
	}
	address, err := url.Parse(apiURL)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" || strings.ContainsAny(apiURL, "?#") {
		return nil, errors.New("the API address must look like https://discord.com/api")
	}
	if log == nil {
		log = slog.New(slog.DiscardHandler)
	}
	return &Client{
		token:     token,
		base:      versionSuffix.ReplaceAllString(apiURL, "") + "/v" + apiVersion,
		log:       log,
		timing:    realTiming,
		transport: newTransport(),
		limits:    newLimits(),
	}, nil
}

func newTransport() *http.Transport {
	return &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
		TLSHandshakeTimeout: 10 * time.Second,
		MaxIdleConnsPerHost: keptConnections,
		IdleConnTimeout:     90 * time.Second,
		WriteBufferSize:     32 << 10,
		// Answers are small: inflating one costs more than it saves.
		DisableCompression: true,
		ForceAttemptHTTP2:  true,
		// HTTP/2 puts every request on one connection, so its death must be noticed.
		HTTP2: &http.HTTP2Config{SendPingTimeout: 10 * time.Second, PingTimeout: 5 * time.Second},
	}
}

// newSession gives a discordgo session for the gateway. It never reconnects, caches
// or logs by itself: its log quotes tokens.
func newSession(authorization string) *discordgo.Session {
	session, _ := discordgo.New(authorization) // never fails
	session.UserAgent = userAgent
	session.LogLevel = discordgo.LogError - 1
	session.ShouldReconnectOnError = false
	session.StateEnabled = false
	return session
}
