package discordsim

import (
	"strconv"
	"time"
)

const (
	gatewayPath = "/gateway"
	resumePath  = "/resume"

	intentDirectMessages = 1 << 12

	dailyIdentifies = 1000
	// replayLength is how many events a session keeps for a RESUME.
	replayLength = 1000
)

// gateway holds the bot's sessions. It is guarded by sim.mu.
type gateway struct {
	links      map[*link]bool
	sessions   map[int]*session // by shard
	shardCount int              // as the newest session gave it
	budget     window           // of identifies
	buckets    map[int]*session // the last to identify, by shard modulo MaxConcurrency
	greetings  []GatewayFault   // for the next IDENTIFYs and RESUMEs
	identifies int
	resumes    int
	heartbeats int
}

func newGateway() gateway {
	return gateway{links: map[*link]bool{}, sessions: map[int]*session{}, buckets: map[int]*session{}}
}

// session outlives its connection, so that a RESUME can replay what was missed.
type session struct {
	id       string
	shard    int
	intents  int
	began    time.Time
	sequence int
	sent     recent[[]byte]
	link     *link // nil while disconnected
}

func (s *session) send(name string, data []byte) {
	s.sequence++
	frame := make([]byte, 0, len(data)+64)
	frame = append(append(frame, `{"op":0,"t":"`...), name...)
	frame = strconv.AppendInt(append(frame, `","s":`...), int64(s.sequence), 10)
	frame = append(append(append(frame, `,"d":`...), data...), '}')
	s.sent.add(frame, replayLength)
	if s.link != nil {
		s.link.send(frame)
	}
}

func (g *gateway) sessionFor(guild ID) *session {
	if g.shardCount == 0 {
		return nil
	}
	return g.sessions[int(uint64(guild>>timeShift)%uint64(g.shardCount))]
}

// dispatch sends an event if the session asked for its intent. It is false with no session.
func (g *gateway) dispatch(guild ID, intent int, name string, data []byte) bool {
	session := g.sessionFor(guild)
	if session != nil && session.intents&intent == intent {
		session.send(name, data)
	}
	return session != nil
}

func (g *gateway) end(session *session) {
	if g.sessions[session.shard] == session {
		delete(g.sessions, session.shard)
	}
}

func (g *gateway) connected() int {
	n := 0
	for _, session := range g.sessions {
		n += when(session.link != nil && !session.link.silent, 1)
	}
	return n
}

// GatewayState is a count of the bot's doings on the gateway.
type GatewayState struct {
	// Connected counts the shards that events reach now, and Sockets all open connections.
	Connected, Sockets  int
	Identifies, Resumes int
	IdentifiesLeft      int
	Heartbeats          int
}

// Gateway gives the gateway's state.
func (s *Sim) Gateway() GatewayState {
	s.mu.Lock()
	defer s.mu.Unlock()
	g := &s.gateway
	g.budget.renew(s.clock.running(), 24*time.Hour)
	return GatewayState{g.connected(), len(g.links), g.identifies, g.resumes, dailyIdentifies - g.budget.used, g.heartbeats}
}

// SetIdentifiesLeft sets the day's budget, which is whole again after resetAfter.
func (s *Sim) SetIdentifiesLeft(left int, resetAfter time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.gateway.budget = window{used: dailyIdentifies - left, ends: s.clock.running().Add(resetAfter)}
}

type gatewayAddress struct {
	URL string `json:"url"`
}

func (s *Sim) getGateway(*call) ([]byte, *refusal) {
	return mustJSON(gatewayAddress{"ws://" + s.address + gatewayPath}), nil
}

func (s *Sim) getGatewayBot(*call) ([]byte, *refusal) {
	type startLimit struct {
		Total          int   `json:"total"`
		Remaining      int   `json:"remaining"`
		ResetAfter     int64 `json:"reset_after"`
		MaxConcurrency int   `json:"max_concurrency"`
	}
	now, budget := s.clock.running(), &s.gateway.budget
	budget.renew(now, 24*time.Hour)
	return mustJSON(struct {
		gatewayAddress
		Shards int        `json:"shards"`
		Limit  startLimit `json:"session_start_limit"`
	}{
		gatewayAddress{"ws://" + s.address + gatewayPath}, s.options.Shards,
		startLimit{dailyIdentifies, dailyIdentifies - budget.used, budget.ends.Sub(now).Milliseconds() + 1, s.options.MaxConcurrency},
	}), nil
}
