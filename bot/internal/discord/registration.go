package discord

import (
	"context"
	"fmt"
	"net/http"
	"slices"
)

// CommandType tells the kinds of command apart.
type CommandType int

// The kinds of command that an application of ours can have.
const (
	SlashCommand CommandType = 1
	// MessageCommand is in the Apps menu of a message. It has no description.
	MessageCommand CommandType = 3
	// EntryPoint launches the Activity. Discord creates it when Activities are switched on.
	EntryPoint CommandType = 4
)

// LaunchHandler says who answers the Entry Point command.
type LaunchHandler int

// The handlers.
const (
	BotLaunches     LaunchHandler = 1
	DiscordLaunches LaunchHandler = 2
)

// Registration is a command as Discord holds it, with every field that a bulk update would otherwise reset.
type Registration struct {
	Command
	ID       ID            `json:"id,omitempty"`
	Installs []int         `json:"integration_types,omitempty"`
	Contexts []int         `json:"contexts,omitempty"`
	NSFW     bool          `json:"nsfw,omitempty"`
	Handler  LaunchHandler `json:"handler,omitempty"`
	// Permissions are those that a member needs, unless the server says otherwise. Zero means administrators alone.
	Permissions *Permissions `json:"default_member_permissions,string,omitempty"`
}

func (r Registration) isEntryPoint() bool { return r.Type == EntryPoint }

func (a Application) commandsRequest(action, method string, guild ID) request {
	call := request{action: action, method: method, path: "/applications/" + a.ID.String()}
	if guild != 0 {
		call.action += " in server " + guild.String()
		call.path += "/guilds/" + guild.String()
	}
	call.path += "/commands"
	return call
}

// Commands lists the commands, less their options, of one server, or the global ones when guild is zero.
func (c *Client) Commands(ctx context.Context, app Application, guild ID) ([]Registration, error) {
	call := app.commandsRequest("list the commands", http.MethodGet, guild)
	call.path += "?with_localizations=true"
	// Another program may have left options that our types cannot hold.
	var answer []struct {
		Registration
		Options []struct{} `json:"options"`
	}
	if err := c.ask(ctx, call, &answer); err != nil {
		return nil, err
	}
	list := make([]Registration, len(answer))
	for i, command := range answer {
		list[i] = command.Registration
	}
	return list, nil
}

// RegisterCommands replaces the application's commands: in one server, or everywhere
// when guild is zero. It keeps an Entry Point command, and waits out an outage.
func (c *Client) RegisterCommands(ctx context.Context, app Application, guild ID, commands []Command) error {
	err := c.retryWhile(ctx, isOutage, func() error { return c.replaceCommands(ctx, app, guild, commands) })
	if guild != 0 && refusalOf(err).status == http.StatusForbidden && app.GuildInstall {
		return fmt.Errorf("%w; add the bot to that server first: %s", err, app.InstallLinks()[0])
	}
	return err
}

// ClearCommands empties a set, but for an Entry Point command. A server that
// the bot has left has no commands, so it counts as cleared.
func (c *Client) ClearCommands(ctx context.Context, app Application, guild ID) error {
	err := c.replaceCommands(ctx, app, guild, nil)
	if guild != 0 && (IsNoAccess(err) || refusalOf(err).code == codeUnknownGuild) {
		return nil
	}
	return err
}

func (c *Client) replaceCommands(ctx context.Context, app Application, guild ID, commands []Command) error {
	list := []Registration{}
	for _, command := range commands {
		list = append(list, app.registration(command, guild == 0))
	}
	if guild == 0 {
		// Discord refuses the whole update if it leaves the Entry Point out.
		launch, exists, err := c.entryPoint(ctx, app)
		if err != nil {
			return err
		}
		if exists {
			list = append(list, launch)
		}
	}
	call := app.commandsRequest("register the commands", http.MethodPut, guild)
	call.payload = list
	_, err := c.do(ctx, call)
	return err
}

func (a Application) registration(command Command, global bool) Registration {
	r := Registration{Command: command}
	if command.Needs != 0 {
		r.Permissions = &command.Needs
	}
	if global {
		r.Installs, r.Contexts = a.reach()
	}
	if global && command.ServersOnly {
		r.Contexts = []int{inGuild}
		if a.GuildInstall {
			r.Installs = []int{guildInstall}
		}
	}
	return r
}

func (c *Client) entryPoint(ctx context.Context, app Application) (launch Registration, exists bool, err error) {
	present, err := c.Commands(ctx, app, 0)
	if i := slices.IndexFunc(present, Registration.isEntryPoint); i >= 0 {
		return present[i], true, nil
	}
	return launch, false, err
}

// SetLaunchHandler says who answers the Entry Point command. It does nothing if there is none.
func (c *Client) SetLaunchHandler(ctx context.Context, app Application, handler LaunchHandler) error {
	launch, exists, err := c.entryPoint(ctx, app)
	if !exists || launch.Handler == handler {
		return err
	}
	call := app.commandsRequest("set the Entry Point's handler", http.MethodPatch, 0)
	call.path += "/" + launch.ID.String()
	call.payload = struct {
		Handler LaunchHandler `json:"handler"`
	}{handler}
	_, err = c.do(ctx, call)
	return err
}
