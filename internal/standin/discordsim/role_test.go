package discordsim_test

import (
	"fmt"
	"net/http"
	"testing"

	. "github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func TestTheBotGivesOnlyRolesBelowItsOwnAndOnlyWithThePermission(t *testing.T) {
	s := newScript(t, Options{})
	role, bob := s.NewRole(s.server, "Champion", false), s.NewUser("Bob")
	call := func(method string, member User, role ID) answer {
		return s.request(fmt.Sprintf("%s /guilds/%s/members/%s/roles/%s", method, s.server.GuildID, member.ID, role), "")
	}
	fails := func(a answer, status int, code Code) {
		if t.Helper(); a.status != status || a.code != code {
			t.Errorf("got %d %s, want code %d", a.status, a.body, code)
		}
	}
	fails(call("PUT", s.alice, role.ID), http.StatusForbidden, MissingPermission)
	s.ChangeRole(s.server, s.server.BotRole(), func(r *Role) { r.Permissions = Administrator })
	if s.ok(call("PUT", s.alice, role.ID)); !s.HasRole(s.server, s.alice, role.ID) {
		t.Error("the role was not given")
	}
	if s.ok(call("DELETE", s.alice, role.ID)); s.HasRole(s.server, s.alice, role.ID) {
		t.Error("the role was not taken")
	}
	s.LeaveServer(s.server, bob)
	fails(call("PUT", bob, role.ID), http.StatusNotFound, UnknownMember)
	s.ChangeRole(s.server, role.ID, func(r *Role) { r.Position = 3 })
	fails(call("PUT", s.alice, role.ID), http.StatusForbidden, MissingPermission)
	fails(call("DELETE", s.alice, role.ID), http.StatusForbidden, MissingPermission)
	s.DeleteRole(s.server, role.ID)
	fails(call("PUT", s.alice, role.ID), http.StatusNotFound, UnknownRole)
	fails(s.request("GET /guilds/"+s.NewServerWithCommandsAlone().GuildID.String(), ""), http.StatusForbidden, MissingAccess)
	s.violations()

	s.refused(call("PUT", s.alice, s.server.BotRole()), MissingPermission)
	s.refused(call("PUT", s.alice, s.server.GuildID), UnknownRole)
}
