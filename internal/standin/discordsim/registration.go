package discordsim

import (
	"cmp"
	"slices"
	"time"
)

// Registered lists a set of commands, of every type: a server's, or with zero the global one.
func (s *Sim) Registered(guild ID) []Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.commands[guild])
}

// commandSet gives the server whose commands a call is about, or zero for the global ones.
func (s *Sim) commandSet(c *call) (ID, *refusal) {
	if refused := s.checkApplication(c); refused != nil {
		return 0, refused
	}
	named := c.PathValue("guild_id")
	if guild := s.guilds[parseID(named)]; named != "" && (guild == nil || guild.kind != Server) {
		return 0, refuse(MissingAccess, "the bot is not in server %s", named)
	}
	return parseID(named), nil
}

// wireCommand has fields that a registration may not send back.
type wireCommand struct {
	Command
	ApplicationID ID `json:"application_id"`
	Version       ID `json:"version"`
}

func (s *Sim) wireCommands(guild ID, translated bool) []byte {
	list := []wireCommand{}
	for _, command := range s.commands[guild] {
		if !translated {
			command.Names, command.Descriptions = nil, nil
		}
		list = append(list, wireCommand{command, s.bot.ID, command.ID})
	}
	return mustJSON(list)
}

func (s *Sim) getCommands(c *call) ([]byte, *refusal) {
	guild, refused := s.commandSet(c)
	if refused != nil {
		return nil, refused
	}
	return s.wireCommands(guild, c.URL.Query().Get("with_localizations") == "true"), nil
}

func (s *Sim) putCommands(c *call) ([]byte, *refusal) {
	const mostDailyCreates = 200
	guild, refused := s.commandSet(c)
	if refused != nil {
		return nil, refused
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
	if slices.ContainsFunc(s.commands[guild], Command.isEntryPoint) && !slices.ContainsFunc(commands, Command.isEntryPoint) {
		return nil, refuse(EntryPointRemoved, "a bulk update cannot remove the Entry Point command")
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
	return s.wireCommands(guild, true), nil
}

// editCommand models one edit alone: that of the Entry Point's handler.
func (s *Sim) editCommand(c *call) ([]byte, *refusal) {
	if refused := s.checkApplication(c); refused != nil {
		return nil, refused
	}
	i := slices.IndexFunc(s.commands[0], func(old Command) bool { return old.ID.String() == c.PathValue("command_id") })
	if i < 0 {
		return nil, refuse(UnknownCommand, "no global command has this ID")
	}
	var change struct {
		Handler int `json:"handler"`
	}
	if refused := decode(c.body.payload, &change); refused != nil {
		return nil, refused
	}
	command := s.commands[0][i]
	command.Handler = change.Handler
	if refused := s.checkCommands([]Command{command}, 0); refused != nil {
		return nil, refused
	}
	s.commands[0][i] = command
	return mustJSON(wireCommand{command, s.bot.ID, command.ID}), nil
}
