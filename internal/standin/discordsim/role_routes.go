package discordsim

import (
	"net/http"
	"slices"
)

// The bot hears of no change to members or roles, so only a refusal that no manager could have caused is a violation.

// serverCalled gives the server of a route, which the bot must be a member of.
func (s *Sim) serverCalled(c *call) (*server, *refusal) {
	switch guild := s.guilds[parseID(c.PathValue("guild_id"))]; {
	case guild == nil:
		return nil, refuse(UnknownServer, "there is no such server")
	case guild.kind != Server || slices.Contains(guild.left, s.bot.ID):
		return nil, refuse(MissingAccess, "the bot is not in this server").excusedIf(true)
	default:
		return guild, nil
	}
}

func (s *Sim) memberCalled(c *call) (*server, User, *refusal) {
	guild, refused := s.serverCalled(c)
	member, known := s.users[parseID(c.PathValue("user_id"))]
	switch {
	case refused != nil:
	case !known:
		refused = refuse(UnknownUser, "there is no such user")
	case slices.Contains(guild.left, member.ID):
		refused = refuse(UnknownMember, "the user has left this server").excusedIf(true)
	}
	return guild, member, refused
}

func (s *Sim) getServer(c *call) ([]byte, *refusal) {
	guild, refused := s.serverCalled(c)
	if refused != nil {
		return nil, refused
	}
	id := parseID(c.PathValue("guild_id"))
	everyone := Role{ID: id, Name: "@everyone", Permissions: User{}.permissions()}
	return mustJSON(struct {
		ID    ID     `json:"id"`
		Owner ID     `json:"owner_id"`
		Roles []Role `json:"roles"`
	}{id, guild.owner, append([]Role{everyone}, guild.roles...)}), nil
}

// getMember gives no permissions, which only an interaction carries.
func (s *Sim) getMember(c *call) ([]byte, *refusal) {
	guild, member, refused := s.memberCalled(c)
	if refused != nil {
		return nil, refused
	}
	return mustJSON(struct {
		User  wireUser `json:"user"`
		Roles []ID     `json:"roles"`
	}{member.wire(), orEmpty(guild.held[member.ID])}), nil
}

// setMemberRole gives or takes a role. Not even an administrator reaches above their highest.
func (s *Sim) setMemberRole(c *call) ([]byte, *refusal) {
	guild, member, refused := s.memberCalled(c)
	if refused != nil {
		return nil, refused
	}
	role := guild.role(parseID(c.PathValue("role_id")))
	switch {
	case c.PathValue("role_id") == c.PathValue("guild_id"):
		return nil, refuse(UnknownRole, "@everyone is neither given nor taken")
	case !guild.granted(s.bot.ID).has(ManageRoles):
		return nil, refuse(MissingPermission, "the bot lacks Manage Roles").excusedIf(true)
	case role == nil:
		return nil, refuse(UnknownRole, "there is no such role").excusedIf(true)
	case role.Managed:
		return nil, refuse(MissingPermission, "an integration manages this role")
	case !slices.ContainsFunc(guild.held[s.bot.ID], func(own ID) bool { return role.isBelow(*guild.role(own)) }):
		return nil, refuse(MissingPermission, "the role is not below the bot's highest").excusedIf(true)
	}
	guild.setHeld(member.ID, role.ID, c.Method == http.MethodPut)
	s.notify()
	return nil, nil
}
