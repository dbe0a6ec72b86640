package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
)

// Discord's numbers for the ways to install an application, and for the places
// where a command can be used.
const (
	guildInstall = 0
	userInstall  = 1

	inGuild   = 0
	inBotDM   = 1
	inOtherDM = 2
)

// Application is what the bot's token belongs to.
type Application struct {
	ID ID
	// GuildInstall and UserInstall are the install types enabled on the developer portal.
	GuildInstall, UserInstall bool
}

// Application asks Discord whose token the client holds. It waits out an outage.
func (c *Client) Application(ctx context.Context) (Application, error) {
	var answer struct {
		ID       ID               `json:"id"`
		Installs map[int]struct{} `json:"integration_types_config"`
	}
	call := request{action: "reach Discord", method: http.MethodGet, path: "/applications/@me"}
	if err := c.outlast(ctx, isOutage, func() error { return c.ask(ctx, call, &answer) }); err != nil {
		return Application{}, err
	}
	if answer.ID == 0 {
		return Application{}, errors.New("reach Discord: the answer names no application")
	}
	_, guild := answer.Installs[guildInstall]
	_, user := answer.Installs[userInstall]
	// An application that lists neither predates user installs.
	return Application{ID: answer.ID, GuildInstall: guild || !user, UserInstall: user}, nil
}

// InstallLinks gives a link for each enabled install type, the server's first.
func (a Application) InstallLinks() []string {
	const viewChannel = 1 << 10 // to delete its own old boards
	link := "https://discord.com/oauth2/authorize?client_id=" + a.ID.String()
	var links []string
	if a.GuildInstall {
		links = append(links, fmt.Sprintf("%s&scope=applications.commands+bot&permissions=%d&integration_type=%d", link, viewChannel, guildInstall))
	}
	if a.UserInstall {
		links = append(links, fmt.Sprintf("%s&scope=applications.commands&integration_type=%d", link, userInstall))
	}
	return links
}

// RegisterCommands replaces the application's commands: in one server, or
// everywhere when guild is zero. It waits out an outage.
func (c *Client) RegisterCommands(ctx context.Context, app Application, guild ID, commands []Command) error {
	type registration struct {
		Command
		Installs []int `json:"integration_types,omitempty"`
		Contexts []int `json:"contexts,omitempty"`
	}
	call := request{action: "register the commands", method: http.MethodPut, path: "/applications/" + app.ID.String()}
	var installs, contexts []int
	if guild == 0 {
		installs, contexts = app.reach()
	} else {
		call.action += " in server " + guild.String()
		call.path += "/guilds/" + guild.String()
	}
	list := make([]registration, len(commands))
	for i, command := range commands {
		list[i] = registration{command, installs, contexts}
	}
	call.path, call.payload = call.path+"/commands", list
	err := c.outlast(ctx, isOutage, func() error {
		_, err := c.do(ctx, call)
		return err
	})
	if guild != 0 && refusalOf(err).status == http.StatusForbidden && app.GuildInstall {
		return fmt.Errorf("%w; add the bot to that server first: %s", err, app.InstallLinks()[0])
	}
	return err
}

func (a Application) reach() (installs, contexts []int) {
	contexts = []int{inGuild, inBotDM}
	if a.GuildInstall {
		installs = append(installs, guildInstall)
	}
	if a.UserInstall {
		installs, contexts = append(installs, userInstall), append(contexts, inOtherDM)
	}
	return installs, contexts
}
