package discordsim

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Argument is an option's value as a user types it: a choice by value or name,
// a user by ID, mention or name, a file by the name that With gives it.
type Argument struct{ Name, Value string }

// Slash runs a command as typed: "/minesweeper level:mini coop:true". Text
// before any option's name fills the first option: "/open c4 d5".
func Slash(line string) Action {
	return Action{func(e *Exchange) (interactionData, error) {
		name, rest, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "/"), " ")
		command, err := e.findCommand(name, slashCommand)
		if err != nil {
			return interactionData{}, err
		}
		return e.run(command, splitArguments(command, rest))
	}}
}

// Run is Slash for values that must arrive exactly as given.
func Run(name string, arguments ...Argument) Action {
	return Action{func(e *Exchange) (interactionData, error) {
		command, err := e.findCommand(name, slashCommand)
		if err != nil {
			return interactionData{}, err
		}
		return e.run(command, arguments)
	}}
}

// RunOn uses a message command on a message, as it is now.
func RunOn(m Message, name string) Action {
	return Action{func(e *Exchange) (interactionData, error) {
		command, err := e.findCommand(name, messageCommand)
		if err == nil {
			err = e.checkSees(m)
		}
		if err != nil {
			return interactionData{}, err
		}
		data, err := e.run(command, nil)
		e.target, data.TargetID = m.ID, m.ID
		data.resolved().Messages[m.ID] = e.sim.wireMessage(m.posting.current)
		return data, err
	}}
}

func splitArguments(command Command, text string) []Argument {
	var arguments []Argument
	for word := range strings.SplitSeq(text, " ") {
		name, value, named := strings.Cut(word, ":")
		switch _, known := command.option(name); {
		case named && known:
			arguments = append(arguments, Argument{name, value})
		case len(arguments) > 0:
			arguments[len(arguments)-1].Value += " " + word
		case word != "" && len(command.Options) > 0:
			arguments = append(arguments, Argument{command.Options[0].Name, word})
		case word != "":
			arguments = append(arguments, Argument{Name: word})
		}
	}
	for i := range arguments {
		arguments[i].Value = strings.Trim(arguments[i].Value, " ")
	}
	return arguments
}

func (e *Exchange) findCommand(name string, kind int) (Command, error) {
	for _, command := range e.sim.commandsFor(e.user, e.place, kind) {
		if command.Name == name {
			return command, nil
		}
	}
	return Command{}, fmt.Errorf("there is no command /%s here", name)
}

func (e *Exchange) run(command Command, arguments []Argument) (interactionData, error) {
	e.kind, e.title = commandUsed, command.Name
	data := interactionData{ID: mustJSON(command.ID), Name: command.Name, Type: command.Type, GuildID: command.GuildID}
	given := map[string]bool{}
	for _, argument := range arguments {
		option, known := command.option(argument.Name)
		if !known {
			return data, fmt.Errorf("/%s has no option %q", command.Name, argument.Name)
		}
		if given[option.Name] {
			return data, fmt.Errorf("%s is given twice", option.Name)
		}
		given[option.Name] = true
		value, err := e.optionValue(option, argument.Value, &data)
		if err != nil {
			return data, fmt.Errorf("%s: %w", option.Name, err)
		}
		data.Options = append(data.Options, wireOption{option.Name, option.Type, value})
	}
	for _, option := range command.Options {
		if (option.Required || option.Type <= GroupOption) && !given[option.Name] {
			return data, fmt.Errorf("/%s needs its option %s", command.Name, option.Name)
		}
	}
	return data, nil
}

func (e *Exchange) optionValue(option Option, text string, data *interactionData) (json.RawMessage, error) {
	if len(option.Choices) > 0 {
		return chosenValue(option.Choices, text, e.user.Locale)
	}
	switch option.Type {
	case StringOption:
		least, most := max(valueOr(option.MinLength, 0), 1), valueOr(option.MaxLength, mostOptionLength)
		if n := length(text); n < least || n > most {
			return nil, fmt.Errorf("type %d to %d characters", least, most)
		}
		return mustJSON(text), nil
	case IntegerOption:
		n, err := strconv.ParseInt(text, 10, 54)
		if err != nil {
			return nil, fmt.Errorf("%q is not a whole number", text)
		}
		if least := valueOr(option.MinValue, float64(n)); float64(n) < least {
			return nil, fmt.Errorf("the least is %v", least)
		}
		if most := valueOr(option.MaxValue, float64(n)); float64(n) > most {
			return nil, fmt.Errorf("the most is %v", most)
		}
		return mustJSON(n), nil
	case BooleanOption:
		value, err := strconv.ParseBool(text)
		if err != nil {
			return nil, fmt.Errorf("%q is neither true nor false", text)
		}
		return mustJSON(value), nil
	case UserOption:
		user, found := e.sim.findUser(text)
		if !found {
			return nil, fmt.Errorf("there is no user %q", text)
		}
		data.resolve(user, e.place)
		return mustJSON(user.ID), nil
	case AttachmentOption:
		id, err := e.upload(text)
		return mustJSON(id), err
	default:
		return nil, fmt.Errorf("the stand-in cannot fill an option of type %d", option.Type)
	}
}

func chosenValue(choices []Choice, text, locale string) (json.RawMessage, error) {
	var offered []string
	for _, choice := range choices {
		if slices.Contains([]string{choice.Text(), choice.Name, choice.Names.In(locale, choice.Name)}, text) {
			return choice.Value, nil
		}
		offered = append(offered, choice.Text())
	}
	return nil, fmt.Errorf("%q is not one of %s", text, strings.Join(offered, ", "))
}

func (s *Sim) findUser(text string) (found User, ok bool) {
	if user, known := s.users[parseID(strings.Trim(text, "<@>"))]; known {
		return user, true
	}
	for _, user := range s.users {
		if user.Name == strings.TrimPrefix(text, "@") && (!ok || user.ID < found.ID) {
			found, ok = user, true
		}
	}
	return found, ok
}
