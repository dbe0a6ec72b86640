package discord

import (
	"cmp"
	"context"
	"net/http"
	"slices"
)

// Role is one of a server's roles.
type Role struct {
	ID   ID     `json:"id"`
	Name string `json:"name"`
	// Mentionable roles can be pinged without MentionEveryone.
	Mentionable bool        `json:"mentionable"`
	Position    int         `json:"position"`
	Permissions Permissions `json:"permissions,string"`
	// Managed roles belong to an integration, which alone gives them.
	Managed bool `json:"managed"`
}

// isBelow puts the older of two roles with one position higher.
func (r Role) isBelow(other Role) bool {
	return cmp.Or(cmp.Compare(r.Position, other.Position), cmp.Compare(other.ID, r.ID)) < 0
}

// Hierarchy is a server's owner and roles. Among those is @everyone, which has the server's ID.
type Hierarchy struct {
	Server ID     `json:"id"`
	Owner  ID     `json:"owner_id"`
	Roles  []Role `json:"roles"`
}

// Role finds one of the roles.
func (h Hierarchy) Role(id ID) (role Role, exists bool) {
	if i := slices.IndexFunc(h.Roles, func(r Role) bool { return r.ID == id }); i >= 0 {
		return h.Roles[i], true
	}
	return Role{}, false
}

func (h Hierarchy) ownerOrHolder(m Member, suffices func(Role) bool) bool {
	return m.User.ID == h.Owner || slices.ContainsFunc(h.Roles, func(r Role) bool {
		return (r.ID == h.Server || slices.Contains(m.Roles, r.ID)) && suffices(r)
	})
}

// ManagesRoles goes by the member's roles. In a channel's permissions, the same bit may mean only that channel's overwrites.
func (h Hierarchy) ManagesRoles(m Member) bool {
	return h.ownerOrHolder(m, func(r Role) bool { return r.Permissions.Has(ManageRoles) })
}

// Outranks reports whether a role is below the member's highest.
func (h Hierarchy) Outranks(m Member, role Role) bool { return h.ownerOrHolder(m, role.isBelow) }

// Hierarchy reads that of a server which the bot is in.
func (c *Client) Hierarchy(ctx context.Context, server ID) (h Hierarchy, err error) {
	path := "/guilds/" + server.String()
	err = c.ask(ctx, request{action: "read a server's roles", method: http.MethodGet, path: path, bucket: "GET " + path}, &h)
	return h, err
}

// Member reads one member, which needs no privileged intent.
func (c *Client) Member(ctx context.Context, server, user ID) (m Member, err error) {
	path := "/guilds/" + server.String() + "/members"
	err = c.ask(ctx, request{action: "read a member's roles", method: http.MethodGet, path: path + "/" + user.String(), bucket: "GET " + path}, &m)
	return m, err
}

// GiveRole does nothing if the member has it.
func (c *Client) GiveRole(ctx context.Context, server, user, role ID) error {
	return c.changeRole(ctx, request{action: "give a role", method: http.MethodPut}, server, user, role)
}

// TakeRole does nothing if the member lacks it.
func (c *Client) TakeRole(ctx context.Context, server, user, role ID) error {
	return c.changeRole(ctx, request{action: "take a role back", method: http.MethodDelete}, server, user, role)
}

func (c *Client) changeRole(ctx context.Context, r request, server, user, role ID) error {
	members := "/guilds/" + server.String() + "/members/"
	r.path, r.bucket = members+user.String()+"/roles/"+role.String(), members+"roles"
	_, err := c.do(ctx, r)
	return err
}
