// Package setup asks a new host the few questions that the bot needs answered, and writes them to .env.
package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"strings"

	"github.com/minesweeper/minesweeper/bot"
	"github.com/minesweeper/minesweeper/cmd/minesweeper/internal/doctor"
	"github.com/minesweeper/minesweeper/cmd/minesweeper/internal/settings"
)

const (
	tokenName, secretName = "DISCORD_TOKEN", "DISCORD_CLIENT_SECRET"
	listenName, urlName   = "MINESWEEPER_WEB_ADDR", "MINESWEEPER_WEB_URL"
	usualPort             = "8080"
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
	kept, question := w.Token, "Paste the token (it will not show): "
	if kept != "" {
		question = "Paste a new token (it will not show), or press Enter to keep yours: "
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

func (w *wizard) askTapBoard(ctx context.Context) error {
	w.say(`
The tap board is a page on which players touch the cells. How will they reach it?
  1  Not at all: they play in Discord's messages
  2  On the same network as this machine
  3  At a public address`)
	question := "Choose 1, 2 or 3 [1]: "
	if w.WebURL != "" {
		question = "Choose 1, 2 or 3, or press Enter to keep " + w.WebURL + ": "
	}
	for {
		switch choice, err := w.ask(ctx, question); {
		case err != nil, choice == "" && w.WebURL != "":
			return err
		case choice == "", choice == "1":
			if w.WebAddr+w.WebURL+w.ClientSecret != "" {
				w.changes = append(w.changes, settings.Change{Name: listenName}, settings.Change{Name: urlName}, settings.Change{Name: secretName})
			}
			return nil
		case choice == "2":
			return w.askLocalAddress(ctx)
		case choice == "3":
			return w.askPublicAddress(ctx)
		}
	}
}

func (w *wizard) askLocalAddress(ctx context.Context) error {
	w.say("The traffic is not encrypted, so anyone on the network could read a player's sign-in. Use a network that you trust.")
	proposed := localAddress()
	for {
		typed, err := w.ask(ctx, "This machine's address ["+proposed+"]: ")
		if err != nil {
			return err
		}
		host := strings.TrimSuffix(strings.TrimPrefix(cmp.Or(typed, proposed), "http://"), "/")
		_, port, err := net.SplitHostPort(host)
		if err != nil {
			port = w.port()
			host = net.JoinHostPort(strings.Trim(host, "[]"), port)
		}
		if w.Set(urlName, "http://"+host) != nil || w.Set(listenName, ":"+port) != nil || strings.Contains(host, "/") {
			w.say("That is no address. Type one such as 192.168.1.20 or raspberrypi.local.")
			continue
		}
		w.serveAt(":" + port)
		return nil
	}
}

func (w *wizard) askPublicAddress(ctx context.Context) error {
	for {
		typed, err := w.ask(ctx, "The address, such as mines.example.com or pi.your-tailnet.ts.net: ")
		if err != nil {
			return err
		}
		if !strings.Contains(typed, "://") {
			typed = "https://" + typed
		}
		if err := w.Set(urlName, typed); err != nil || !strings.HasPrefix(w.WebURL, "https://") {
			w.say("A public address must be an https:// one, with no ?, # or password.")
			continue
		}
		port := w.port()
		w.serveAt("127.0.0.1:" + port)
		domain, _, _ := strings.Cut(strings.TrimPrefix(w.WebURL, "https://"), "/")
		command := "sudo caddy reverse-proxy --from " + domain + " --to 127.0.0.1:" + port
		if strings.HasSuffix(domain, ".ts.net") {
			command = "sudo tailscale funnel --bg " + port
		}
		w.advice = "Unless a proxy or a tunnel already leads there, run this beside the bot:\n  " + command
		return nil
	}
}

func (w *wizard) serveAt(listen string) {
	w.changes = append(w.changes, settings.Change{Name: listenName, Value: listen}, settings.Change{Name: urlName, Value: w.WebURL})
}

// port keeps the one that the host has chosen before.
func (w *wizard) port() string {
	if _, port, err := net.SplitHostPort(w.WebAddr); err == nil {
		return port
	}
	return usualPort
}

// localAddress gives this machine's first private IPv4 address, or else its name.
func localAddress() string {
	addresses, _ := net.InterfaceAddrs() // it is only a proposal
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsPrivate() {
			return network.IP.String()
		}
	}
	name, _ := os.Hostname()
	return name
}
