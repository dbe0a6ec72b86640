package discordsim

import (
	"crypto/rand"
	"encoding/json"
	"strings"
	"time"
)

const (
	privilegedIntents = 1<<1 | 1<<8 | 1<<15
	knownIntents      = 1<<17 - 1 | 1<<20 | 1<<21 | 1<<24 | 1<<25
	identifyInterval  = 5 * time.Second
)

// credentials are the data of an IDENTIFY or a RESUME.
type credentials struct {
	Token     string  `json:"token"`
	Intents   *int    `json:"intents"`
	Shard     *[2]int `json:"shard"`
	SessionID string  `json:"session_id"`
	Sequence  int     `json:"seq"`
}

func (s *Sim) handshake(l *link, event gatewayEvent) {
	defer s.notify()
	var given credentials
	switch {
	case json.Unmarshal(event.Data, &given) != nil:
		s.expel(l, CloseDecodeError, "opcode %d has the wrong shape", event.Op)
	case l.attached():
		s.expel(l, CloseAuthenticated, "the connection already has a session")
	case strings.TrimPrefix(given.Token, "Bot ") != s.token:
		s.expel(l, CloseBadToken, "the bot token is wrong")
	case event.Op == opIdentify:
		s.identify(l, given)
	default:
		s.resume(l, given)
	}
}

func (s *Sim) identify(l *link, given credentials) {
	g, now := &s.gateway, s.clock.running()
	g.identifies++
	place, intents := valueOr(given.Shard, [2]int{0, 1}), valueOr(given.Intents, -1)
	shard, count := place[0], place[1]
	switch {
	case !g.budget.take(now, 1, dailyIdentifies, 24*time.Hour):
		s.expel(l, CloseBadToken, "the day's identifies are used up, which resets the bot token")
	case shard < 0 || shard >= count:
		s.expel(l, CloseBadShard, "there is no shard %d of %d", shard, count)
	case count < s.options.Shards:
		s.expel(l, CloseShardingRequired, "%d shards are needed, not %d", s.options.Shards, count)
	case intents&^knownIntents != 0:
		s.expel(l, CloseBadIntents, "intents %d are missing or unknown", intents)
	case intents&privilegedIntents != 0:
		s.expel(l, CloseDisallowedIntents, "intents %d are privileged", intents&privilegedIntents)
	case s.tooSoon(shard, now):
		s.violate(BadManners, "gateway", "shard %d identified within 5 s of another in its bucket", shard)
		l.sendOp(opInvalidSession, "false")
	case !s.greetWithFault(l):
		s.begin(l, &session{id: rand.Text(), shard: shard, intents: intents, began: now}, count)
	}
}

// tooSoon holds shards to max_concurrency. One whose predecessor is gone may
// follow at once, or every restart in a test would cost five seconds.
func (s *Sim) tooSoon(shard int, now time.Time) bool {
	last := s.gateway.buckets[shard%s.options.MaxConcurrency]
	return last != nil && last.shard != shard && last.link != nil && now.Sub(last.began) < identifyInterval
}

func (s *Sim) begin(l *link, fresh *session, shardCount int) {
	g := &s.gateway
	for _, old := range g.sessions {
		if old.shard == fresh.shard || shardCount != g.shardCount {
			g.end(old)
		}
	}
	g.shardCount, g.sessions[fresh.shard], g.buckets[fresh.shard%s.options.MaxConcurrency] = shardCount, fresh, fresh
	l.session, fresh.link = fresh, l
	type stub struct {
		ID          ID   `json:"id"`
		Unavailable bool `json:"unavailable,omitempty"`
	}
	guilds := []stub{}
	for guild, server := range s.guilds {
		if server.kind == Server && g.sessionFor(guild) == fresh {
			guilds = append(guilds, stub{guild, true})
		}
	}
	fresh.send("READY", mustJSON(struct {
		User        wireUser `json:"user"`
		Application stub     `json:"application"`
		Guilds      []stub   `json:"guilds"`
		SessionID   string   `json:"session_id"`
		ResumeURL   string   `json:"resume_gateway_url"`
		Shard       [2]int   `json:"shard"`
	}{s.bot.wire(), stub{ID: s.bot.ID}, guilds, fresh.id, "ws://" + s.address + resumePath, [2]int{fresh.shard, shardCount}}))
}

func (s *Sim) resume(l *link, given credentials) {
	s.gateway.resumes++
	if s.greetWithFault(l) {
		return
	}
	for _, session := range s.gateway.sessions {
		if session.id != given.SessionID {
			continue
		}
		kept, missed := session.sent.all(), session.sequence-given.Sequence
		if missed < 0 {
			s.gateway.end(session)
			s.expel(l, CloseBadSequence, "sequence %d was never sent", given.Sequence)
			return
		}
		if missed > len(kept) {
			s.gateway.end(session)
			break
		}
		if session.link != nil {
			session.link.drop()
		}
		l.session, session.link = session, l
		for _, frame := range kept[len(kept)-missed:] {
			l.send(frame)
		}
		session.send("RESUMED", []byte("{}"))
		return
	}
	l.sendOp(opInvalidSession, "false")
}
