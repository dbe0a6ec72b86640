package setup

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"strings"

	"github.com/minesweeper/minesweeper/cmd/minesweeper/internal/settings"
)

const usualPort = "8080"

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
			w.changes = append(w.changes, settings.Change{Name: listenName}, settings.Change{Name: urlName}, settings.Change{Name: secretName})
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
	const example = "Type one such as 192.168.1.20 or raspberrypi.local."
	proposed := localAddress()
	for {
		typed, err := w.ask(ctx, "This machine's address ["+proposed+"]: ")
		if err != nil {
			return err
		}
		host := strings.TrimRight(strings.TrimPrefix(strings.ToLower(cmp.Or(typed, proposed)), "http://"), "/")
		if strings.Contains(host, "/") {
			w.say("Leave out any https:// and any path. %s", example)
			continue
		}
		name, port, err := net.SplitHostPort(host)
		if err != nil {
			name = strings.Trim(host, "[]")
		}
		port = cmp.Or(port, w.port())
		if err := w.setAddress("http://" + net.JoinHostPort(name, port)); err != nil {
			w.say("That address will not do: %v. %s", err, example)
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
		if err := w.setAddress(typed); err != nil {
			w.say("That address will not do: %v.", err)
			continue
		}
		if !strings.HasPrefix(w.WebURL, "https://") {
			w.say("A public address must be an https:// one.")
			continue
		}
		w.serveAt("127.0.0.1:" + w.port())
		w.advice = w.proxyAdvice()
		return nil
	}
}

func (w *wizard) setAddress(address string) error {
	if err := w.Set(urlName, address); err != nil {
		return err
	}
	return w.CheckWebLink()
}

// Caddy's packages start its service, which holds the ports that its one-line command would need.
const caddyAdvice = `Unless a proxy already leads there, install Caddy, and add this to /etc/caddy/Caddyfile:
  %[1]s {
      reverse_proxy 127.0.0.1:%[2]s
  }
Then run:
  sudo systemctl reload caddy
Where Caddy has no service, run this beside the bot instead:
  sudo caddy reverse-proxy --from %[1]s --to 127.0.0.1:%[2]s`

const funnelAdvice = `Unless Funnel is already on, run:
  sudo tailscale funnel --bg %s
Once the bot is running, open %s on a phone, on mobile data and with Tailscale off.
Inside your tailnet, the address can work even though players cannot reach it.`

// proxyAdvice says how to lead the public address to the bot.
func (w *wizard) proxyAdvice() string {
	if !w.BehindFunnel() {
		site, _, _ := strings.Cut(strings.TrimPrefix(w.WebURL, "https://"), "/")
		return fmt.Sprintf(caddyAdvice, site, w.port())
	}
	arguments := w.port()
	if _, public := w.WebHost(); public != "" {
		arguments = "--https=" + public + " " + arguments
	}
	return fmt.Sprintf(funnelAdvice, arguments, w.WebURL)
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

// localAddress gives this machine's first private IPv4 address, or else its name on the local network.
func localAddress() string {
	addresses, _ := net.InterfaceAddrs() // it is only a proposal
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsPrivate() {
			return network.IP.String()
		}
	}
	name, _ := os.Hostname()
	if !strings.Contains(name, ".") {
		name += ".local"
	}
	return name
}
