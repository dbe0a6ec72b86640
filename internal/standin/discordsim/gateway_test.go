package discordsim_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	. "github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func (s *script) expectClose(socket *websocket.Conn, code Code) {
	s.t.Helper()
	if f, err := read(socket); !websocket.IsCloseError(err, int(code)) {
		s.t.Fatalf("got %+v, %v; want close code %d", f, err, code)
	}
}

// session connects, and gives a function that resumes on a new socket.
func (s *script) session() (resume func(sequence int)) {
	s.t.Helper()
	s.ok(s.register(commands))
	s.socket = s.dial()
	s.identify(s.socket, 0, 0, 1)
	id := parse[struct {
		ID string `json:"session_id"`
	}](s.t, s.expect(s.socket, "READY").Data).ID
	return func(sequence int) {
		s.socket = s.dial()
		s.send(s.socket, `{"op":6,"d":{"token":%q,"session_id":%q,"seq":%d}}`, s.Token(), id, sequence)
	}
}

func TestGatewayRefusals(t *testing.T) {
	identify := func(fields string) string { return `{"op":2,"d":{"token":"TOKEN",` + fields + `}}` }
	for code, event := range map[Code]string{
		CloseUnknownOpcode:     `{"op":5}`,
		CloseDecodeError:       identify(`"intents":0,"pad":"` + strings.Repeat("x", 4096) + `"`),
		CloseNotAuthenticated:  `{"op":3,"d":{}}`,
		CloseBadToken:          `{"op":2,"d":{"token":"wrong","intents":0}}`,
		CloseBadShard:          identify(`"intents":0,"shard":[2,2]`),
		CloseShardingRequired:  identify(`"intents":0`),
		CloseBadIntents:        identify(`"shard":[0,2]`),
		CloseDisallowedIntents: identify(`"intents":32768,"shard":[0,2]`),
	} {
		s := newSim(t, Options{Shards: 2})
		socket := s.dial()
		s.send(socket, "%s", strings.Replace(event, "TOKEN", s.Token(), 1))
		s.expectClose(socket, code)
		s.violations(code)
	}
}

func TestOneSessionToASocket(t *testing.T) {
	s := newScript(t, Options{})
	s.identify(s.socket, 0, 0, 1)
	s.expectClose(s.socket, CloseAuthenticated)
	s.violations(CloseAuthenticated)
}

func TestGatewayTakes120EventsAMinute(t *testing.T) {
	s := newScript(t, Options{})
	const presence = `{"op":3,"d":{}}`
	for range 118 { // IDENTIFY was the first, and the heartbeat is the last.
		s.send(s.socket, presence)
	}
	s.send(s.socket, `{"op":1,"d":1}`)
	s.expectOp(s.socket, 11)
	s.send(s.socket, presence)
	s.expectClose(s.socket, CloseRateLimited)
	s.violations(CloseRateLimited)
}

func TestDMTextNeedsItsIntent(t *testing.T) {
	s := newSim(t, Options{})
	s.session()
	if _, err := s.Do(s.alice, s.DM(s.alice), Say("c4")); err != nil {
		t.Fatal(err)
	}
	s.send(s.socket, `{"op":1,"d":1}`)
	s.expectOp(s.socket, 11)
}

func TestResumeReplaysWhatWasMissed(t *testing.T) {
	for name, fault := range map[string]GatewayFault{
		"drop": Drop(), "silence": Silence(), "reconnect": Reconnect(), "invalid": InvalidSession(true), "close": CloseWith(CloseUnknownError),
	} {
		t.Run(name, func(t *testing.T) {
			s := newSim(t, Options{})
			resume := s.session()
			s.Disturb(fault)
			missed, err := s.Do(s.alice, s.server, Slash("/play"))
			if err != nil || s.Ready() {
				t.Fatalf("got %v, and ready is %t", err, s.Ready())
			}
			resume(1)
			if f := s.expectOp(s.socket, 0); f.Sequence != 2 || parse[struct{ ID ID }](t, f.Data).ID != missed.ID {
				t.Errorf("replayed %+v", f)
			}
			s.expect(s.socket, "RESUMED")
			if got, want := s.Gateway(), 1; got.Connected != want || got.Identifies != want || got.Resumes != want {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestEndedSessionCannotResume(t *testing.T) {
	for name, end := range map[string]func(*script){
		"invalid":   func(s *script) { s.Disturb(InvalidSession(false)) },
		"timed out": func(s *script) { s.Disturb(CloseWith(CloseTimedOut)) },
		"goodbye": func(s *script) {
			if err := s.socket.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(1000, "")); err != nil {
				s.t.Fatal(err)
			}
			s.expectClose(s.socket, 1000)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSim(t, Options{})
			resume := s.session()
			end(s)
			if _, err := s.Do(s.alice, s.server, Slash("/play")); !errors.Is(err, ErrOffline) {
				t.Errorf("got %v, want ErrOffline", err)
			}
			resume(1)
			s.expectOp(s.socket, 9)
		})
	}
}

func TestResumeFromTheFutureIsRefused(t *testing.T) {
	s := newSim(t, Options{})
	s.session()(2)
	s.expectClose(s.socket, CloseBadSequence)
}

func TestHandshakeFaultsTakeThePlaceOfReady(t *testing.T) {
	s := newSim(t, Options{})
	s.FailHandshakes(Reconnect(), StrayAck())
	for _, op := range []int{7, 11, 0} {
		socket := s.dial()
		s.identify(socket, 0, 0, 1)
		s.expectOp(socket, op)
	}
	s.violations()
}

func TestIdentifyBudget(t *testing.T) {
	s := newSim(t, Options{})
	s.SetIdentifiesLeft(1, time.Hour)
	s.session()
	if got := string(s.request("GET /gateway/bot", "").body); !strings.Contains(got, `"remaining":0,`) {
		t.Errorf("got %s", got)
	}
	socket := s.dial()
	s.identify(socket, 0, 0, 1)
	s.expectClose(socket, CloseBadToken)
	s.Advance(time.Hour)
	if left := s.Gateway().IdentifiesLeft; left != 1000 {
		t.Errorf("%d left after the reset", left)
	}
}

func TestShardsKeepPaceAndGetTheirOwnServers(t *testing.T) {
	s := newSim(t, Options{Shards: 3, MaxConcurrency: 2})
	s.ok(s.register(commands))
	var sockets []*websocket.Conn
	for shard, op := range []int{0, 0, 9} {
		sockets = append(sockets, s.dial())
		s.identify(sockets[shard], 0, shard, 3)
		s.expectOp(sockets[shard], op)
	}
	s.violations(BadManners)
	if s.Ready() {
		t.Error("ready with a shard down")
	}
	s.Advance(5 * time.Second)
	s.identify(sockets[2], 0, 2, 3)
	s.expect(sockets[2], "READY")
	for _, place := range []*Place{s.server, s.NewServer(), s.NewServer(), s.DM(s.alice)} {
		s.socket = sockets[place.GuildID>>22%3]
		s.do(s.alice, place, Slash("/play")).carries(fmt.Sprintf(`"channel_id":"%s"`, place.ID))
	}
}
