package discordsim

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"
)

const (
	slashCommand = 1
	guildInstall = 0
	userInstall  = 1
)

// OptionType is the kind of value that an option takes.
type OptionType int

// The kinds of option. The sim checks the registration of all eleven, and fills in four.
const (
	SubcommandOption OptionType = iota + 1
	GroupOption
	StringOption
	IntegerOption
	BooleanOption
	UserOption
	numberOption OptionType = 10
	lastOption   OptionType = 11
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
	Permissions      *uint64      `json:"default_member_permissions,string"`
	Contexts         []int        `json:"contexts"`
	IntegrationTypes []int        `json:"integration_types"`
	NSFW             bool         `json:"nsfw"`
}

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

// Commands lists the slash commands that a user is offered in a place.
func (s *Sim) Commands(user User, place *Place) []Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.commandsFor(user, place)
}

func (s *Sim) commandsFor(user User, place *Place) []Command {
	var offered []Command
	if place.Kind == Server {
		offered = slices.Clone(s.commands[place.GuildID])
	}
	for _, command := range s.commands[0] {
		installed := place.Kind == BotDM || slices.Contains(command.IntegrationTypes, when(!place.hasBot(), userInstall))
		if installed && slices.Contains(command.Contexts, place.context()) {
			offered = append(offered, command)
		}
	}
	return slices.DeleteFunc(offered, func(c Command) bool {
		barred := c.Permissions != nil && place.GuildID != 0 && (*c.Permissions == 0 || *c.Permissions&^user.permissions() != 0)
		return barred || c.Type != slashCommand
	})
}

func (s *Sim) putCommands(c *call) ([]byte, *refusal) {
	const mostDailyCreates = 200
	if c.PathValue("application_id") != s.bot.ID.String() {
		return nil, refuse(NotTheApplication, "the application ID is wrong")
	}
	guild := parseID(c.PathValue("guild_id"))
	if kind, known := s.guilds[guild]; c.route == PutGuildCommands && (!known || kind != Server) {
		return nil, refuse(MissingAccess, "the bot is not in server %s", c.PathValue("guild_id"))
	}
	var commands []Command
	if refused := decode(c.body.payload, &commands); refused != nil {
		return nil, refused
	}
	if commands == nil {
		return nil, invalid("", "the body must be a list")
	}
	if refused := s.checkCommands(commands, guild); refused != nil {
		return nil, refused
	}
	created := 0
	for i := range commands {
		command := &commands[i]
		command.Type, command.GuildID, command.ID = cmp.Or(command.Type, slashCommand), guild, s.clock.newID()
		same := func(old Command) bool { return old.Name == command.Name && old.Type == command.Type }
		if old := slices.IndexFunc(s.commands[guild], same); old >= 0 {
			command.ID = s.commands[guild][old].ID
		} else {
			created++
		}
	}
	if !s.creates.take(s.clock.running(), created, mostDailyCreates, 24*time.Hour) {
		return nil, refuse(TooManyCreates, "over %d commands were created today", mostDailyCreates)
	}
	s.commands[guild] = commands
	return mustJSON(commands), nil
}

func (s *Sim) getApplication(*call) ([]byte, *refusal) {
	installs := map[int]struct{}{guildInstall: {}}
	if !s.options.NoUserInstall {
		installs[userInstall] = struct{}{}
	}
	return mustJSON(struct {
		ID       ID               `json:"id"`
		Name     string           `json:"name"`
		Bot      wireUser         `json:"bot"`
		Installs map[int]struct{} `json:"integration_types_config"`
	}{s.bot.ID, s.bot.Name, s.bot.wire(), installs}), nil
}

var locales = strings.Fields(`id da de en-GB en-US es-ES es-419 fr hr it lt hu nl no pl pt-BR ro fi sv-SE vi tr cs el
	bg ru uk hi th zh-CN ja zh-TW ko`)
