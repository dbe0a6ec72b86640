package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
)

// register reads the application's settings and gives it the commands.
func (b *Bot) register(ctx context.Context) (err error) {
	if b.app, err = b.client.Application(ctx); err != nil {
		return err
	}
	if b.app.EndpointURL != "" {
		return fmt.Errorf("the application has the Interactions Endpoint URL %q, so Discord would send every command there and none here; "+
			"clear it on the developer portal's General Information page", b.app.EndpointURL)
	}
	guild := b.config.GuildID
	// The server is noted first, so that a crash cannot leave commands that nothing remembers.
	if guild != 0 {
		if err := b.store.SetCommandGuild(guild, true); err != nil {
			return fmt.Errorf("note the development server: %w", err)
		}
	}
	if err := b.client.RegisterCommands(ctx, b.app, discord.ID(guild), commands()); err != nil {
		return err
	}
	if guild != 0 {
		b.warnOfGlobalCommands(ctx)
	} else if err := b.clearDevelopmentCommands(ctx); err != nil && ctx.Err() == nil {
		b.log.Warn("a development server may show each command twice until the next start", "error", err)
	}
	for _, link := range b.app.InstallLinks() {
		b.log.Info("install the bot", "link", link)
	}
	return nil
}

// clearDevelopmentCommands takes out the sets that would stand beside the global one.
func (b *Bot) clearDevelopmentCommands(ctx context.Context) error {
	guilds, err := b.store.CommandGuilds()
	for _, guild := range guilds {
		if failure := b.client.ClearCommands(ctx, b.app, discord.ID(guild)); failure != nil {
			err = errors.Join(err, failure)
		} else {
			err = errors.Join(err, b.store.SetCommandGuild(guild, false))
		}
	}
	return err
}

// warnOfGlobalCommands leaves them be, since other servers may be playing with them.
func (b *Bot) warnOfGlobalCommands(ctx context.Context) {
	global, err := b.client.Commands(ctx, b.app, 0)
	if err != nil && ctx.Err() == nil {
		b.log.Warn("look for global commands", "error", err)
	}
	if slices.ContainsFunc(global, func(c discord.Registration) bool { return c.Type != discord.EntryPoint }) {
		b.log.Warn("the application also has global commands, so this server shows each twice; "+
			"unset DISCORD_GUILD_ID, or develop with a second application", "server", b.config.GuildID)
	}
}
