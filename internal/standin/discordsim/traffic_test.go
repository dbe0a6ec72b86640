package discordsim_test

import (
	"context"
	"fmt"
	"net/http"
	"testing"
	"time"

	. "github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func TestInjectedFaultsAreNotViolations(t *testing.T) {
	s := newScript(t, Options{})
	s.FailNext(Respond, Fault{Status: 503}, Fault{Drop: true}, Fault{Status: 502, Applied: true})
	turn := s.play()
	if a := turn.respond(4, hello); a.status != http.StatusServiceUnavailable || turn.Reply().Callback != 0 {
		t.Fatalf("got %d and %+v", a.status, turn.Reply())
	}
	if _, err := s.try(s.build(turn.callbackLine(), "{}")); err == nil {
		t.Fatal("a dropped request was answered")
	}
	if a := turn.respond(4, hello); a.status != http.StatusBadGateway || turn.Reply().Callback != NewMessage {
		t.Fatalf("got %d and %+v", a.status, turn.Reply())
	}
	gets := func(a answer, want Code) {
		t.Helper()
		if a.code != want {
			t.Errorf("got %s, want %d", a.body, want)
		}
	}
	gets(turn.respond(4, hello), AlreadyAcknowledged)

	twice := s.play()
	if err := twice.Redeliver(); err != nil || string(s.expect(s.socket, "INTERACTION_CREATE").Data) != twice.event {
		t.Fatalf("the second delivery differs, or: %v", err)
	}
	s.ok(twice.respond(4, hello))
	gets(twice.respond(4, hello), AlreadyAcknowledged)
	s.Delete(twice.Reply().Message)
	gets(twice.original("PATCH", hello), UnknownMessage)
	s.ExpireTokens()
	gets(twice.followUp(hello), InvalidToken)
	s.violations()
}

func TestHangLastsUntilTheClientGivesUp(t *testing.T) {
	s := newScript(t, Options{})
	s.FailNext(Respond, Fault{Hang: true})
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := s.try(s.build(s.play().callbackLine(), "{}").WithContext(ctx)); err == nil || ctx.Err() == nil {
		t.Errorf("got %v before the client gave up", err)
	}
	if err := s.Settle(t.Context(), time.Millisecond); err != nil {
		t.Error(err)
	}
}

func TestDelayFinishesRequestsOutOfOrder(t *testing.T) {
	s := newScript(t, Options{})
	board := s.board(0)
	slow, quick := s.do(s.alice, s.server, Click(board, "Go")), s.do(s.alice, s.server, Click(board, "Go"))
	arrived := make(chan struct{})
	s.Intercept(func(r Request) Fault {
		if r.Interaction != slow.ID {
			return Fault{}
		}
		close(arrived)
		return Fault{Delay: 300 * time.Millisecond}
	})
	request, done := s.build(slow.callbackLine(), `{"type":7,"data":{"content":"older"}}`), make(chan error)
	go func() {
		_, err := s.try(request)
		done <- err
	}()
	<-arrived
	s.ok(quick.respond(7, content("newer")))
	if err := <-done; err != nil || slow.Reply().Message.Text() != "older" {
		t.Errorf("the message ends on %q, %v", slow.Reply().Message.Text(), err)
	}
}

func TestRetryingBeforeTheTimeIsAViolation(t *testing.T) {
	s := newScript(t, Options{})
	limited := Fault{Status: 429, RetryAfter: time.Minute}
	s.FailNext(FollowUp, limited, limited)
	turn := s.play()
	s.ok(turn.respond(4, hello))
	a := turn.followUp(hello)
	if wait := parse[struct {
		Seconds float64 `json:"retry_after"`
	}](t, a.body).Seconds; wait != 60 || a.header.Get("Retry-After") != "60" {
		t.Fatalf("got %s and %v", a.body, a.header)
	}
	s.Advance(time.Minute)
	turn.followUp(hello)
	s.violations()
	turn.followUp(hello)
	s.violations(BadManners)
}

func TestGlobalLimitSparesTokenRoutes(t *testing.T) {
	s := newScript(t, Options{})
	post, taken := fmt.Sprintf("POST /channels/%s/messages", s.server.ID), 0
	s.Advance(time.Second)
	for s.request(post, hello).status == http.StatusOK {
		if taken++; taken > 1000 {
			t.Fatal("never limited")
		}
	}
	if taken < 50 {
		t.Errorf("limited after %d requests", taken)
	}
	s.ok(s.play().respond(4, hello))
	s.Advance(time.Second)
	s.ok(s.request(post, hello))
	s.violations()
}

func TestEachChannelHasItsOwnBucket(t *testing.T) {
	s := newScript(t, Options{RateLimits: true})
	post := func(in *Place) answer { return s.request(fmt.Sprintf("POST /channels/%s/messages", in.ID), hello) }
	for want := 4; want >= 0; want-- {
		if got := s.ok(post(s.server)).header; got.Get("X-RateLimit-Remaining") != fmt.Sprint(want) || got.Get("X-RateLimit-Limit") != "5" {
			t.Errorf("with %d left, the headers are %v", want, got)
		}
	}
	if a := post(s.server); a.status != http.StatusTooManyRequests || a.header.Get("X-RateLimit-Scope") != "user" {
		t.Errorf("the sixth post got %d %v", a.status, a.header)
	}
	s.ok(post(s.NewChannel(s.server)))
	s.Advance(5 * time.Second)
	s.ok(post(s.server))
}
