package discordsim

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
)

// Discord's numbers for the kinds of channel.
const (
	textChannel  = 0
	dmChannel    = 1
	groupChannel = 3
	publicThread = 11
)

// server is guarded by sim.mu.
type server struct {
	kind     PlaceKind
	channels []*Place // and threads
	roles    []Role   // but for @everyone
	owner    ID
	// held lists each member's roles, and left those who are members no more.
	held map[ID][]ID
	left []ID
}

// NewThread makes a public thread, in which the bot has the parent channel's permissions.
func (s *Sim) NewThread(parent *Place) *Place {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.addPlace(&Place{GuildID: parent.GuildID, Kind: parent.Kind, Parent: parent})
}

// ThreadState says what can be done in a thread.
type ThreadState int

// The states of a thread. The bot cannot know of a change, so the refusals that it meets are not violations.
const (
	Active ThreadState = iota
	// Archived refuses edits, until a post or a user's action makes it active again.
	Archived
	// Locked refuses posts and edits, and users can do nothing there.
	Locked
)

// SetThread changes a thread's state.
func (s *Sim) SetThread(thread *Place, state ThreadState) {
	s.mu.Lock()
	defer s.mu.Unlock()
	thread.state = state
}

// checkThread refuses to write a message where the thread's state forbids it.
func (p *Place) checkThread(how writing) *refusal {
	switch {
	case p.state == Locked:
		return refuse(ThreadLocked, "the thread is locked").excusedIf(true)
	case p.state == Archived && how.isEdit():
		return refuse(ThreadArchived, "the thread is archived").excusedIf(true)
	}
	return nil
}

func (p *Place) channelType() int {
	if p.Parent != nil {
		return publicThread
	}
	return [...]int{textChannel, dmChannel, groupChannel}[p.context()]
}

// Roles lists the roles of the server that holds a place, oldest first.
func (s *Sim) Roles(in *Place) []Role {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.serverOf(in).roles)
}

// Channels lists the channels and threads of the server that holds a place, oldest first.
func (s *Sim) Channels(in *Place) []*Place {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.serverOf(in).channels)
}

// serverOf gives an empty server for a DM.
func (s *Sim) serverOf(place *Place) server { return valueOr(s.guilds[place.GuildID], server{}) }

// Offers lists what any kind of menu lets a user pick in a place. For a user,
// role or channel, the label is its name and the value its ID.
func (s *Sim) Offers(menu Component, in *Place) []MenuOption {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.offers(menu, in)
}

func (s *Sim) offers(menu Component, in *Place) []MenuOption {
	options := menu.Options
	offer := func(id ID, name string) {
		chosen := slices.ContainsFunc(menu.DefaultValues, func(v DefaultValue) bool { return v.ID == id })
		options = append(options, MenuOption{Label: name, Value: id.String(), Default: chosen})
	}
	switch menu.Type {
	case UserMenu:
		for _, id := range slices.Sorted(maps.Keys(s.users)) {
			if user := s.users[id]; in.admits(user) {
				offer(id, user.Name)
			}
		}
	case RoleMenu:
		for _, role := range s.serverOf(in).roles {
			offer(role.ID, role.Name)
		}
	case ChannelMenu:
		for _, channel := range s.serverOf(in).channels {
			if len(menu.ChannelTypes) == 0 || slices.Contains(menu.ChannelTypes, channel.channelType()) {
				offer(channel.ID, channel.Name)
			}
		}
	}
	return options
}

// resolvePicks describes the users, roles and channels among a menu's values.
func (s *Sim) resolvePicks(data *interactionData, in *Place) {
	found := data.resolved()
	for _, value := range data.Values {
		id := parseID(value)
		if user, known := s.users[id]; known {
			data.resolve(user, in)
		}
		roles := s.serverOf(in).roles
		if i := slices.IndexFunc(roles, func(r Role) bool { return r.ID == id }); i >= 0 {
			found.Roles[id] = roles[i]
		}
		if channel := s.places[id]; channel != nil {
			found.Channels[id] = channel.wire()
		}
	}
}

// mayPing reports whether the bot's mention of a role would notify its members.
func (s *Sim) mayPing(role ID, in *Place) bool {
	return slices.ContainsFunc(s.serverOf(in).roles, func(r Role) bool {
		return r.ID == role && (r.Mentionable || in.appPermissions().has(MentionEveryone))
	})
}

func (s *Sim) listServers(c *call) ([]byte, *refusal) {
	const mostListed = 200
	limit, err := strconv.Atoi(cmp.Or(c.URL.Query().Get("limit"), strconv.Itoa(mostListed)))
	if err != nil || limit < 1 || limit > mostListed {
		return nil, invalid("limit", "must be from 1 to %d", mostListed)
	}
	type listed struct {
		ID   ID     `json:"id"`
		Name string `json:"name"`
	}
	servers := []listed{}
	for _, id := range slices.Sorted(maps.Keys(s.guilds)) {
		if s.guilds[id].kind == Server && len(servers) < limit {
			servers = append(servers, listed{id, "Server"})
		}
	}
	return mustJSON(servers), nil
}
