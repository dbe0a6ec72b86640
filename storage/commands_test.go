package storage

import "testing"

func TestCommandGuildsAreRemembered(t *testing.T) {
	w := newWorld(t)
	for _, guild := range []uint64{otherServer, server, 5, server} {
		must(t, w.SetCommandGuild(guild, true))
	}
	must(t, w.SetCommandGuild(5, false))
	w.restart()
	guilds, err := w.CommandGuilds()
	must(t, err)
	same(t, "guilds", guilds, []uint64{server, otherServer})
}
