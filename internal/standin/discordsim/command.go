package discordsim

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

const (
	slashCommand   = 1
	messageCommand = 3
	entryPoint     = 4

	// The handlers of an Entry Point command.
	appLaunches     = 1
	discordLaunches = 2

	guildInstall = 0
	userInstall  = 1
)

// OptionType is the kind of value that an option takes.
type OptionType int

// The kinds of option. The sim checks the registration of all eleven, and fills in five.
const (
	SubcommandOption OptionType = iota + 1
	GroupOption
	StringOption
	IntegerOption
	BooleanOption
	UserOption
	numberOption     OptionType = 10
	AttachmentOption OptionType = 11
)

// Translations are a text by locale.
type Translations map[string]string

// In gives the text for a locale, or the fallback.
func (t Translations) In(locale, fallback string) string { return cmp.Or(t[locale], fallback) }

// Command is a registered command.
type Command struct {
	ID               ID           `json:"id,omitempty"`
	GuildID          ID           `json:"guild_id,omitempty"`
	Type             int          `json:"type,omitempty"`
	Name             string       `json:"name"`
	Names            Translations `json:"name_localizations,omitempty"`
	Description      string       `json:"description"`
	Descriptions     Translations `json:"description_localizations,omitempty"`
	Options          []Option     `json:"options,omitempty"`
	Permissions      *Permissions `json:"default_member_permissions,string"`
	Contexts         []int        `json:"contexts"`
	IntegrationTypes []int        `json:"integration_types"`
	NSFW             bool         `json:"nsfw"`
	// Handler is an Entry Point's: 1 if the bot gets the interaction, 2 if Discord launches by itself.
	Handler int `json:"handler,omitempty"`
}

func (c Command) isEntryPoint() bool { return c.Type == entryPoint }

// Option is one of a command's options.
type Option struct {
	Type         OptionType   `json:"type"`
	Name         string       `json:"name"`
	Names        Translations `json:"name_localizations,omitempty"`
	Description  string       `json:"description"`
	Descriptions Translations `json:"description_localizations,omitempty"`
	Required     bool         `json:"required,omitempty"`
	Autocomplete bool         `json:"autocomplete,omitempty"`
	Choices      []Choice     `json:"choices,omitempty"`
	Options      []Option     `json:"options,omitempty"`
	MinValue     *float64     `json:"min_value,omitempty"`
	MaxValue     *float64     `json:"max_value,omitempty"`
	MinLength    *int         `json:"min_length,omitempty"`
	MaxLength    *int         `json:"max_length,omitempty"`
}

// Choice is a value that an option offers.
type Choice struct {
	Name  string          `json:"name"`
	Names Translations    `json:"name_localizations,omitempty"`
	Value json.RawMessage `json:"value"`
}

// Text gives the choice's value, be it a string or a number.
func (c Choice) Text() string {
	var text string
	if json.Unmarshal(c.Value, &text) != nil {
		return string(c.Value)
	}
	return text
}

func (c Command) option(name string) (Option, bool) {
	i := slices.IndexFunc(c.Options, func(o Option) bool { return o.Name == name })
	if i < 0 {
		return Option{}, false
	}
	return c.Options[i], true
}

// Commands lists the slash commands that a user is offered in a place. One that
// is in both the server's set and the global one shows twice.
func (s *Sim) Commands(user User, place *Place) []Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.commandsFor(user, place, slashCommand)
}

// MessageCommands is Commands for the Apps menu of a message.
func (s *Sim) MessageCommands(user User, place *Place) []Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.commandsFor(user, place, messageCommand)
}

func (s *Sim) commandsFor(user User, place *Place, kind int) []Command {
	var offered []Command
	if place.Kind == Server {
		offered = slices.Clone(s.commands[place.GuildID])
	}
	for _, command := range s.commands[0] {
		installed := place.Kind == BotDM || slices.Contains(command.IntegrationTypes, when(!place.hasApp(), userInstall))
		if installed && slices.Contains(command.Contexts, place.context()) {
			offered = append(offered, command)
		}
	}
	return slices.DeleteFunc(offered, func(c Command) bool {
		barred := c.Permissions != nil && place.GuildID != 0 && (*c.Permissions == 0 || *c.Permissions&^user.permissions() != 0)
		return barred || c.Type != kind
	})
}

var locales = strings.Fields(`id da de en-GB en-US es-ES es-419 fr hr it lt hu nl no pl pt-BR ro fi sv-SE vi tr cs el
	bg ru uk hi th zh-CN ja zh-TW ko`)
