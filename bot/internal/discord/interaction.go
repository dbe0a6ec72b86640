package discord

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"time"
)

// ID is a snowflake. Zero stands for none.
type ID uint64

const snowflakeEpochMillis = 1420070400000

// Time is when Discord made the ID, to the millisecond.
func (id ID) Time() time.Time { return time.UnixMilli(int64(id>>22) + snowflakeEpochMillis).UTC() }

func (id ID) String() string { return strconv.FormatUint(uint64(id), 10) }

// MarshalText writes the ID as Discord does, in a string.
func (id ID) MarshalText() ([]byte, error) { return strconv.AppendUint(nil, uint64(id), 10), nil }

// UnmarshalText is the inverse of MarshalText, and takes no text for none.
func (id *ID) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 10, 64)
	if err != nil && len(text) > 0 {
		return errors.New("an ID is not a number") // strconv's error quotes the text, which may be anything
	}
	*id = ID(n)
	return nil
}

// InteractionType says what a user did.
type InteractionType int

// The interactions that the bot can receive.
const (
	CommandUsed   InteractionType = 2
	ComponentUsed InteractionType = 3
	ModalSent     InteractionType = 5
)

// Interaction is a command, a press or a form from a user.
type Interaction struct {
	ID            ID              `json:"id"`
	ApplicationID ID              `json:"application_id"`
	Type          InteractionType `json:"type"`
	Secret        string          `json:"token"`
	GuildID       ID              `json:"guild_id"`
	ChannelID     ID              `json:"channel_id"`
	Channel       Channel         `json:"channel"`
	Member        *Member         `json:"member"`
	User          User            `json:"user"`
	Locale        string          `json:"locale"`
	Context       int             `json:"context"`
	Owners        struct {
		Guild *ID `json:"0"`
	} `json:"authorizing_integration_owners"`
	// AppPermissions is what the application may do in the channel.
	AppPermissions Permissions `json:"app_permissions,string"`
	// AttachmentSizeLimit is in bytes.
	AttachmentSizeLimit int `json:"attachment_size_limit"`
	// Message is the one whose control was used.
	Message *Posted         `json:"message"`
	Data    InteractionData `json:"data"`
}

// InteractionData is what was asked: a command's name and options, or a
// control's custom ID and values.
type InteractionData struct {
	Name     string          `json:"name"`
	Type     CommandType     `json:"type"`
	Options  []CommandOption `json:"options"`
	Resolved struct {
		Users       map[ID]User       `json:"users"`
		Channels    map[ID]Channel    `json:"channels"`
		Roles       map[ID]Role       `json:"roles"`
		Messages    map[ID]Posted     `json:"messages"`
		Attachments map[ID]Attachment `json:"attachments"`
	} `json:"resolved"`
	TargetID   ID          `json:"target_id"`
	CustomID   string      `json:"custom_id"`
	Values     []string    `json:"values"`
	Components []Component `json:"components"`
}

// CommandOption is an option that the user filled in.
type CommandOption struct {
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value"`
}

// Option gives the value of a command's option, if it was given and is a T.
func Option[T any](data InteractionData, name string) (value T, given bool) {
	for _, option := range data.Options {
		if option.Name == name {
			err := json.Unmarshal(option.Value, &value)
			return value, err == nil
		}
	}
	return value, false
}

// Field gives what was typed into a form's field.
func (d InteractionData) Field(customID string) string {
	for _, label := range d.Components {
		if label.Component != nil && label.Component.CustomID == customID {
			return label.Component.Value
		}
	}
	return ""
}

// Uploads gives the files that came in a command's options or a form's fields, in no order.
func (d InteractionData) Uploads() []Attachment {
	return slices.Collect(maps.Values(d.Resolved.Attachments))
}

// Target gives the message that a MessageCommand was used on.
func (d InteractionData) Target() Posted { return d.Resolved.Messages[d.TargetID] }

// PickedChannel gives the pick of a ChannelMenu.
func (d InteractionData) PickedChannel() (channel Channel, picked bool) {
	channel, picked = d.Resolved.Channels[d.pickedID()]
	return channel, picked
}

// PickedRole gives the pick of a RoleMenu. It is false if the user cleared the menu.
func (d InteractionData) PickedRole() (role Role, picked bool) {
	role, picked = d.Resolved.Roles[d.pickedID()]
	return role, picked
}

func (d InteractionData) pickedID() (id ID) {
	if len(d.Values) > 0 {
		_ = id.UnmarshalText([]byte(d.Values[0])) // What is no ID stays zero, which names nothing.
	}
	return id
}

// User is a Discord account.
type User struct {
	ID         ID     `json:"id"`
	Username   string `json:"username"`
	GlobalName string `json:"global_name"`
	Bot        bool   `json:"bot"`
}

// Name is what the user is called everywhere, whatever their nickname in one server.
func (u User) Name() string { return cmp.Or(u.GlobalName, u.Username) }

// Member is a user in a server.
type Member struct {
	User  User `json:"user"`
	Roles []ID `json:"roles"`
	// Permissions come only with an interaction, and are those in its channel.
	Permissions Permissions `json:"permissions,string"`
}

// Posted is a message that Discord holds.
type Posted struct {
	ID          ID           `json:"id"`
	Flags       int          `json:"flags"`
	Content     string       `json:"content"`
	Attachments []Attachment `json:"attachments"`
	// Components stay unparsed until Controls is called.
	Components json.RawMessage `json:"components"`
	Origin     struct {
		User struct {
			ID ID `json:"id"`
		} `json:"user"`
	} `json:"interaction_metadata"`
}

// Asker is the user whose interaction made the message, or zero for one posted in its channel.
func (p Posted) Asker() ID { return p.Origin.User.ID }

// Private reports whether one user alone sees the message.
func (p Posted) Private() bool { return p.Flags&flagEphemeral != 0 }

// V2 reports whether the message is laid out by its components.
func (p Posted) V2() bool { return p.Flags&flagV2 != 0 }

// Token lets the bot edit and follow an interaction's response for 15 minutes.
type Token struct {
	Application ID
	Value       string
}

// Token gives the interaction's token.
func (i *Interaction) Token() Token { return Token{i.ApplicationID, i.Secret} }

// Asker is the user who acted.
func (i *Interaction) Asker() User {
	if i.Member != nil {
		return i.Member.User
	}
	return i.User
}

// IsLaunch reports whether the asker picked the application in the app launcher.
func (i *Interaction) IsLaunch() bool { return i.Type == CommandUsed && i.Data.Type == EntryPoint }

// InBotDM reports whether the asker is alone with the bot.
func (i *Interaction) InBotDM() bool { return i.Context == inBotDM }

// DirectMessage is a plain message in the bot's DM.
type DirectMessage struct {
	ID          ID           `json:"id"`
	ChannelID   ID           `json:"channel_id"`
	GuildID     ID           `json:"guild_id"`
	Author      User         `json:"author"`
	Content     string       `json:"content"`
	Type        int          `json:"type"`
	Attachments []Attachment `json:"attachments"`
}

// typedByAPerson leaves out bots, and system messages such as the notice of a pin.
func (m DirectMessage) typedByAPerson() bool {
	const plain, reply = 0, 19
	return !m.Author.Bot && (m.Type == plain || m.Type == reply)
}
