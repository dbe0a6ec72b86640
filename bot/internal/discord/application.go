package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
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
	// AddAppOmitsBot holds if Discord's Add App button would install the commands alone.
	AddAppOmitsBot bool
	// NeedsCodeGrant keeps the bot out of a server until a web application has finished the install, and we have none.
	NeedsCodeGrant bool
	// EndpointURL, if set, takes every interaction away from the gateway.
	EndpointURL          string
	PrivacyURL, TermsURL string
	// Activities says whether they are switched on.
	Activities bool
	// Owners holds the owner, or a team's owner and its admins.
	Owners []ID
}

// Application asks Discord whose token the client holds. It waits out an outage.
func (c *Client) Application(ctx context.Context) (app Application, err error) {
	err = c.retryWhile(ctx, isOutage, func() (err error) {
		app, err = c.ApplicationNow(ctx)
		return err
	})
	return app, err
}

// ApplicationNow is Application for a caller who would rather hear of an outage.
func (c *Client) ApplicationNow(ctx context.Context) (Application, error) {
	const embeddedFlag = 1 << 17
	var answer struct {
		ID          ID                      `json:"id"`
		Installs    map[int]installDefaults `json:"integration_types_config"`
		CustomLink  string                  `json:"custom_install_url"`
		CodeGrant   bool                    `json:"bot_require_code_grant"`
		EndpointURL string                  `json:"interactions_endpoint_url"`
		PrivacyURL  string                  `json:"privacy_policy_url"`
		TermsURL    string                  `json:"terms_of_service_url"`
		Flags       uint64                  `json:"flags"`
		Owner       User                    `json:"owner"`
		Team        *team                   `json:"team"`
	}
	if err := c.ask(ctx, request{action: "reach Discord", method: http.MethodGet, path: "/applications/@me"}, &answer); err != nil {
		return Application{}, err
	}
	if answer.ID == 0 {
		return Application{}, errors.New("reach Discord: the answer names no application")
	}
	inServers, guild := answer.Installs[guildInstall]
	_, user := answer.Installs[userInstall]
	app := Application{
		// An application that lists neither predates user installs.
		ID: answer.ID, GuildInstall: guild || !user, UserInstall: user,
		EndpointURL: answer.EndpointURL, PrivacyURL: answer.PrivacyURL, TermsURL: answer.TermsURL,
		Activities: answer.Flags&embeddedFlag != 0, NeedsCodeGrant: answer.CodeGrant,
		// With no defaults there is no Add App button.
		AddAppOmitsBot: answer.CustomLink == "" && inServers.Params != nil && !slices.Contains(inServers.Params.Scopes, "bot"),
	}
	if answer.Team != nil {
		app.Owners = answer.Team.owners()
	} else if answer.Owner.ID != 0 {
		app.Owners = []ID{answer.Owner.ID}
	}
	return app, nil
}

type installDefaults struct {
	Params *struct {
		Scopes []string `json:"scopes"`
	} `json:"oauth2_install_params"`
}

type team struct {
	OwnerID ID `json:"owner_user_id"`
	Members []struct {
		User  User   `json:"user"`
		Role  string `json:"role"`
		State int    `json:"membership_state"`
	} `json:"members"`
}

func (t team) owners() []ID {
	const accepted = 2
	owners := []ID{t.OwnerID}
	for _, member := range t.Members {
		if member.Role == "admin" && member.State == accepted && member.User.ID != t.OwnerID {
			owners = append(owners, member.User.ID)
		}
	}
	return owners
}

const authorizeURL = "https://discord.com/oauth2/authorize?client_id="

// InstallLinks gives a link for each enabled install type, the server's first.
func (a Application) InstallLinks() []string {
	var links []string
	if a.GuildInstall {
		links = append(links, a.ServerLink(0))
	}
	if a.UserInstall {
		links = append(links, fmt.Sprintf("%s%s&scope=applications.commands&integration_type=%d", authorizeURL, a.ID, userInstall))
	}
	return links
}

// ServerLink adds the bot to a server, or renews its permissions there. Beside any extra
// ones, it asks for those that keep boards up to date and post the daily.
func (a Application) ServerLink(extra Permissions) string {
	permissions := ViewChannel | SendMessages | SendInThreads | AttachFiles | extra
	return fmt.Sprintf("%s%s&scope=applications.commands+bot&permissions=%d&integration_type=%d", authorizeURL, a.ID, permissions, guildInstall)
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

// Servers lists the oldest of the bot's servers, up to most, which cannot pass 200.
func (c *Client) Servers(ctx context.Context, most int) ([]ID, error) {
	var answer []struct {
		ID ID `json:"id"`
	}
	err := c.ask(ctx, request{action: "list the bot's servers", method: http.MethodGet, path: fmt.Sprintf("/users/@me/guilds?limit=%d", most)}, &answer)
	servers := make([]ID, len(answer))
	for i, server := range answer {
		servers[i] = server.ID
	}
	return servers, err
}
