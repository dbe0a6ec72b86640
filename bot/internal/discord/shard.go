package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// mostResumes is how many resumes may fail in a row before a new session is tried.
const mostResumes = 5

const (
	closeBadToken       = 4004
	closeBadSequence    = 4007
	closeSessionTimeout = 4009
)

// fatalCloses are the close codes that reconnecting cannot cure.
var fatalCloses = map[int]string{
	4010: "the shard is invalid",
	4011: "the bot needs more shards, which a restart gives it",
	4012: "this API version is no longer served; upgrade the bot",
	4013: "the intents are invalid",
	4014: "an intent is not allowed",
}

// resumePoint is where a session can be picked up. It is empty when there is none.
type resumePoint struct {
	SessionID string `json:"session_id"`
	URL       string `json:"resume_gateway_url"`
	sequence  int64
	failures  int
}

// shard keeps one gateway connection alive.
type shard struct {
	client   *Client
	id       int
	gate     *identifyGate
	handlers Handlers
	down     *atomic.Int64
	log      *slog.Logger

	// mu guards what follows against discordgo's goroutine during a connection.
	mu     sync.Mutex
	resume resumePoint
	// readyAt is zero until the present connection is ready.
	readyAt time.Time
}

// run returns only ctx's error or a fatal one.
func (s *shard) run(ctx context.Context) error {
	timing := s.client.timing
	for failures := 0; ; failures++ {
		address, leave := s.resume.URL, func() {}
		if s.resume.SessionID == "" {
			var err error
			if address, leave, err = s.gate.enter(ctx, s.id); err != nil {
				return err
			}
		}
		lasted, err := s.connect(ctx, address, sync.OnceFunc(leave))
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if fatal := s.judge(err); fatal != nil {
			return fatal
		}
		if lasted >= timing.stable {
			failures = 0
		}
		var pause time.Duration
		if failures > 0 {
			pause = backOff(timing.firstReconnect, timing.lastReconnect, failures)
		}
		level := slog.LevelWarn
		if failures == 0 && errors.Is(err, errReconnect) {
			level = slog.LevelInfo // routine: Discord asks every few hours
		}
		s.log.Log(ctx, level, "gateway connection lost", "error", redact(err, s.client.token), "retry_in", pause.Round(time.Millisecond))
		if err := sleep(ctx, pause); err != nil {
			return err
		}
	}
}

// judge gives an error if the way a connection ended is fatal, and forgets a
// session that cannot be resumed.
func (s *shard) judge(ending error) error {
	var code int
	if closed, ok := errors.AsType[*websocket.CloseError](ending); ok {
		code = closed.Code
	}
	if code == closeBadToken {
		return errTokenRefused
	}
	if reason, fatal := fatalCloses[code]; fatal {
		return fmt.Errorf("the gateway closed with code %d: %s", code, reason)
	}
	s.resume.failures++
	if code == closeBadSequence || code == closeSessionTimeout || errors.Is(ending, errSessionInvalid) || s.resume.failures > mostResumes {
		s.resume = resumePoint{}
	}
	return nil
}

// connect runs one connection to its end. It gives how long the connection was
// ready, and why it ended. It calls settled when Discord has accepted the
// session, and again at the end.
func (s *shard) connect(ctx context.Context, address string, settled func()) (time.Duration, error) {
	defer settled()
	link, err := dialLink(ctx, address, s.client.timing.handshake)
	if err != nil {
		return 0, err
	}
	if s.resume.SessionID != "" {
		link.resumeWith(s.client.token, s.resume)
	}
	var over bool
	err = link.carry(ctx, s.newSession(), func(event string, sequence int64, data []byte) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if over {
			return
		}
		s.resume.sequence = max(s.resume.sequence, sequence)
		if event == "READY" || event == "RESUMED" {
			s.ready(event, address, data)
			settled()
		}
		s.deliver(event, data)
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	over = true
	if s.readyAt.IsZero() {
		return 0, err
	}
	s.down.Add(1)
	lasted := time.Since(s.readyAt)
	s.readyAt = time.Time{}
	return lasted, err
}

func (s *shard) ready(event, address string, data []byte) {
	if event == "READY" {
		s.resume.URL = address
		if err := json.Unmarshal(data, &s.resume); err != nil {
			s.log.Warn("could not read all of an event", "event", event, "error", err)
		}
	}
	s.resume.failures = 0
	if s.readyAt.IsZero() {
		s.readyAt = time.Now()
		s.down.Add(-1)
	}
	s.log.Info("gateway connected", "shards", s.gate.shards, "resumed", event == "RESUMED")
}

func (s *shard) newSession() *discordgo.Session {
	session := newSession("Bot " + s.client.token)
	session.Identify.Intents = discordgo.IntentDirectMessages
	session.Compress = false
	session.SyncEvents = true
	session.ShardID, session.ShardCount = s.id, s.gate.shards
	return session
}
