package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
)

// Status is how one of Diagnose's checks went.
type Status int

const (
	// StatusOK needs nothing done.
	StatusOK Status = iota
	// StatusWarning is worth mending, but the bot can work.
	StatusWarning
	// StatusFailure means that the bot could not work.
	StatusFailure
)

// Finding is the result of one check. Fix is empty when all is well.
type Finding struct {
	Name        string
	Status      Status
	Detail, Fix string
}

// DiagnoseOptions ask for further checks.
type DiagnoseOptions struct {
	// Channel, unless zero, is where to post sample screens, which are then deleted.
	Channel uint64
	// Activity says that the host wants the tap board to open inside Discord.
	Activity bool
	// TapBoardURL, unless empty, is where the sample link to the tap board leads.
	TapBoardURL string
	// Posting, unless nil, is told how many samples there are before the first is posted.
	Posting func(samples int)
}

// setupPatience bounds the checks of the set-up. Samples have a limit each, since their number grows.
const setupPatience = 2 * time.Minute

// Diagnose checks the application's set-up at Discord. Sample screens apart, it
// changes nothing, and it opens no gateway session, so the bot may be running.
func Diagnose(ctx context.Context, config Config, options DiagnoseOptions) []Finding {
	client, err := discord.NewClient(config.Token, config.APIURL, config.Log)
	if err != nil {
		return []Finding{{"token", StatusFailure, err.Error(), "correct DISCORD_TOKEN or DISCORD_API_URL"}}
	}
	setupCtx, cancel := context.WithTimeout(ctx, setupPatience)
	defer cancel()
	app, err := client.ApplicationNow(setupCtx)
	if discord.IsTokenRefused(err) {
		return []Finding{{"token", StatusFailure, "Discord refused it", "reset it on the developer portal's Bot page, and put the new one in DISCORD_TOKEN"}}
	} else if err != nil {
		return []Finding{{"token", StatusFailure, "could not be checked: " + err.Error(), "check this machine's network, any proxy, and DISCORD_API_URL; if Discord is down, try later"}}
	}
	d := diagnosis{client, app}
	findings := []Finding{
		{Name: "token", Detail: "belongs to application " + app.ID.String()},
		d.installTypes(), d.endpoint(), d.commands(setupCtx, discord.ID(config.GuildID)), d.privacyPolicy(), d.clock(),
	}
	if options.Activity {
		findings = append(findings, d.activities())
	}
	if options.Channel != 0 {
		findings = append(findings, d.screens(ctx, options)...)
	}
	return findings
}

// ErrTokenRefused is Discord's answer to a wrong token.
var ErrTokenRefused = errors.New("the token was refused by Discord")

// InstallLinks checks the token, and gives the links that add its application to a server and to an account.
func InstallLinks(ctx context.Context, config Config) ([]string, error) {
	client, err := discord.NewClient(config.Token, config.APIURL, config.Log)
	if err != nil {
		return nil, err
	}
	app, err := client.ApplicationNow(ctx)
	if discord.IsTokenRefused(err) {
		return nil, ErrTokenRefused
	}
	return app.InstallLinks(), err
}

type diagnosis struct {
	client *discord.Client
	app    discord.Application
}

func (d diagnosis) installTypes() Finding {
	const name = "install types"
	switch {
	case !d.app.GuildInstall:
		return Finding{name, StatusWarning, "servers cannot add the bot, so there is no daily post", "tick Guild Install on the developer portal's Installation page"}
	case d.app.NeedsCodeGrant:
		return Finding{name, StatusFailure, "no install link can add the bot to a server", "switch off Requires OAuth2 Code Grant on the developer portal's Bot page"}
	case d.app.AddAppOmitsBot:
		return Finding{
			name, StatusWarning, "Add App gives a server the commands without the bot, and so no daily post",
			"add the bot scope to Guild Install under Default Install Settings, on the developer portal's Installation page",
		}
	case !d.app.UserInstall:
		return Finding{name, StatusWarning, "people cannot play in servers and group DMs that lack the bot", "tick User Install on the developer portal's Installation page"}
	}
	return Finding{Name: name, Detail: "servers and people can both install it"}
}

func (d diagnosis) endpoint() Finding {
	const name = "endpoint URL"
	if d.app.EndpointURL != "" {
		return Finding{
			name, StatusFailure, fmt.Sprintf("Discord sends every command to %q, and none to the bot", d.app.EndpointURL),
			"clear the Interactions Endpoint URL on the developer portal's General Information page",
		}
	}
	return Finding{Name: name, Detail: "none is set, so commands reach the bot"}
}

