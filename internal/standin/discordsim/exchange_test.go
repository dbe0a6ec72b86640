package discordsim_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func (t turn) carries(parts ...string) {
	t.s.t.Helper()
	for _, part := range parts {
		if !strings.Contains(t.event, part) {
			t.s.t.Errorf("%s is not in %s", part, t.event)
		}
	}
}

func TestInteractionsSayWhoAndWhere(t *testing.T) {
	s := newScript(t, Options{})
	bob := s.NewUser("Bob")
	s.alice.Locale, s.alice.ManageServer = "zh-CN", true
	s.do(s.alice, s.server, Slash("/play c4 d5 level:迷你 rows:9 coop:true rival:@Bob")).carries(
		`{"name":"cells","type":3,"value":"c4 d5"}`, `"value":"mini"`, `"value":9}`, `"value":true}`,
		fmt.Sprintf(`"value":"%s"}],"resolved":{"users":{"%[1]s":`, bob.ID),
		`"locale":"zh-CN","context":0`, fmt.Sprintf(`owners":{"0":"%s"}`, s.server.GuildID),
		fmt.Sprintf(`"permissions":"%d"`, 1<<50|1<<39|1<<38|1<<31|1<<15|1<<14|1<<11|1<<10|1<<5))
	installed := fmt.Sprintf(`owners":{"1":"%s"}`, bob.ID)
	s.do(bob, s.DM(bob), Slash("/play")).carries(`"context":1`, `owners":{"0":"0"}`, `"type":1},"user":{`)
	s.do(bob, s.NewGroupDM(bob), Slash("/play")).carries(`"context":2`, installed)
	s.do(bob, s.NewServerWithoutBot(), Slash("/play")).carries(`"context":0`, installed, `"member":{"user"`)
}

