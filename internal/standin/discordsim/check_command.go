package discordsim

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	mostCommandLength = 8000
	mostOptionLength  = 6000
)

var commandName = regexp.MustCompile(`^[-_'\p{L}\p{N}\p{Devanagari}\p{Thai}]{1,32}$`)

// commandChecker checks one command, and sums the length of its texts.
type commandChecker struct {
	*checker
	total int
}

func (s *Sim) checkCommands(commands []Command, guild ID) *refusal {
	var check checker
	names, counts := map[string]bool{}, map[int]int{}
	for i, command := range commands {
		c, path, kind := commandChecker{checker: &check}, strconv.Itoa(i), cmp.Or(command.Type, slashCommand)
		c.count(path+".type", kind, 1, entryPoint)
		c.that(kind == entryPoint || command.Handler == 0, path+".handler", "only an Entry Point has one")
		c.unique(path+".name", fmt.Sprintf("%s (type %d)", command.Name, kind), names)
		if counts[kind]++; counts[kind] > 15+when(kind == slashCommand, 85) {
			return refuse(TooManyCommands, "too many commands of type %d", kind)
		}
		switch kind {
		case entryPoint:
			c.that(s.portal.Activities && guild == 0 && counts[kind] == 1, path+".type", "an application with Activities has one Entry Point, which is global")
			c.translated(path+".name", command.Name, command.Names, 32)
			c.length(path+".description", command.Description, 0, 100)
			c.count(path+".handler", command.Handler, appLaunches, discordLaunches)
			c.count(path+".options", len(command.Options), 0, 0)
		case slashCommand:
			c.nameAndDescription(path, Option{Name: command.Name, Names: command.Names, Description: command.Description, Descriptions: command.Descriptions})
			c.options(path+".options", command.Options, 0)
		default:
			c.translated(path+".name", command.Name, command.Names, 32)
			c.that(command.Description == "" && len(command.Descriptions) == 0 && len(command.Options) == 0, path, "only a slash command has a description and options")
		}
		c.that(c.total <= mostCommandLength, path, "%d characters in all, over %d", c.total, mostCommandLength)
		c.installs(path, command, guild == 0, !s.options.NoUserInstall)
	}
	return check.refused
}

func (c *commandChecker) installs(path string, command Command, global, usersMayInstall bool) {
	// The documented defaults disagree with each other, so none is assumed.
	c.that(!global || len(command.Contexts) > 0 && len(command.IntegrationTypes) > 0, path, "a global command must list contexts and integration_types")
	for field, list := range map[string][]int{".contexts": command.Contexts, ".integration_types": command.IntegrationTypes} {
		c.that(len(slices.Compact(slices.Sorted(slices.Values(list)))) == len(list), path+field, "a value is listed twice")
	}
	for _, context := range command.Contexts {
		c.count(path+".contexts", context, 0, 2)
	}
	for _, install := range command.IntegrationTypes {
		c.that(install == guildInstall || install == userInstall && usersMayInstall, path+".integration_types", "the application has not enabled type %d", install)
	}
	c.that(!global || !slices.Contains(command.Contexts, 2) || slices.Contains(command.IntegrationTypes, userInstall), path+".contexts", "context 2 needs the user install")
}

// translated checks a text in every locale. The longest counts toward the total.
func (c *commandChecker) translated(field, text string, translations Translations, most int) {
	c.length(field, text, 1, most)
	longest := length(text)
	for locale, translation := range translations {
		c.that(slices.Contains(locales, locale), field+"_localizations", "%q is not a locale", locale)
		c.length(field+"_localizations."+locale, translation, 1, most)
		longest = max(longest, length(translation))
	}
	c.total += longest
}

func (c *commandChecker) nameAndDescription(path string, o Option) {
	c.translated(path+".name", o.Name, o.Names, 32)
	c.translated(path+".description", o.Description, o.Descriptions, 100)
	c.name(path+".name", o.Name)
	for locale, name := range o.Names {
		c.name(path+".name_localizations."+locale, name)
	}
}

func (c *commandChecker) name(field, name string) {
	c.that(commandName.MatchString(name) && name == strings.ToLower(name), field, "%q is not 1 to 32 lower-case letters, digits, - or _", name)
}

// options checks the options of a command (parent 0), a group or a subcommand.
func (c *commandChecker) options(path string, options []Option, parent OptionType) {
	c.count(path, len(options), 0, 25)
	names := map[string]bool{}
	for i, option := range options {
		path, nests := at(path, i), option.Type <= GroupOption
		c.count(path+".type", int(option.Type), 1, int(AttachmentOption))
		c.nameAndDescription(path, option)
		c.unique(path+".name", option.Name, names)
		c.that(i == 0 || !option.Required || options[i-1].Required, path+".required", "required options come first")
		c.that(nests == (options[0].Type <= GroupOption), path+".type", "subcommands cannot stand beside plain options")
		c.that(parent == 0 || parent == GroupOption && option.Type == SubcommandOption || parent == SubcommandOption && !nests,
			path+".type", "type %d cannot nest in type %d", option.Type, parent)
		c.that(nests || len(option.Options) == 0, path+".options", "only subcommands and groups have options")
		c.options(path+".options", option.Options, option.Type)
		c.values(path, option)
	}
}

func (c *commandChecker) values(path string, o Option) {
	isText, isNumber := o.Type == StringOption, o.Type == IntegerOption || o.Type == numberOption
	c.that(isText || isNumber || len(o.Choices) == 0 && !o.Autocomplete, path, "only strings and numbers have choices or autocomplete")
	c.that(!o.Autocomplete || len(o.Choices) == 0, path+".autocomplete", "cannot go with choices")
	c.that(isNumber || o.MinValue == nil && o.MaxValue == nil, path, "only numbers have min_value and max_value")
	c.that(o.MinValue == nil || o.MaxValue == nil || *o.MinValue <= *o.MaxValue, path+".min_value", "is above max_value")
	c.that(isText || o.MinLength == nil && o.MaxLength == nil, path, "only strings have min_length and max_length")
	c.count(path+".max_length", valueOr(o.MaxLength, 1), 1, mostOptionLength)
	c.count(path+".min_length", valueOr(o.MinLength, 0), 0, valueOr(o.MaxLength, mostOptionLength))
	c.count(path+".choices", len(o.Choices), 0, 25)
	for i, choice := range o.Choices {
		path := at(path+".choices", i)
		c.translated(path+".name", choice.Name, choice.Names, 100)
		c.that(strings.HasPrefix(string(choice.Value), `"`) == isText, path+".value", "is not of the option's type")
		c.length(path+".value", choice.Text(), 1, 100)
		c.total += length(choice.Text())
	}
}
