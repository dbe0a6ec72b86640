package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
)

// winIn wins a Beginner game in the given number of seconds.
func (p player) winIn(seconds int) message {
	p.w.t.Helper()
	board := p.opened("")
	p.w.Advance(time.Duration(seconds-1) * time.Second)
	return p.slash("/open " + strings.Join(p.w.safe(board), " "))
}

func TestTheLeaderboardPagesAndShowsOnesOwnRank(t *testing.T) {
	w := newWorld(t)
	var last player
	for i := 1; i <= 12; i++ {
		last = w.join(fmt.Sprintf("Player%02d", i))
		w.shows(last.winIn(10+i/2), fmt.Sprintf("#%d in this server", i)) // of equal times, the earlier leads
	}
	w.lacks(last.winIn(50), "personal best")
	stranger := w.join("Stranger").in(w.NewServer())
	w.shows(stranger.winIn(5), "#1 in this server", "#1 worldwide")

	first := last.slash("/leaderboard")
	w.shows(first, "This server", "🥇 Player01", "`10` Player10", "Player12 is #12 of 12, with 16.00 s")
	w.lacks(first, "Player11", "Stranger")
	second := last.click(first, "▶️")
	w.shows(second, "`11` Player11", "(▶️)")
	w.shows(last.click(second, "Global"), "🥇 Stranger", "#13 of 13")
	w.shows(last.inDM().slash("/leaderboard"), "Global", "🥇 Stranger")
	w.shows(last.inDM().slash("/leaderboard scope:server"), "This is no server")
	w.shows(last.table("Longest win streak"), "🥇 Player12 · **2 wins**")

	stranger.pick(stranger.slash("/settings"), "/set/0/name", "hidden")
	w.shows(last.slash("/leaderboard scope:global"), "🥇 Anonymous")
	w.shows(stranger.slash("/leaderboard"), "🥇 Stranger")
	w.tells(stranger.slash("/leaderboard scope:global"), "Stranger is #1 of 13")
	w.lacks(last.in(stranger.Place).Last(), "Stranger")
}

func TestWeeksAndMonthsStartAfresh(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	alice.winIn(10)
	w.Advance(32 * 24 * time.Hour)
	w.shows(alice.slash("/leaderboard period:month"), "Nobody is here")
	alice.winIn(20)
	for period, want := range map[string]string{"all": "10.00 s", "month": "20.00 s", "week": "20.00 s"} {
		w.shows(alice.slash("/leaderboard period:"+period), "🥇 Alice · **"+want)
	}
}

func TestAManagerCanStrikeAnEntry(t *testing.T) {
	w := newWorld(t)
	cheat, member, manager := w.join("Cheat"), w.join("Member"), w.join("Manager")
	manager.ManageServer = true
	cheat.winIn(2)
	w.lacks(member.slash("/leaderboard"), "Strike")
	table := manager.slash("/leaderboard")
	w.tells(member.click(table, "Strike a player"), "Manage Server")
	w.tells(member.raw(table, screen.Path{Verb: screen.Strike, Arg: cheat.ID.String()}.String()), "Manage Server")
	question := manager.pick(manager.click(table, "Strike a player"), "Pick a player", "1. Cheat")
	w.shows(member.slash("/leaderboard"), "Cheat")
	w.tells(manager.click(question, "Strike"), "Cheat was struck")
	w.shows(member.slash("/leaderboard"), "Nobody is here")
	w.shows(member.slash("/leaderboard scope:global"), "Cheat")
}

func TestStatsAreACardForAnyPlayer(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	w.shows(bob.slash("/stats player:Alice"), "Alice", "No finished games", "stats.png")
	alice.winIn(30)
	alice.winIn(20)
	alice.opened("")
	alice.slash("/resign")
	w.shows(bob.slash("/stats player:Alice"), "**Beginner · No-guess**: 2 of 3 won (67%) · best 20.00 s · streak 0 (longest 2)", "stats.png")
}

func TestForgetErasesAPlayerAndKeepsSharedGames(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	alice.winIn(10)
	alice.pick(alice.slash("/settings"), "/set/0/level", "expert")
	alice.slash("/daily")
	solo := alice.opened("")
	duel := bob.accept(alice.slash("/duel"))
	coop := alice.opened("coop:true level:intermediate")
	bob.pick(coop, "Open", among(w.safe(coop), listed(openMenu(coop)))[0])

	question := alice.slash("/forget")
	w.tells(question, "Erase everything")
	w.shows(bob.slash("/leaderboard"), "Alice")
	w.tells(alice.click(question, "Erase my data"), "is erased")
	if profile, err := w.store.Load().Profile(match.Player(alice.ID)); err != nil || profile.Name != "" {
		t.Errorf("the profile is %+v, %v", profile, err)
	}
	w.comesToShow(duel, "Bob wins:** Anonymous resigned")
	w.life.Restart()

	w.shows(bob.slash("/leaderboard scope:global"), "Nobody is here")
	w.shows(bob.slash("/stats player:Alice"), "No finished games")
	w.tells(alice.click(solo, "Sweep"), "no longer stored")
	w.tells(alice.slash("/daily"), "had today's attempt")
	w.shows(bob.finish(coop), "Cleared in", "Anonymous: ")
	w.shows(alice.slash("/minesweeper"), "Beginner")
}
