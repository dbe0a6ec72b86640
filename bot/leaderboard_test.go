package bot

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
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
	w.tells(stranger.click(last.in(stranger.Place).slash("/leaderboard"), "Global"), "🥇 Anonymous", "Stranger is #1 of 13")
}

func TestSomeoneElsesPressGivesThemAPrivateCopy(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	bob.Locale = "zh-CN"
	alice.winIn(10)
	bob.winIn(20)
	posted := alice.slash("/leaderboard")
	w.life.Restart()
	copied := bob.click(posted, "Global")
	w.tells(copied, "全球", "Bob 在 2 人中排第 2")
	for range 2 {
		w.tells(bob.pick(posted, "/table/0/contest", "Longest win streak"), "最长连胜")
	}
	if now := w.now(posted); now.String() != posted.String() {
		t.Errorf("Alice's leaderboard became\n%s", now)
	}
	if turned := bob.click(copied, "本服务器"); turned.ID != copied.ID {
		t.Errorf("Bob's copy was copied again:\n%s", turned)
	}
	if turned := alice.click(posted, "Global"); turned.ID != posted.ID || turned.Private {
		t.Errorf("Alice got a copy of her own:\n%s", turned)
	}
}

// tapWorld lets a test play as the tap board does, by calling the bot's game service.
type tapWorld struct {
	*world
	games *atomic.Pointer[play.Service]
}

func newTapWorld(t *testing.T, at time.Time) tapWorld {
	t.Helper()
	t.Parallel()
	w := tapWorld{prepareWorld(t, discordsim.Options{StillAt: at}), new(atomic.Pointer[play.Service])}
	w.tune = func(b *Bot) { w.games.Store(b.games) }
	w.start()
	return w
}

// tapTheRest wins a game, and waits until its message says so.
func (w tapWorld) tapTheRest(p player, board message) {
	w.t.Helper()
	var batch play.Batch
	for _, name := range w.safe(board) {
		cell, _ := engine.ParseCell(name)
		batch.Moves = append(batch.Moves, engine.Move{Action: engine.Open, Cell: cell})
	}
	r := play.Request{Player: match.Player(p.ID), ID: play.NewID(w.Now()), At: w.Now(), Input: match.Tap}
	if _, err := w.games.Load().Move(w.t.Context(), r, gameOf(board), batch); err != nil {
		w.t.Fatal(err)
	}
	w.awaits(board, "Cleared in")
}

func TestTapTimesRankApartAndShowOnlyWhereThereAreAny(t *testing.T) {
	w := newTapWorld(t, noon)
	alice, bob := w.join("Alice"), w.join("Bob")
	alice.winIn(20)
	w.lacks(alice.slash("/leaderboard"), "Tap", "Chat")
	w.lacks(alice.slash("/stats"), "tap", "chat")
	w.shows(alice.slash("/leaderboard input:tap"), "Nobody is here", "Alice is #1 among chat times")

	for i, p := range []player{alice, bob} {
		board := p.opened("")
		w.Advance(time.Duration(8+i) * time.Second)
		w.tapTheRest(p, board)
	}
	chat := bob.slash("/leaderboard input:chat")
	w.shows(chat, "· Chat", "🥇 Alice · **20.00 s**", "Bob is #2 among tap times")
	tap := bob.click(chat, "Tap times")
	w.shows(tap, "· Tap times", "🥇 Alice · **8.00 s**", "🥈 Bob · **9.00 s**")
	w.shows(bob.pick(tap, "/table/0/contest", "Best times this week"), "· Tap times", "🥈 Bob")
	w.shows(bob.slash("/stats player:Alice"), "best 20.00 s in chat, 8.00 s by tap")
}

func TestEarlierPeriodsAreKeptForThirteenMonths(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	alice.winIn(10)
	alice.finish(alice.slash("/daily"))
	const day, period = 24 * time.Hour, "/table/0/period"
	w.shows(alice.table("Points this month"), "March 2026", "🥇 Alice · **15 points**", "earn 10 points each")
	w.Advance(day)
	yesterday := alice.pick(alice.table("Daily board today"), period, "Yesterday")
	w.shows(yesterday, "**Daily board** · Yesterday", "3BV ", "🥇 Alice")
	w.shows(alice.pick(yesterday, "/table/0/contest", "Daily board today"), "**Daily board** · Today", "Nobody is here")
	w.Advance(6 * day)
	w.shows(alice.pick(alice.slash("/leaderboard period:week"), period, "Last week"), "Last week", "🥇 Alice · **10.00 s**")
	w.Advance(23 * day)
	w.shows(alice.table("Points this month"), "April 2026", "Nobody is here", "Champion of March 2026: **Alice**")

	w.Advance(time.Date(2027, time.April, 30, 12, 0, 0, 0, time.UTC).Sub(w.Now()))
	w.sweepAll()
	w.shows(alice.pick(alice.slash("/leaderboard period:month"), period, "March 2026"), "🥇 Alice · **10.00 s**", "Mar 4, 2026", "Alice finished #1")
	w.shows(alice.pick(alice.slash("/leaderboard period:month"), period, "April 2026"), "Nobody was on this table")
	march := alice.pick(alice.table("Points this month"), period, "March 2026")
	w.shows(march, "🥇 Alice · **15 points**", "Champion of March 2026: **Alice**")
	w.Advance(10 * day)
	w.sweepAll()
	w.shows(alice.click(march, "Global"), "March 2026", "kept for 13 months")
}

// sweepAll does the upkeep that is due, which the bot would do in its own time.
func (w *world) sweepAll() {
	w.t.Helper()
	for more := true; more; {
		var err error
		if _, more, err = w.store.Load().Expire(w.Now()); err != nil {
			w.t.Fatal(err)
		}
	}
}

func TestARowShowsItsGameAndOpensItsReplay(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	won := alice.finish(alice.opened("private:true"))
	alice.pick(alice.slash("/settings"), "/set/0/name", "hidden")
	table := bob.slash("/leaderboard")
	w.shows(table, fmt.Sprintf("🥇 Alice · **1:01.00**\n-# 3BV %d · Mar 4", w.game(won).Match.Score().ThreeBV))
	for range 2 {
		w.tells(bob.pick(table, "Watch a replay", "1. Alice"), "replay.gif", "Alice")
	}
	global := bob.slash("/leaderboard scope:global")
	if sent, _ := json.Marshal(global.Components); strings.Contains(string(sent), alice.ID.String()) {
		t.Errorf("the controls give a hidden player away: %s", sent)
	}
	replay := bob.pick(global, "Watch a replay", "1. Anonymous")
	w.tells(replay, "replay.gif", "Anonymous")
	w.lacks(replay, "Alice")
	alice.winIn(10)
	w.tells(bob.pick(table, "Watch a replay", "1. Alice"), "no longer on this table")
}

func TestADailysRowOpensToOthersOnceItsDayHasClosed(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	alice.finish(alice.slash("/daily"))
	bobs, alices := bob.table("Daily board today"), alice.table("Daily board today")
	w.shows(bobs, "replays open <t:")
	w.lacks(bobs, "Watch a replay")
	w.tells(alice.pick(alices, "Watch a replay", "1. Alice"), "replay.gif")
	w.Advance(24 * time.Hour)
	w.tells(bob.pick(alices, "Watch a replay", "1. Alice"), "can still play that daily")
	w.Advance(24 * time.Hour)
	w.tells(bob.pick(alices, "Watch a replay", "1. Alice"), "replay.gif")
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
