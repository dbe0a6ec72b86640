package discordsim

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

// This file holds what Discord sends to the bot.

type interactionType int

const (
	commandUsed   interactionType = 2
	componentUsed interactionType = 3
	formSent      interactionType = 5
)

const (
	flagSuppressEmbeds = 1 << 2
	flagPrivate        = 1 << 6
	flagLoading        = 1 << 7
	flagSilent         = 1 << 12
	flagV2             = 1 << 15
)

type wireUser struct {
	ID            ID      `json:"id"`
	Username      string  `json:"username"`
	GlobalName    *string `json:"global_name"`
	Discriminator string  `json:"discriminator"`
	Bot           bool    `json:"bot,omitempty"`
}

func (u User) wire() wireUser {
	if u.Bot {
		return wireUser{ID: u.ID, Username: u.Name, Discriminator: "0001", Bot: true}
	}
	return wireUser{ID: u.ID, Username: "user" + u.ID.String(), GlobalName: &u.Name, Discriminator: "0"}
}

type wireMember struct {
	User        wireUser    `json:"user,omitzero"`
	Roles       []ID        `json:"roles"`
	Permissions Permissions `json:"permissions,string"`
}

type wireChannel struct {
	ID   ID     `json:"id"`
	Type int    `json:"type"`
	Name string `json:"name,omitempty"`
}

func (p *Place) wire() wireChannel { return wireChannel{p.ID, p.channelType(), p.Name} }

type wireMessage struct {
	ID          ID               `json:"id"`
	ChannelID   ID               `json:"channel_id"`
	Type        int              `json:"type"`
	Author      wireUser         `json:"author"`
	Content     string           `json:"content"`
	Timestamp   time.Time        `json:"timestamp"`
	Flags       int              `json:"flags"`
	Components  []Component      `json:"components"`
	Embeds      []Embed          `json:"embeds"`
	Attachments []wireAttachment `json:"attachments"`
	Origin      wireOrigin       `json:"interaction_metadata,omitzero"`
}

// wireOrigin describes the interaction that made a message.
type wireOrigin struct {
	User wireUser `json:"user"`
}

func (s *Sim) wireMessage(m Message) *wireMessage {
	w := &wireMessage{
		ID: m.ID, ChannelID: m.Place.ID, Author: m.Author.wire(), Content: m.Content, Timestamp: m.ID.Time(),
		Flags:      when(m.Private, flagPrivate) | when(m.Loading, flagLoading) | when(m.V2, flagV2),
		Components: orEmpty(m.Components), Embeds: orEmpty(m.Embeds), Attachments: []wireAttachment{},
	}
	if m.Asker.ID != 0 {
		w.Origin.User = m.Asker.wire()
	}
	const pinType, replyType, commandType, messageCommandType = 6, 19, 20, 23
	w.Type = max(when(m.PinNotice, pinType), when(m.ReplyTo != 0, replyType), when(m.Command != "", commandType), when(m.Target != 0, messageCommandType))
	for _, file := range m.Files {
		w.Attachments = append(w.Attachments, s.wireAttachment(m.ID, file))
	}
	return w
}

type wireOption struct {
	Name  string          `json:"name"`
	Type  OptionType      `json:"type"`
	Value json.RawMessage `json:"value"`
}

type resolved struct {
	Users       map[ID]wireUser       `json:"users,omitempty"`
	Members     map[ID]wireMember     `json:"members,omitempty"`
	Channels    map[ID]wireChannel    `json:"channels,omitempty"`
	Roles       map[ID]Role           `json:"roles,omitempty"`
	Messages    map[ID]*wireMessage   `json:"messages,omitempty"`
	Attachments map[ID]wireAttachment `json:"attachments,omitempty"`
}

