package discordsim

import (
	"cmp"
	"slices"
)

// The permissions that bear on roles.
const (
	Administrator Permissions = 1 << 3
	ManageRoles   Permissions = 1 << 28
)

// Role is one of a server's roles.
type Role struct {
	ID   ID     `json:"id"`
	Name string `json:"name"`
	// Mentionable roles can be pinged without MentionEveryone.
	Mentionable bool `json:"mentionable"`
	// Position counts up from @everyone's zero. Of two roles with the same, the older is higher.
	Position    int         `json:"position"`
	Permissions Permissions `json:"permissions,string"`
	// Managed roles belong to an integration, as the bot's own does. Nobody can give one.
	Managed bool `json:"managed"`
}

func (r Role) isBelow(other Role) bool {
	return cmp.Or(cmp.Compare(r.Position, other.Position), cmp.Compare(other.ID, r.ID)) < 0
}

func botRoleOf(guild ID) ID { return guild + 1 }

// BotRole is the role that the bot got with its install link, which does not ask for ManageRoles.
func (p *Place) BotRole() ID { return botRoleOf(p.GuildID) }

// changeServer is a manager's act in the server that holds a place.
func (s *Sim) changeServer(in *Place, change func(*server)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(s.guilds[in.GuildID])
	s.notify()
}

// NewRole makes a role with no permissions, below all the others.
func (s *Sim) NewRole(in *Place, name string, mentionable bool) (role Role) {
	s.changeServer(in, func(guild *server) {
		for i := range guild.roles {
			guild.roles[i].Position++
		}
		role = Role{ID: s.lastingID(), Name: name, Mentionable: mentionable, Position: 1}
		guild.roles = append(guild.roles, role)
	})
	return role
}

// ChangeRole edits a role that exists.
func (s *Sim) ChangeRole(in *Place, role ID, change func(*Role)) {
	s.changeServer(in, func(guild *server) { change(guild.role(role)) })
}

// DeleteRole takes a role from the server and from all who hold it.
func (s *Sim) DeleteRole(in *Place, role ID) {
	s.changeServer(in, func(guild *server) {
		guild.roles = slices.DeleteFunc(guild.roles, func(r Role) bool { return r.ID == role })
		for member := range guild.held {
			guild.setHeld(member, role, false)
		}
	})
}

// GiveRole gives a member a role, as a manager would.
func (s *Sim) GiveRole(in *Place, member User, role ID) {
	s.changeServer(in, func(guild *server) { guild.setHeld(member.ID, role, true) })
}

// SetOwner makes a member the server's owner, who has every permission and outranks every role.
func (s *Sim) SetOwner(in *Place, owner User) {
	s.changeServer(in, func(guild *server) { guild.owner = owner.ID })
}

// LeaveServer ends a membership, with its roles.
func (s *Sim) LeaveServer(in *Place, member User) {
	s.changeServer(in, func(guild *server) {
		guild.left = append(guild.left, member.ID)
		delete(guild.held, member.ID)
	})
}

// HasRole reports whether a member holds a role.
func (s *Sim) HasRole(in *Place, member User, role ID) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Contains(s.serverOf(in).held[member.ID], role)
}

// role gives nil for one that does not exist.
func (g *server) role(id ID) *Role {
	if i := slices.IndexFunc(g.roles, func(r Role) bool { return r.ID == id }); i >= 0 {
		return &g.roles[i]
	}
	return nil
}

func (g *server) setHeld(member, role ID, held bool) {
	g.held[member] = slices.DeleteFunc(g.held[member], func(id ID) bool { return id == role })
	if held {
		g.held[member] = append(g.held[member], role)
	}
}

// granted is what a member's roles allow. For an administrator or the owner, that is everything.
func (g *server) granted(member ID) (permissions Permissions) {
	const everything = 1<<53 - 1
	for _, id := range g.held[member] {
		permissions |= g.role(id).Permissions
	}
	if member == g.owner || permissions.has(Administrator) {
		return everything
	}
	return permissions
}

func (g *server) wireMember(user User) wireMember {
	return wireMember{User: user.wire(), Roles: orEmpty(slices.Clone(g.held[user.ID])), Permissions: user.permissions() | g.granted(user.ID)}
}
