package discordsim_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	. "github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func (s *script) inChannel(method string, m Message, payload string) answer {
	return s.request(fmt.Sprintf("%s /channels/%s/messages/%s", method, m.Place.ID, m.ID), payload)
}

func (t turn) byToken(method string, m Message, payload string) answer {
	return t.s.request(fmt.Sprintf("%s /webhooks/%s/%s/messages/%s", method, t.s.Bot().ID, t.token, m.ID), payload)
}

func (s *script) reads(a answer, want string) {
	s.t.Helper()
	if got := parse[struct{ Content string }](s.t, s.ok(a).body).Content; got != want {
		s.t.Errorf("the message reads %q, want %q", got, want)
	}
}

func TestATokenReachesOnlyItsOwnMessages(t *testing.T) {
	s := newScript(t, Options{})
	turn, other := s.play(), s.board(0)
	s.ok(turn.respond(4, content("first")))
	s.ok(turn.followUp(`{"content":"second","flags":64}`))
	followUp := turn.Reply().Last()
	s.reads(turn.original("GET", ""), "first")
	s.reads(turn.byToken("PATCH", followUp, hello), "hello")
	s.refused(turn.byToken("PATCH", other, hello), UnknownMessage)
	s.ok(turn.byToken("DELETE", followUp, ""))
	s.refused(turn.byToken("GET", followUp, ""), UnknownMessage)
	s.refused(s.request("POST /webhooks/1/"+turn.token, hello), UnknownWebhook)
	if last := turn.Reply().Last(); last.Text() != "first" {
		t.Errorf("the last message is %v", last)
	}
}

func TestDeferredUpdateMakesThePressedMessageTheOriginal(t *testing.T) {
	s := newScript(t, Options{})
	board := s.board(64)
	click := s.do(s.alice, s.server, Click(board, "Go"))
	s.ok(click.respond(6, "null"))
	s.ok(click.original("PATCH", hello))
	if r, err := click.Wait(t.Context()); err != nil || r.Message.ID != board.ID || r.Message.Text() != "hello" || !r.Message.Private {
		t.Errorf("got %+v, %v", r, err)
	}
	s.violations()
	s.ok(s.do(s.alice, s.server, Click(board, "Go")).respond(6, hello))
	s.violations(Ignored)
}

func TestADeletionThatTheBotCannotKnowOfIsExcused(t *testing.T) {
	s := newScript(t, Options{})
	board := s.board(0)
	click := s.do(s.alice, s.server, Click(board, "Go"))
	s.Delete(board)
	for _, a := range []answer{click.respond(7, hello), s.inChannel("PATCH", board, hello)} {
		if a.code != UnknownMessage {
			t.Errorf("got %d %s, want code %d", a.status, a.body, UnknownMessage)
		}
	}
	s.ok(click.respond(4, hello))
	s.violations()
	if _, err := s.Do(s.alice, s.server, Click(board, "Go")); !errors.Is(err, ErrGone) {
		t.Errorf("pressing it again gave %v", err)
	}
}

func TestChannelRoutesChangeOnlyTheBotsMessagesThere(t *testing.T) {
	s := newScript(t, Options{})
	board := s.board(0)
	s.reads(s.inChannel("PATCH", board, hello), "hello")
	board.Place = s.NewChannel(s.server)
	s.refused(s.inChannel("GET", board, ""), UnknownMessage)

	if _, err := s.Do(s.alice, s.server, Say("mine")); err != nil {
		t.Fatal(err)
	}
	alices := s.Messages(s.alice, s.server)[1]
	s.reads(s.inChannel("GET", alices, ""), "mine")
	s.refused(s.inChannel("PATCH", alices, hello), NotTheAuthor)
	s.refused(s.inChannel("DELETE", alices, ""), MissingPermission)
}

func TestReplies(t *testing.T) {
	s := newScript(t, Options{})
	post, board := fmt.Sprintf("POST /channels/%s/messages", s.server.ID), s.board(0)
	reply := func(reference, more string) string {
		return `{"content":"a","message_reference":{` + reference + `}` + more + `}`
	}
	const quiet = `,"allowed_mentions":{"parse":[]}`
	toBoard := fmt.Sprintf(`"message_id":"%s"`, board.ID)
	s.ok(s.request(post, reply(toBoard, quiet)))
	s.ok(s.request(post, reply(`"message_id":"1","fail_if_not_exists":false`, quiet)))
	if seen := s.Messages(s.alice, s.server); seen[1].ReplyTo != board.ID || seen[2].ReplyTo != 0 {
		t.Errorf("the replies are to %d and %d, want %d and none", seen[1].ReplyTo, seen[2].ReplyTo, board.ID)
	}
	s.violations()
	s.ok(s.request(post, reply(toBoard, "")))
	s.violations(UnintendedPing)
	s.refused(s.request(post, reply(`"message_id":"1"`, quiet)), InvalidBody)
}

func TestOpeningADM(t *testing.T) {
	s := newSim(t, Options{})
	open := func(user ID) answer { return s.request(string(OpenDM), fmt.Sprintf(`{"recipient_id":"%s"}`, user)) }
	if got, want := parse[struct{ ID ID }](t, s.ok(open(s.alice.ID)).body).ID, s.DM(s.alice).ID; got != want {
		t.Errorf("opened channel %d, want %d", got, want)
	}
	s.refused(open(1), UnknownUser)
	s.refused(open(s.Bot().ID), CannotMessageUser)
}

func TestApplicationListsItsInstallTypes(t *testing.T) {
	const inServers = `"0":{"oauth2_install_params":{"scopes":["bot","applications.commands"],"permissions":"0"}}`
	const forUsers = `"1":{"oauth2_install_params":{"scopes":["applications.commands"],"permissions":"0"}}`
	for noUserInstall, want := range map[bool]string{false: "{" + inServers + "," + forUsers + "}", true: "{" + inServers + "}"} {
		s := newSim(t, Options{NoUserInstall: noUserInstall})
		if got := string(s.ok(s.request(string(GetApplication), "")).body); !strings.Contains(got, `"integration_types_config":`+want) {
			t.Errorf("got %s, want the install types %s", got, want)
		}
	}
}

func TestCommandsAreOfferedWhereTheyAreRegistered(t *testing.T) {
	s := newSim(t, Options{})
	s.ok(s.register(`[
		{"name":"anywhere","description":"d","contexts":[0,1,2],"integration_types":[0,1]},
		{"name":"servers","description":"d","contexts":[0],"integration_types":[0]},
		{"name":"managers","description":"d","contexts":[0],"integration_types":[0],"default_member_permissions":"32"}]`))
	s.ok(s.request(fmt.Sprintf("PUT /applications/%s/guilds/%s/commands", s.Bot().ID, s.server.GuildID), `[{"name":"local","description":"d"}]`))
	manager := s.alice
	manager.ManageServer = true
	for _, c := range []struct {
		user  User
		place *Place
		want  string
	}{
		{s.alice, s.server, "[local anywhere servers]"},
		{manager, s.NewServer(), "[anywhere servers managers]"},
		{manager, s.NewServerWithoutBot(), "[anywhere]"},
		{manager, s.DM(s.alice), "[anywhere]"},
		{manager, s.NewGroupDM(s.alice), "[anywhere]"},
	} {
		var names []string
		for _, command := range s.Commands(c.user, c.place) {
			names = append(names, command.Name)
		}
		if fmt.Sprint(names) != c.want {
			t.Errorf("a place of kind %d offers %v, want %s", c.place.Kind, names, c.want)
		}
	}
}
