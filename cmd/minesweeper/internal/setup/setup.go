// Package setup asks a new host the few questions that the bot needs answered, and writes them to .env.
package setup

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"

	"github.com/minesweeper/minesweeper/bot"
	"github.com/minesweeper/minesweeper/cmd/minesweeper/internal/doctor"
	"github.com/minesweeper/minesweeper/cmd/minesweeper/internal/settings"
)

const (
	tokenName, secretName = "DISCORD_TOKEN", "DISCORD_CLIENT_SECRET"
	listenName, urlName   = "MINESWEEPER_WEB_ADDR", "MINESWEEPER_WEB_URL"
)

// Run asks, saves the answers, and checks the result. It writes nothing until every question is answered.
func Run(ctx context.Context, getenv func(string) string, dotEnv string, host *Dialogue) error {
	current, err := settings.Draft(getenv, dotEnv)
	if err != nil {
		return err
	}
	w := wizard{Dialogue: host, Settings: current}
	links, err := w.askToken(ctx)
	if err == nil {
		err = w.askTapBoard(ctx)
	}
	if err != nil {
		return fmt.Errorf("%w; %s is as it was", err, dotEnv)
	}
	if err := settings.Save(dotEnv, w.changes...); err != nil {
		return err
	}
	w.say("\nSaved in %s, which only you can read.\n", dotEnv)
	for _, change := range w.changes {
		if getenv(change.Name) != "" {
			return fmt.Errorf(`%s is also set in the environment, which wins over %s; unset it, then run "minesweeper doctor"`, change.Name, dotEnv)
		}
	}
	checked := doctor.Run(ctx, getenv, dotEnv, host.out, doctor.Discord(0, host.out), doctor.TapBoard)
	w.say("\nAdd the bot to Discord:\n  %s", strings.Join(links, "\n  "))
	if w.advice != "" {
		w.say("\n%s", w.advice)
	}
	return checked
}

// wizard holds the settings as they will be.
type wizard struct {
	*Dialogue
	settings.Settings
	changes []settings.Change
	// advice is what the host still has to do for the tap board.
	advice string
}

// askToken asks until Discord accepts a token, and gives that application's install links.
func (w *wizard) askToken(ctx context.Context) ([]string, error) {
	kept, question := w.Token, "Paste the token"
	if kept != "" {
		question = "Press Enter to keep your token, or paste a new one"
	}
	w.say("The bot's token is at https://discord.com/developers/applications, under your application, Bot, Reset Token.")
	for {
		typed, err := w.askSecret(ctx, question)
		if err != nil {
			return nil, err
		}
		if w.Token = kept; typed != "" || kept == "" {
			if err := w.Set(tokenName, typed); err != nil {
				w.say("That is no token: %v.", err)
				continue
			}
		}
		links, err := bot.InstallLinks(ctx, bot.Config{Token: w.Token, APIURL: w.APIURL, Log: slog.New(slog.DiscardHandler)})
		if errors.Is(err, bot.ErrTokenRefused) {
			w.say("Discord refused that token. It is the one on the Bot page, and not the client secret or the public key.")
			continue
		} else if err != nil {
			return nil, fmt.Errorf("the token could not be checked: %w; check this machine's network", err)
		}
		if w.Token != kept {
			w.changes = append(w.changes, settings.Change{Name: tokenName, Value: w.Token})
		}
		w.say("Discord accepts it.")
		return links, nil
	}
}
