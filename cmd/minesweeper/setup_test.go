//go:build unix

package main

import (
	"os"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func TestSetup(t *testing.T) {
	for name, c := range map[string]struct{ before, answers, after, says string }{
		"no tap board":     {"# mine\n", "not a token\nwrong\nTOKEN\n\n", "# mine\nDISCORD_TOKEN=TOKEN\n", "Discord refused that token"},
		"the same network": {"", "TOKEN\n7\n2\nhttps://a/b\n127.0.0.1:0\n127.0.0.1:PORT\n", "DISCORD_TOKEN=TOKEN\nMINESWEEPER_WEB_ADDR=:PORT\nMINESWEEPER_WEB_URL=http://127.0.0.1:PORT\n", "not encrypted"},
		"a public address": {
			"DISCORD_TOKEN='TOKEN'\nMINESWEEPER_WEB_ADDR=:PORT\n", "\n3\nhttp://127.0.0.1\nlocalhost\n127.0.0.1:PORT/\n",
			"DISCORD_TOKEN='TOKEN'\nMINESWEEPER_WEB_ADDR=127.0.0.1:PORT\nMINESWEEPER_WEB_URL=https://127.0.0.1:PORT\n", "Caddyfile",
		},
		"a wrong port mended": {
			"MINESWEEPER_WEB_ADDR=:0\nMINESWEEPER_WEB_URL=http://localhost:0", "TOKEN\n2\n127.0.0.1:PORT\n",
			"MINESWEEPER_WEB_ADDR=:PORT\nMINESWEEPER_WEB_URL=http://127.0.0.1:PORT\nDISCORD_TOKEN=TOKEN\n", "works",
		},
		"switched off again": {"MINESWEEPER_WEB_ADDR=:0\nMINESWEEPER_WEB_URL=http://localhost:0", "TOKEN\n1\n", "# MINESWEEPER_WEB_ADDR=:0\n# MINESWEEPER_WEB_URL=http://localhost:0\nDISCORD_TOKEN=TOKEN\n", "is off"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newMachine(t, discordsim.Options{})
			m.sim.Tolerate(discordsim.Unauthorized)
			port := m.unusedPort()
			filled := strings.NewReplacer("PORT", port, "=TOKEN", "="+m.sim.Token(), "'TOKEN'", "'"+m.sim.Token()+"'").Replace
			delete(m.env, "DISCORD_TOKEN")
			m.must(os.WriteFile(m.path(".env"), []byte(filled(c.before)), 0o644))
			m.input = strings.NewReplacer("PORT", port, "TOKEN", m.sim.Token()).Replace(c.answers)
			out := m.succeed("setup")
			if !strings.Contains(out, c.says) || !strings.Contains(out, "oauth2/authorize?client_id="+m.sim.Bot().ID.String()) {
				t.Errorf("it said\n%s", out)
			}
			info, err := os.Stat(m.path(".env"))
			if got := string(m.read(".env")); err != nil || got != filled(c.after) || info.Mode().Perm() != 0o600 {
				t.Errorf("it wrote %q with mode %v", got, info.Mode())
			}
		})
	}
}

func TestAnAbandonedSetupWritesNothing(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	m.input = m.sim.Token() + "\n2\n"
	delete(m.env, "DISCORD_TOKEN")
	m.fail(1, ".env is as it was", "setup")
	if _, err := os.Stat(m.path(".env")); err == nil {
		t.Error("it wrote .env")
	}
}
