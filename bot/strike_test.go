package bot

import (
	"testing"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func (p player) strikePanel(options string) message {
	p.w.t.Helper()
	return p.click(p.slash("/leaderboard "+options), "Strike a player")
}

// strikeMany strikes people whom the bot has never met.
func (w *world) strikeMany(count int) {
	w.t.Helper()
	for i := range count {
		if err := w.store.Load().Strike(uint64(w.server.GuildID), match.Player(1000+i)); err != nil {
			w.t.Fatal(err)
		}
	}
}

func TestAStrikeLastsUntilItIsLifted(t *testing.T) {
	w := newWorld(t)
	cheat, member, manager := w.join("Cheat"), w.join("Member"), w.join("Manager")
	manager.ManageServer = true
	cheat.winIn(8)
	question := manager.pick(manager.strikePanel(""), "Pick a player", "1. Cheat")
	w.shows(member.slash("/leaderboard"), "Cheat")
	for range 2 {
		w.tells(manager.overtaken(question, "Strike"), "Cheat was struck", "1 player is struck")
	}
	w.life.Restart()
	w.tells(cheat.winIn(5), "A manager has struck you")
	w.shows(member.slash("/leaderboard"), "Nobody is here")
	w.shows(member.slash("/leaderboard scope:global"), "Cheat")
	w.tells(cheat.slash("/leaderboard"), "A manager has struck you")
	own := cheat.do(discordsim.Slash("/leaderboard scope:global")).Message
	w.lacks(cheat.click(own, "This server"), "struck") // once for each command is enough
	for _, m := range member.Messages() {
		w.lacks(m, "struck")
	}

	panel, stale := manager.strikePanel(""), manager.strikePanel("")
	w.tells(manager.pick(panel, "Lift a strike", "Cheat"), "Cheat is back", "Nobody is struck")
	w.tells(manager.pick(stale, "Lift a strike", "Cheat"), "nothing to lift")
	w.shows(cheat.slash("/leaderboard"), "🥇 Cheat · **5.00 s**")
}

func TestAnyoneCanBeStruckAndEveryStrikeListed(t *testing.T) {
	w := newWorld(t)
	newcomer, manager := w.join("Newcomer"), w.join("Manager")
	manager.ManageServer = true
	w.strikeMany(screen.PageSize)
	question := manager.pick(manager.strikePanel(""), "anyone else", "Newcomer")
	w.tells(question, "Strike Newcomer")
	done := manager.click(question, "Strike")
	if w.tells(done, "\u2068<@"+newcomer.ID.String()+">\u2069 was struck", "11 players are struck"); len(done.Pings) > 0 {
		t.Errorf("it pinged %v", done.Pings)
	}
	newcomer.winIn(10)
	w.shows(manager.slash("/leaderboard"), "Nobody is here")
	w.tells(manager.pick(manager.click(done, "▶️"), "Lift a strike", "Newcomer"), "Newcomer is back", "10 players are struck")
	w.shows(manager.slash("/leaderboard"), "🥇 Newcomer")
}

func TestManagersStrikeInTheirServerAndTheOwnerGlobally(t *testing.T) {
	w := newWorld(t)
	cheat, manager, owner := w.join("Cheat"), w.join("Manager"), w.join("Owner")
	manager.ManageServer = true
	w.SetPortal(discordsim.Portal{Owner: owner.User})
	w.life.Restart()
	cheat.winIn(8)
	cheat.pick(cheat.slash("/settings"), "/set/0/name", "hidden")
	w.lacks(owner.slash("/leaderboard"), "Strike")
	w.lacks(manager.slash("/leaderboard scope:global"), "Strike")

	table, id := manager.slash("/leaderboard"), cheat.ID.String()
	w.tells(owner.click(table, "Strike a player"), "Manage Server")
	w.tells(manager.click(owner.slash("/leaderboard scope:global"), "Strike a player"), "Only the bot's owner")
	for _, verb := range []screen.Verb{screen.AskStrike, screen.Strike, screen.ShowStrikes, screen.Lift} {
		w.tells(owner.raw(table, screen.Path{Verb: verb, Arg: id}.String()), "Manage Server")
		w.tells(manager.raw(table, screen.Path{Verb: verb, Arg: "global:" + id}.String()), "Only the bot's owner")
	}

	dm := owner.inDM()
	done := dm.click(dm.pick(dm.strikePanel(""), "Pick a player", "1. Anonymous"), "Strike")
	w.tells(done, "Anonymous was struck from the global tables")
	w.lacks(done, "Cheat")
	w.shows(manager.slash("/leaderboard scope:global"), "Nobody is here")
	w.shows(manager.slash("/leaderboard"), "🥇 Cheat")
	w.tells(cheat.slash("/leaderboard scope:global"), "The bot's owner has struck you")
	dm.pick(done, "Lift a strike", "Anonymous")
	w.shows(manager.slash("/leaderboard scope:global"), "🥇 Anonymous")
}

// offerTablesControls leaves a win and strikes behind, and notes one message with each control of the tables.
func (w *world) offerTablesControls(note func(player, message) message) {
	w.t.Helper()
	runner, manager := w.join("Runner"), w.join("Manager")
	manager.ManageServer = true
	runner.finish(runner.opened("level:intermediate"))
	w.strikeMany(screen.PageSize + 1)
	table := note(manager, manager.slash("/leaderboard level:intermediate period:week"))
	note(manager, manager.pick(table, "/table/0/contest", "Points this month"))
	panel := note(manager, manager.strikePanel("level:intermediate"))
	note(manager, manager.pick(panel, "anyone else", "Runner"))
}
