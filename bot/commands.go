package bot

import (
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
)

func levelParameter() discord.Parameter {
	return choices("level", "option.level", "mini", "choice.mini", "beginner", "choice.beginner",
		"intermediate", "choice.intermediate", "expert", "choice.expert")
}

func boardParameter(kinds ...match.Board) discord.Parameter {
	var valuesAndKeys []string
	for _, kind := range kinds {
		valuesAndKeys = append(valuesAndKeys, string(kind), narrate.KindKey(kind))
	}
	return choices("board", "option.board", valuesAndKeys...)
}

func gameCommands() []discord.Command {
	columns := integer("columns", "option.columns", engine.MinSide, engine.MaxColumns)
	rows := integer("rows", "option.rows", engine.MinSide, engine.MaxRows)
	mines := integer("mines", "option.mines", 1, 0) // the most depends on the size, so the refusal names it
	cells := parameter(discord.StringParameter, "cells", "option.cells")
	cells.Required = true
	return []discord.Command{
		command("minesweeper", "command.minesweeper", levelParameter(), columns, rows, mines, boardParameter(match.Boards()...),
			choices("display", "option.display", "emoji", "choice.emoji", "image", "choice.image"),
			choices("controls", "option.controls", "buttons", "choice.buttons", "menus", "choice.menus"),
			choices("cascade", "option.cascade", "full", "choice.full", "narrow", "choice.narrow"),
			parameter(discord.BooleanParameter, "coop", "option.coop"),
			parameter(discord.BooleanParameter, "private", "option.private")),
		command("open", "command.open", cells),
		command("flag", "command.flag", cells),
		command("chord", "command.chord", cells),
		command("board", "command.board"),
		command("resign", "command.resign"),
		command("hint", "command.hint"),
		command("daily", "command.daily"),
		command("duel", "command.duel", parameter(discord.UserParameter, "opponent", "option.opponent"),
			choices("level", "option.level", "mini", "choice.duel-mini", "beginner", "choice.duel-beginner",
				"intermediate", "choice.duel-intermediate")),
		command("spoiler", "command.spoiler", columns, rows, mines),
		command("settings", "command.settings"),
		command("forget", "command.forget"),
	}
}

func command(name, key string, parameters ...discord.Parameter) discord.Command {
	c := discord.Command{Name: name, Parameters: parameters}
	c.Description, c.Descriptions = locale.Everywhere(key)
	return c
}

func parameter(kind discord.ParameterType, name, key string) discord.Parameter {
	p := discord.Parameter{Type: kind, Name: name}
	p.Description, p.Descriptions = locale.Everywhere(key)
	return p
}

func integer(name, key string, least, most int) discord.Parameter {
	p := parameter(discord.IntegerParameter, name, key)
	p.MinValue, p.MaxValue = least, most
	return p
}

// choices takes each value followed by the message that names it.
func choices(name, key string, valuesAndKeys ...string) discord.Parameter {
	p := parameter(discord.StringParameter, name, key)
	for i := 0; i < len(valuesAndKeys); i += 2 {
		choice := discord.Choice{Value: valuesAndKeys[i]}
		choice.Name, choice.Names = locale.Everywhere(valuesAndKeys[i+1])
		p.Choices = append(p.Choices, choice)
	}
	return p
}