type interactionData struct {
	ID            json.RawMessage `json:"id,omitempty"` // a command's snowflake, or a component's number
	Name          string          `json:"name,omitempty"`
	Type          int             `json:"type,omitempty"`
	GuildID       ID              `json:"guild_id,omitempty"`
	TargetID      ID              `json:"target_id,omitempty"`
	Options       []wireOption    `json:"options,omitempty"`
	Resolved      *resolved       `json:"resolved,omitempty"`
	CustomID      string          `json:"custom_id,omitempty"`
	ComponentType ComponentType   `json:"component_type,omitempty"`
	Values        []string        `json:"values,omitzero"`
	Components    []Component     `json:"components,omitempty"`
}

func (d *interactionData) resolved() *resolved {
	if d.Resolved == nil {
		d.Resolved = &resolved{map[ID]wireUser{}, map[ID]wireMember{}, map[ID]wireChannel{}, map[ID]Role{}, map[ID]*wireMessage{}, map[ID]wireAttachment{}}
	}
	return d.Resolved
}

func (d *interactionData) resolve(user User, place *Place) {
	d.resolved().Users[user.ID] = user.wire()
	if place.GuildID != 0 {
		d.Resolved.Members[user.ID] = wireMember{Roles: []ID{}, Permissions: user.permissions()}
	}
}

type installOwners struct {
	Guild *ID `json:"0,omitempty"`
	User  *ID `json:"1,omitempty"`
}

type wireInteraction struct {
	ID                  ID              `json:"id"`
	ApplicationID       ID              `json:"application_id"`
	Type                interactionType `json:"type"`
	Token               string          `json:"token"`
	Version             int             `json:"version"`
	GuildID             ID              `json:"guild_id,omitempty"`
	GuildLocale         string          `json:"guild_locale,omitempty"`
	ChannelID           ID              `json:"channel_id"`
	Channel             wireChannel     `json:"channel"`
	Member              *wireMember     `json:"member,omitempty"`
	User                wireUser        `json:"user,omitzero"`
	Locale              string          `json:"locale"`
	Context             int             `json:"context"`
	Owners              installOwners   `json:"authorizing_integration_owners"`
	AppPermissions      Permissions     `json:"app_permissions,string"`
	AttachmentSizeLimit int             `json:"attachment_size_limit"`
	Message             *wireMessage    `json:"message,omitempty"`
	Data                interactionData `json:"data"`
}

func (s *Sim) wireInteraction(e *Exchange, data interactionData) wireInteraction {
	for _, file := range e.uploads {
		data.resolved().Attachments[file.ID] = s.wireAttachment(e.ID, file)
	}
	w := wireInteraction{
		ID: e.ID, ApplicationID: s.bot.ID, Type: e.kind, Token: e.token, Version: 1,
		GuildID: e.place.GuildID, ChannelID: e.place.ID, Channel: e.place.wire(),
		Locale: e.user.Locale, Context: e.place.context(), Data: data,
		AppPermissions: e.place.appPermissions(), AttachmentSizeLimit: mostFileBytes,
	}
	if e.place.GuildID != 0 {
		w.Member, w.GuildLocale = new(s.guilds[e.place.GuildID].wireMember(e.user)), "en-US"
	} else {
		w.User = e.user.wire()
	}
	installer := e.user.ID
	if e.source != nil {
		w.Message, installer = s.wireMessage(e.source.current), e.source.current.Asker.ID
	}
	if e.place.hasApp() {
		w.Owners.Guild = &e.place.GuildID
	} else {
		w.Owners.User = &installer
	}
	return w
}

// newInteractionToken is as long as Discord's, since the length decides what a leak costs.
func newInteractionToken(id ID) string {
	const tokenLength = 214
	token := id.String() + "_" + rand.Text()
	return token + strings.Repeat("x", tokenLength-len(token))
}

func tokenID(token string) ID {
	id, _, _ := strings.Cut(token, "_")
	return parseID(id)
}

func when(condition bool, value int) int {
	if condition {
		return value
	}
	return 0
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// mustJSON is for the sim's own types, which always encode.
func mustJSON[T any](value T) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Sprintf("discordsim: encode %T: %v", value, err))
	}
	return data
}