func TestUsersCanDoOnlyWhatAClientAllows(t *testing.T) {
	s := newScript(t, Options{})
	board, private, deleted := s.board(0), s.board(64), s.board(0)
	s.Delete(deleted)
	bob := s.NewUser("Bob")
	for want, action := range map[string]Action{
		"no command /nope":   Slash("/nope"),
		"no option":          Run("play", Argument{"colour", "red"}),
		"not one of mini":    Slash("/play level:huge"),
		"the most is 24":     Slash("/play rows:25"),
		"not a whole number": Slash("/play rows:2.5"),
		"given twice":        Slash("/play rows:3 rows:4"),
		"no user":            Slash("/play rival:Eve"),
		"0 of button":        Click(board, "Stop"),
		"disabled":           Click(board, "Off"),
		"cannot see":         Click(private, "Go"),
		"deleted":            Click(deleted, "Go"),
		"does not offer":     Pick(board, "Cells", "D1"),
		"1 to 2 picks":       Pick(board, "Cells", "a", "b", "c"),
		"no such form":       Submit(Form{}),
	} {
		if _, err := s.Do(bob, s.server, action); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if seen, all := s.Messages(bob, s.server), s.Messages(s.alice, s.server); len(seen) != 1 || len(all) != 2 {
		t.Errorf("Bob sees %d messages and Alice %d, want 1 and 2", len(seen), len(all))
	}
	s.do(bob, s.server, Pick(board, "Cells", "B1", "a")).carries(`"custom_id":"m","component_type":3,"values":["b","a"]`)
}

func TestAStaleSnapshotPressesOnlyWhatTheMessageStillHas(t *testing.T) {
	s := newScript(t, Options{})
	stale := s.board(0)
	s.ok(s.do(s.alice, s.server, Click(stale, "Go")).respond(7, `{"content":"newer"}`))
	again := s.do(s.alice, s.server, Click(stale, "Go"))
	again.carries(`"custom_id":"go"`, `"content":"newer"`)
	if now, _ := s.Current(stale); stale.Text() != "board" || now.Text() != "newer" {
		t.Errorf("the snapshot says %q and the message %q", stale.Text(), now.Text())
	}
	s.ok(again.respond(7, `{"components":[]}`))
	for _, action := range []Action{Click(stale, "Go"), Pick(stale, "Cells", "a")} {
		if _, err := s.Do(s.alice, s.server, action); !errors.Is(err, ErrControlGone) {
			t.Errorf("a control that has left the message gives %v", err)
		}
	}
}

func TestCallbackMustSuitTheInteraction(t *testing.T) {
	s := newScript(t, Options{})
	command, oneField := s.play(), form("t", label("a", input))
	for _, callback := range []int{1, 6, 7, 8} {
		s.refused(command.respond(callback, hello), InvalidBody)
	}
	s.refused(command.respond(5, `{"flags":32768}`), InvalidBody)
	s.refused(command.followUp(hello), UnknownWebhook)
	s.ok(command.respond(9, oneField))
	s.refused(command.respond(4, hello), AlreadyAcknowledged)

	for _, bad := range []string{"", "123456"} {
		if _, err := s.Do(s.alice, s.server, Submit(command.Reply().Form, bad)); err == nil {
			t.Errorf("the field took %q", bad)
		}
	}
	submit := s.do(s.alice, s.server, Submit(command.Reply().Form, "c4"))
	submit.carries(`"component":{"type":4,"id":2,"custom_id":"f#","value":"c4"}`)
	s.refused(submit.respond(9, oneField), InvalidBody)
	s.refused(submit.respond(7, hello), UnknownMessage)

	board := s.board(0)
	click := s.do(s.alice, s.server, Click(board, "Go"))
	s.ok(click.respond(9, oneField))
	submit = s.do(s.alice, s.server, Submit(click.Reply().Form, "c4"))
	s.ok(submit.respond(7, hello))
	if m := submit.Reply().Message; m.ID != board.ID || m.Text() != "hello" {
		t.Errorf("the form updated %+v", m)
	}
}

func TestDeadlines(t *testing.T) {
	s := newScript(t, Options{})
	answered, thinking, ignored := s.play(), s.play(), s.play()
	s.ok(answered.respond(4, hello))
	s.ok(thinking.respond(5, "null"))
	s.violations()
	s.Advance(3001 * time.Millisecond)
	s.violations(Unanswered)
	s.refused(ignored.respond(4, hello), UnknownInteraction)
	s.Advance(14 * time.Minute)
	s.ok(answered.original("PATCH", hello))
	s.Advance(time.Minute)
	s.violations(Unanswered, UnknownInteraction, Unanswered)
	s.refused(answered.original("PATCH", hello), InvalidToken)
}

func TestCloseReportsWhoStillWaits(t *testing.T) {
	s := newScript(t, Options{})
	s.play()
	s.Close()
	s.violations(Unanswered)
}

func TestStillClockDatesSnowflakes(t *testing.T) {
	start := time.Date(2027, 3, 1, 23, 59, 59, 0, time.UTC)
	s := newScript(t, Options{StillAt: start})
	first, second := s.play().ID, s.play().ID
	s.Advance(1500 * time.Millisecond)
	if third := s.play().ID; second <= first || !second.Time().Equal(start) || third.Time().Sub(start) != 1500*time.Millisecond {
		t.Errorf("got %d, %d at %v, and %v", first, second, second.Time(), third.Time())
	}
}

func TestWaitSeesPastADeferral(t *testing.T) {
	s := newScript(t, Options{})
	turn := s.play()
	s.ok(turn.respond(5, `{"flags":64}`))
	if reply, err := turn.First(t.Context()); err != nil || !reply.Message.Loading {
		t.Fatalf("got %+v, %v", reply, err)
	}
	waited := make(chan Reply)
	go func() {
		reply, _ := turn.Wait(t.Context())
		waited <- reply
	}()
	s.ok(turn.original("PATCH", hello))
	if r := <-waited; r.Callback != DeferredNew || r.Message.Text() != "hello" || !r.Message.Private || r.Requests != 2 || r.Took <= 0 {
		t.Errorf("got %+v", r)
	}
}

func TestPrivacyCannotComeLate(t *testing.T) {
	s := newScript(t, Options{})
	turn := s.play()
	s.ok(turn.respond(5, "null"))
	s.ok(turn.followUp(`{"content":"secret","flags":64}`))
	s.violations(Ignored)
	if r := turn.Reply(); r.Message.Private || len(r.FollowUps) != 0 {
		t.Errorf("got %+v", r)
	}
}

func TestWithoutTheBotOnlyTokensWork(t *testing.T) {
	s := newScript(t, Options{})
	place := s.NewServerWithoutBot()
	s.alice.NoExternalApps = true
	turn := s.do(s.alice, place, Slash("/play"))
	s.ok(turn.respond(4, hello))
	for range 5 {
		s.ok(turn.followUp(hello))
	}
	s.refused(turn.followUp(hello), TooManyFollowUps)
	s.refused(s.request(fmt.Sprintf("POST /channels/%s/messages", place.ID), hello), MissingAccess)
	if r := turn.Reply(); !r.Message.Private || len(r.FollowUps) != 5 {
		t.Errorf("got %+v", r)
	}
}

func TestChannelRoutes(t *testing.T) {
	s := newScript(t, Options{})
	remove := func(m Message) answer {
		return s.request(fmt.Sprintf("DELETE /channels/%s/messages/%s", m.Place.ID, m.ID), "")
	}
	s.refused(remove(s.board(64)), UnknownMessage)
	board := s.board(0)
	s.ok(remove(board))
	s.refused(remove(board), UnknownMessage)
	s.refused(s.request("POST /channels/1/messages", hello), UnknownChannel)

	dm := s.DM(s.alice)
	said, err := s.Do(s.alice, dm, Say("c4"))
	if err != nil {
		t.Fatal(err)
	}
	post := fmt.Sprintf("POST /channels/%s/messages", dm.ID)
	s.refused(s.request(post, `{"content":"a","flags":64}`), InvalidBody)
	s.ok(s.request(post, hello))
	s.refused(remove(s.Messages(s.alice, dm)[0]), NotInDMs)
	for _, want := range []string{"c4", "hello"} {
		if got := parse[struct{ Content string }](t, s.expect(s.socket, "MESSAGE_CREATE").Data).Content; got != want {
			t.Errorf("the bot heard %q, want %q", got, want)
		}
	}
	if reply, err := said.Wait(t.Context()); err != nil || reply.Message.Text() != "hello" {
		t.Errorf("got %+v, %v", reply, err)
	}
}

func TestEnforcedNonceMakesARepeatHarmless(t *testing.T) {
	s := newScript(t, Options{})
	for _, nonce := range []string{"a", "a", "b"} {
		s.ok(s.request(fmt.Sprintf("POST /channels/%s/messages", s.server.ID), `{"content":"x","enforce_nonce":true,"nonce":"`+nonce+`"}`))
	}
	if n := len(s.Messages(s.alice, s.server)); n != 2 {
		t.Errorf("%d messages, want 2", n)
	}
}

func TestHeadersAreChecked(t *testing.T) {
	s := newSim(t, Options{})
	for header, want := range map[string]int{"Authorization": 401, "User-Agent": 403, "Content-Type": 400} {
		request := s.build(fmt.Sprintf("POST /channels/%s/messages", s.server.ID), hello)
		request.Header.Set(header, "wrong")
		if a, err := s.try(request); err != nil || a.status != want {
			t.Errorf("a wrong %s got %d, %v; want %d", header, a.status, err, want)
		}
	}
	if a := s.request("GET /nowhere", ""); a.status != http.StatusNotFound || len(s.Violations()) != 4 {
		t.Errorf("got %d, and violations %v", a.status, s.Violations())
	}
}

func TestWithResponseNamesTheMessage(t *testing.T) {
	s := newScript(t, Options{})
	turn := s.play()
	got := string(s.ok(s.request(turn.callbackLine()+"?with_response=true", `{"type":4,"data":`+hello+`}`)).body)
	if id := turn.Reply().Message.ID; !strings.Contains(got, fmt.Sprintf(`"response_message_id":"%s"`, id)) || !strings.Contains(got, `"content":"hello"`) {
		t.Errorf("got %s for message %s", got, id)
	}
}

func TestSchemaSeesEveryPayload(t *testing.T) {
	s := newScript(t, Options{Schema: func(route Route, payload []byte) error {
		if route == Respond && strings.Contains(string(payload), "odd") {
			return errors.New("odd")
		}
		return nil
	}})
	s.ok(s.play().respond(4, hello))
	s.ok(s.play().respond(4, content("odd"), "file"))
	s.violations(OffSchema)
}

func TestTheSchemaCheckCostsTheBotNoTime(t *testing.T) {
	var judged atomic.Int32
	s := newScript(t, Options{Schema: func(route Route, _ []byte) error {
		if route == Respond {
			judged.Add(1)
		}
		return nil
	}})
	s.ok(s.play().respond(4, hello))
	if judged.Load() != 0 {
		t.Error("the answer waited for the check")
	}
	s.violations()
	if s.violations(); judged.Load() != 1 {
		t.Errorf("the payload was judged %d times, want once", judged.Load())
	}
}

func TestLightModeForgets(t *testing.T) {
	s := newScript(t, Options{Light: true, History: 4})
	first := s.play()
	s.ok(first.respond(4, hello, "picture"))
	for range 10 {
		s.board(0)
	}
	old := first.Reply().Message
	if n := len(s.Messages(s.alice, s.server)); n != 4 || len(s.Requests()) > 4 || old.Files[0].Size != 7 || old.Files[0].Data != nil {
		t.Errorf("kept %d messages, %d requests and the file %+v", n, len(s.Requests()), old.Files[0])
	}
	s.ok(s.do(s.alice, s.server, Raw(old, "go")).respond(7, hello))
	if a := first.original("DELETE", ""); a.code != InvalidToken {
		t.Errorf("a forgotten token got %s", a.body)
	}
	s.violations()
}