func (d diagnosis) privacyPolicy() Finding {
	const name = "privacy policy"
	if d.app.PrivacyURL == "" {
		return Finding{
			name, StatusWarning, "none is linked, though Discord's terms require one",
			"publish one, such as docs/privacy.md, and set the Privacy Policy URL on the developer portal's General Information page",
		}
	}
	return Finding{Name: name, Detail: d.app.PrivacyURL}
}

func (d diagnosis) activities() Finding {
	const name = "Activities"
	if !d.app.Activities {
		return Finding{
			name, StatusWarning, "are switched off, so the tap board cannot open inside Discord",
			"switch them on under Activities on the developer portal, or unset DISCORD_CLIENT_SECRET",
		}
	}
	return Finding{Name: name, Detail: "are switched on"}
}

func (d diagnosis) clock() Finding {
	const name, harmless = "clock", time.Minute
	theirs, known := d.client.Now()
	if !known {
		return Finding{name, StatusWarning, "Discord's answers carry no date to compare it with", "let the proxy in DISCORD_API_URL pass the Date header on"}
	}
	lead, direction := time.Since(theirs).Round(time.Second), "ahead of"
	if lead < 0 {
		lead, direction = -lead, "behind"
	}
	if lead > harmless {
		return Finding{name, StatusWarning, fmt.Sprintf("is %v %s Discord's", lead, direction), "switch on time synchronisation, as with: timedatectl set-ntp true"}
	}
	return Finding{Name: name, Detail: "agrees with Discord's to within a minute"}
}

const commandsCheck = "commands"

// commands looks for the set that would show beside the one that the bot registers.
func (d diagnosis) commands(ctx context.Context, development discord.ID) Finding {
	check := d.serverCommands
	if development != 0 {
		check = func(ctx context.Context) (Finding, error) { return d.globalCommands(ctx, development) }
	}
	finding, err := check(ctx)
	if err != nil {
		return Finding{commandsCheck, StatusWarning, "could not be checked: " + err.Error(), "try again later"}
	}
	return finding
}

func (d diagnosis) globalCommands(ctx context.Context, development discord.ID) (Finding, error) {
	if _, err := d.client.Commands(ctx, d.app, development); discord.IsNoAccess(err) {
		fix := "correct or unset DISCORD_GUILD_ID, or add the bot to that server: " + d.app.InstallLinks()[0]
		return Finding{commandsCheck, StatusFailure, "the bot is not in server " + development.String(), fix}, nil
	} else if err != nil {
		return Finding{}, err
	}
	if present, err := d.hasSlashCommands(ctx, 0); present || err != nil {
		return Finding{
			commandsCheck, StatusWarning, "the application also has global commands, so server " + development.String() + " shows each twice",
			"unset DISCORD_GUILD_ID, or develop with a second application",
		}, err
	}
	return Finding{Name: commandsCheck, Detail: "show once, in server " + development.String() + " alone"}, nil
}

func (d diagnosis) serverCommands(ctx context.Context) (Finding, error) {
	const mostChecked = 25 // Each costs a request.
	servers, err := d.client.Servers(ctx, mostChecked)
	if err != nil {
		return Finding{}, err
	}
	for _, server := range servers {
		if present, err := d.hasSlashCommands(ctx, server); present || err != nil {
			return Finding{
				commandsCheck, StatusWarning, "server " + server.String() + " has a set of its own, which shows beside the global one",
				"start the bot again, which clears a set that it remembers; failing that, start it once with DISCORD_GUILD_ID=" + server.String() + " and then without",
			}, err
		}
	}
	if len(servers) == mostChecked {
		return Finding{Name: commandsCheck, Detail: fmt.Sprintf("no duplicates in the bot's %d oldest servers", mostChecked)}, nil
	}
	return Finding{Name: commandsCheck, Detail: "no duplicates in any of the bot's servers"}, nil
}

func (d diagnosis) hasSlashCommands(ctx context.Context, guild discord.ID) (bool, error) {
	set, err := d.client.Commands(ctx, d.app, guild)
	return slices.ContainsFunc(set, func(c discord.Registration) bool { return c.Type == discord.SlashCommand }), err
}
