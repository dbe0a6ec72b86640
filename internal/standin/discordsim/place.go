package discordsim

import (
	"slices"
	"strconv"
)

// User is an account. It is a plain value: change a copy's locale or rights,
// and the next action carries them.
type User struct {
	ID     ID
	Name   string
	Locale string
	// ManageServer holds in every server.
	ManageServer bool
	// NoExternalApps forces replies private in servers without the bot.
	NoExternalApps bool
	// CannotPost takes Send Messages away, which has the same effect.
	CannotPost bool
	// NoActivities takes Use Activities away, in every server.
	NoActivities bool
	Bot          bool
}

// PlaceKind says where a channel is, and whether the bot is there.
type PlaceKind int

// The kinds of place. Where the bot is absent, users reach it as a user-installed app.
const (
	Server PlaceKind = iota
	ServerWithoutBot
	BotDM
	GroupDM
	// ServerWithCommandsAlone has installed the application without the bot scope.
	ServerWithCommandsAlone
)

// Place is a channel.
type Place struct {
	ID, GuildID ID
	Kind        PlaceKind
	// Name is that of a server's channel. Change it only before the place is used.
	Name string
	// Parent is the channel that holds a thread.
	Parent *Place

	members  []ID // of a DM or group DM
	postings []*posting
	awaiting []*Exchange // DM text that the bot has not answered

	denied        Permissions // to the bot
	told          bool        // an interaction has carried the permissions as they are
	forcesPrivate bool
	deleted       bool
	state         ThreadState
	instance      *instance
}

func (p *Place) hasBot() bool { return p.Kind == Server || p.Kind == BotDM }

func (p *Place) hasApp() bool { return p.hasBot() || p.Kind == ServerWithCommandsAlone }

func (p *Place) admits(user User) bool { return p.GuildID != 0 || slices.Contains(p.members, user.ID) }

// context is the number that commands and interactions know the kind of place by.
func (p *Place) context() int {
	switch p.Kind {
	case BotDM:
		return 1
	case GroupDM:
		return 2
	default:
		return 0
	}
}

// NewUser makes an account whose client is in American English.
func (s *Sim) NewUser(name string) User {
	s.mu.Lock()
	defer s.mu.Unlock()
	user := User{ID: s.lastingID(), Name: name, Locale: "en-US"}
	s.users[user.ID] = user
	return user
}

// NewServer makes a server that has the bot, and gives its first channel.
// Everyone is a member. Successive servers fall on successive shards.
func (s *Sim) NewServer() *Place { return s.newServer(Server) }

// NewServerWithoutBot makes a server where only interaction tokens work.
func (s *Sim) NewServerWithoutBot() *Place { return s.newServer(ServerWithoutBot) }

// NewServerWithCommandsAlone makes a server whose interactions look like a member's, though the bot is none.
func (s *Sim) NewServerWithCommandsAlone() *Place { return s.newServer(ServerWithCommandsAlone) }

func (s *Sim) newServer(kind PlaceKind) *Place {
	const firstGuildMillis = 252_000_000_000
	s.mu.Lock()
	defer s.mu.Unlock()
	guild := (firstGuildMillis + ID(len(s.guilds))) << timeShift
	s.guilds[guild] = &server{kind: kind, held: map[ID][]ID{}}
	if kind == Server {
		own := Role{ID: botRoleOf(guild), Name: s.bot.Name, Position: 1, Managed: true, Permissions: ViewChannel | SendMessages | SendInThreads | AttachFiles}
		s.guilds[guild].roles, s.guilds[guild].held[s.bot.ID] = []Role{own}, []ID{own.ID}
	}
	return s.addPlace(&Place{GuildID: guild, Kind: kind})
}

// NewChannel makes another channel in the server that holds sibling.
func (s *Sim) NewChannel(sibling *Place) *Place {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.addPlace(&Place{GuildID: sibling.GuildID, Kind: sibling.Kind, members: sibling.members})
}

// DeleteChannel removes a channel and its messages. The bot cannot know, so the
// refusals that it then meets are not violations.
func (s *Sim) DeleteChannel(place *Place) {
	s.mu.Lock()
	defer s.mu.Unlock()
	place.deleted = true
	if guild := s.guilds[place.GuildID]; guild != nil {
		guild.channels = slices.DeleteFunc(guild.channels, func(p *Place) bool { return p == place })
	}
	for _, p := range slices.Clone(place.postings) {
		p.unforeseen = true
		s.remove(p)
	}
}

// NewGroupDM makes a conversation among users, without the bot.
func (s *Sim) NewGroupDM(users ...User) *Place {
	place := &Place{Kind: GroupDM}
	for _, user := range users {
		place.members = append(place.members, user.ID)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.addPlace(place)
}

// DM gives the user's one conversation with the bot.
func (s *Sim) DM(user User) *Place {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.dm(user.ID)
}

func (s *Sim) dm(user ID) *Place {
	if s.dms[user] == nil {
		s.dms[user] = s.addPlace(&Place{Kind: BotDM, members: []ID{user}})
	}
	return s.dms[user]
}

func (s *Sim) addPlace(place *Place) *Place {
	if place.Kind == BotDM && s.options.FixedIDs { // DMs open on demand, in no fixed order.
		place.ID = place.members[0] + 1
	} else {
		place.ID = s.lastingID()
	}
	s.places[place.ID] = place
	if guild := s.guilds[place.GuildID]; guild != nil {
		guild.channels = append(guild.channels, place)
		place.Name = "channel-" + strconv.Itoa(len(guild.channels))
	}
	return place
}
