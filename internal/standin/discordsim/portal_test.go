package discordsim_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	. "github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func TestABulkUpdateMustKeepTheEntryPoint(t *testing.T) {
	const launch = `{"type":4,"name":"launch","description":"","handler":1,"contexts":[0],"integration_types":[0]}`
	s := newSim(t, Options{})
	s.refused(s.register("["+launch+"]"), InvalidBody)
	s.SetPortal(Portal{Activities: true})
	s.refused(s.register(commands), EntryPointRemoved)
	s.ok(s.register("[" + launch + "," + commands[1:]))
	listed := parse[[]Command](t, s.ok(s.request(fmt.Sprintf("GET /applications/%s/commands", s.Bot().ID), "")).body)
	if len(listed) != 2 || listed[0].Handler != 1 || len(s.Commands(s.alice, s.server)) != 1 {
		t.Errorf("the commands are %+v", listed)
	}
}

func TestAnEndpointURLTakesInteractionsFromTheGateway(t *testing.T) {
	s := newScript(t, Options{Portal: Portal{EndpointURL: "https://example.com"}})
	if _, err := s.Do(s.alice, s.server, Slash("/play")); err != nil {
		t.Fatal(err)
	}
	s.SetPortal(Portal{})
	second := s.play() // It reads the first event that the gateway sent.
	s.ok(second.respond(4, hello))
}

func TestAMenuSendsTheSamePickOnlyAfterAnUpdate(t *testing.T) {
	s := newScript(t, Options{})
	board := s.board(0)
	s.ok(s.do(s.alice, s.server, Pick(board, "m", "a", "b")).respond(4, hello))
	if _, err := s.Do(s.alice, s.server, Pick(board, "m", "b", "a")); !errors.Is(err, ErrSamePick) {
		t.Errorf("the same pick gave %v", err)
	}
	s.ok(s.do(s.NewUser("Bob"), s.server, Pick(board, "m", "a", "b")).respond(7, hello))
	s.do(s.alice, s.server, Pick(board, "m", "a", "b"))
}

func TestAnAbandonedRequestNeverArrives(t *testing.T) {
	s := newScript(t, Options{})
	turn := s.play()
	ctx, abandon := context.WithCancel(t.Context())
	s.Intercept(func(Request) Fault {
		abandon()
		return Fault{Travel: time.Hour}
	})
	if _, err := s.try(s.build(turn.callbackLine(), `{"type":4,"data":`+hello+`}`).WithContext(ctx)); err == nil {
		t.Fatal("the request was answered")
	}
	s.Intercept(nil)
	if err := s.Settle(t.Context(), 10*time.Millisecond); err != nil {
		t.Fatal(err)
	}
	s.ok(turn.respond(4, hello))
}

func TestAHiddenChannelIsAViolationOnceTheBotWasTold(t *testing.T) {
	s := newScript(t, Options{})
	board := s.board(0)
	s.Deny(s.server, ViewChannel)
	if a := s.inChannel("DELETE", board, ""); a.code != MissingAccess {
		t.Errorf("got %d %s", a.status, a.body)
	}
	s.violations()
	s.ok(s.play().respond(4, hello))
	s.refused(s.inChannel("DELETE", board, ""), MissingAccess)
}
