package demo

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// mostOptionLength is Discord's limit on a text option that sets none.
const mostOptionLength = 6000

// fold hides the differences that a keyboard makes unasked: capitals, and full-width forms.
func fold(text string) string { return strings.ToLower(width.Fold.String(text)) }

// readCommand reads a typed command as Discord's client would, and refuses what it would not send.
// A file, if there is one, fills the option that takes it.
func (w *world) readCommand(s seat, line string, file *upload) (discordsim.Action, error) {
	words := strings.Fields(strings.TrimLeft(strings.TrimSpace(line), "/／"))
	if len(words) == 0 {
		return discordsim.Action{}, refuse("noCommand", "")
	}
	commands, name := w.sim.Commands(s.user, s.place), fold(words[0])
	i := slices.IndexFunc(commands, func(c discordsim.Command) bool { return c.Name == name || c.Names[s.user.Locale] == name })
	if i < 0 {
		return discordsim.Action{}, refuse("noCommand", words[0])
	}
	command := commands[i]
	typed, err := groupByOption(command, words[1:], s.user.Locale)
	if err != nil {
		return discordsim.Action{}, err
	}
	var arguments []discordsim.Argument
	for _, option := range command.Options {
		text := strings.TrimSpace(typed[option.Name])
		if file != nil && takesFile(option) {
			arguments, file = append(arguments, discordsim.Argument{Name: option.Name, Value: file.Name}), nil
			continue
		}
		if text == "" {
			if option.Required {
				return discordsim.Action{}, refuse("missing", command.Name, option.Name)
			}
			continue
		}
		value, err := w.readValue(option, text, s.user.Locale)
		if err != nil {
			return discordsim.Action{}, err
		}
		arguments = append(arguments, discordsim.Argument{Name: option.Name, Value: value})
	}
	if file != nil {
		return discordsim.Action{}, refuse("strayFile", command.Name)
	}
	return discordsim.Run(command.Name, arguments...), nil
}

func takesFile(option discordsim.Option) bool { return option.Type == discordsim.AttachmentOption }

// groupByOption gives the text after each option's name. Words before any name fill the first option that takes text.
func groupByOption(command discordsim.Command, words []string, locale string) (map[string]string, error) {
	typed := map[string]string{}
	var filling discordsim.Option
	for _, word := range words {
		name, value, named := strings.Cut(strings.Replace(word, "：", ":", 1), ":")
		i := slices.IndexFunc(command.Options, func(o discordsim.Option) bool {
			return named && (o.Name == fold(name) || name != "" && o.Names[locale] == name)
		})
		if i >= 0 {
			filling = command.Options[i]
			if typed[filling.Name] != "" {
				return nil, refuse("twice", filling.Name)
			}
			typed[filling.Name] = value
			continue
		}
		if first := slices.IndexFunc(command.Options, func(o discordsim.Option) bool { return !takesFile(o) }); filling.Name == "" && first >= 0 {
			filling = command.Options[first]
		}
		freeText := filling.Type == discordsim.StringOption && len(filling.Choices) == 0
		if filling.Name == "" || named && !freeText {
			return nil, refuse("noOption", command.Name, name)
		}
		typed[filling.Name] += " " + word
	}
	return typed, nil
}

func (w *world) readValue(option discordsim.Option, text, locale string) (string, error) {
	switch {
	case len(option.Choices) > 0:
		return readChoice(option, text, locale)
	case takesFile(option):
		return "", refuse("noFile", option.Name)
	case option.Type == discordsim.IntegerOption:
		return readInteger(option, text)
	case option.Type == discordsim.BooleanOption:
		value, err := strconv.ParseBool(strings.NewReplacer("是", "true", "否", "false").Replace(fold(text)))
		if err != nil {
			return "", refuse("notAChoice", option.Name, text, "true, false")
		}
		return strconv.FormatBool(value), nil
	case option.Type == discordsim.UserOption:
		for _, user := range w.users() {
			if slices.Contains([]string{fold(user.Name), user.ID.String()}, strings.Trim(fold(text), "<@>")) {
				return user.ID.String(), nil
			}
		}
		return "", refuse("noUser", option.Name, text)
	default:
		if most := *cmp.Or(option.MaxLength, new(mostOptionLength)); utf8.RuneCountInString(text) > most {
			return "", refuse("tooLong", option.Name, strconv.Itoa(most))
		}
		return text, nil
	}
}

func readChoice(option discordsim.Option, text, locale string) (string, error) {
	var offered []string
	for _, choice := range option.Choices {
		if slices.Contains([]string{fold(choice.Text()), fold(choice.Name), fold(choice.Names[locale])}, fold(text)) {
			return choice.Text(), nil
		}
		offered = append(offered, choice.Text())
	}
	return "", refuse("notAChoice", option.Name, text, strings.Join(offered, ", "))
}

func readInteger(option discordsim.Option, text string) (string, error) {
	const bits = 54 // Discord's integers are those that a double holds exactly.
	n, err := strconv.ParseInt(fold(text), 10, bits)
	switch {
	case err != nil:
		return "", refuse("notANumber", option.Name, text)
	case option.MinValue != nil && float64(n) < *option.MinValue:
		return "", refuse("tooSmall", option.Name, strconv.Itoa(int(*option.MinValue)))
	case option.MaxValue != nil && float64(n) > *option.MaxValue:
		return "", refuse("tooLarge", option.Name, strconv.Itoa(int(*option.MaxValue)))
	default:
		return strconv.FormatInt(n, 10), nil
	}
}
