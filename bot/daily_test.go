package bot

import (
	"slices"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func (p player) table(name string) message {
	p.w.t.Helper()
	return p.pick(p.slash("/leaderboard"), "/table/0/contest", name)
}

func TestTheDailyIsOneBoardAndOneAttemptEach(t *testing.T) {
	w := newWorld(t)
	alice, bob, carol := w.join("Alice"), w.join("Bob"), w.join("Carol")
	alices := alice.slash("/daily")
	w.tells(alices, "Daily board "+w.Now().UTC().Format(time.DateOnly), "16x16/40", "No-guess", "board.png", "⏱️ running")
	w.life.Restart()
	bobs := bob.slash("/daily")
	if w.view(alices).Opened() == 0 || !slices.Equal(w.mines(alices), w.mines(bobs)) || alices.AltText() != bobs.AltText() {
		t.Fatalf("the boards differ:\n%s\n%s", alices, bobs)
	}
	if resumed := alice.slash("/daily"); gameOf(resumed) != gameOf(alices) {
		t.Fatal("a second attempt began")
	}
	w.lacks(alice.click(alice.Last(), "More…"), "Hint", "Odds")
	w.tells(alice.slash("/hint"), "no hints")
	won := alice.finish(alices)
	w.tells(won, "Cleared in 1:05.00", "#1 in this server")
	w.tells(alice.slash("/daily"), "Cleared in 1:05.00")

	bob.slash("/flag " + w.safe(bobs)[0])
	lost := bob.slash("/open " + w.mines(bobs)[0])
	w.lacks(lost, "Undo", "provably", "Play again")
	w.tells(bob.raw(lost, pathOn(lost, screen.Undo, "")), "no hints, odds or undo")
	replay := bob.click(lost, "Replay")
	for _, m := range []message{lost, replay} {
		shown, err := engine.ParsePosition(m.AltText())
		if err != nil || !m.Private || shown.Count(engine.Exploded) != 1 || shown.Count(engine.Mine)+shown.Count(engine.WrongFlag) > 0 {
			t.Errorf("a lost daily tells too much (%v):\n%s", err, m)
		}
	}
	if seen := carol.Messages(); len(seen) > 0 {
		t.Fatalf("Carol sees\n%s", seen[0])
	}

	shared := alice.click(alice.Last(), "Share")
	if w.shows(shared, "Alice cleared it in **1:05.00**"); shared.Private || len(shared.Files) > 0 || cellName.MatchString(shared.Text()) {
		t.Errorf("the shared result is\n%s", shared)
	}
	w.tells(carol.click(shared, "Play the daily board"), "Daily", "Carol")
	table := carol.table("Daily board today")
	w.shows(table, "🥇 Alice")
	w.lacks(table, "Bob")
	w.shows(carol.click(table, "Global"), "🥇 Alice")
}

func TestADailyAttemptBelongsToTheDayItBegan(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	w.Advance(12*time.Hour - time.Minute)
	yesterday := w.Now().UTC().Format(time.DateOnly)
	late := alice.slash("/daily")
	w.Advance(2 * time.Minute)
	w.life.Restart()
	if today := bob.slash("/daily"); slices.Equal(w.mines(today), w.mines(late)) {
		t.Error("the board outlived its day")
	}
	w.shows(alice.click(alice.slash("/daily"), "Finish that one"), "Daily board "+yesterday, "not today's board")
	w.shows(alice.finish(late), "Cleared in 3:")
	w.shows(alice.table("Daily board today"), "Nobody is here")

	next := alice.slash("/daily")
	w.lacks(next, yesterday)
	w.shows(alice.finish(next), "2 days in a row")
	w.Advance(48 * time.Hour)
	w.lacks(alice.finish(alice.slash("/daily")), "in a row")
}

func TestADailyCountsWhereItIsShared(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	alice.inDM().finish(alice.inDM().slash("/daily"))
	w.shows(alice.table("Daily board today"), "Nobody is here")
	alice.click(alice.slash("/daily"), "Share")
	w.shows(alice.table("Daily board today"), "🥇 Alice")
}

func TestADailyResignedUnplayedSharesNoProgress(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	alice.slash("/daily")
	shared := alice.click(alice.click(alice.slash("/resign"), "Yes, resign"), "Share")
	w.shows(shared, "gave up before the first move")
	w.lacks(shared, "%", "🟩")
}

func TestAResultIsSharedOnceInAChannel(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	won := alice.finish(alice.slash("/daily"))
	w.shows(alice.click(won, "Share"), "Alice cleared it")
	w.tells(alice.click(won, "Share"), "already shared")
	w.restart()
	w.tells(alice.click(won, "Share"), "already shared")
	elsewhere := alice.in(w.NewChannel(w.server))
	w.shows(elsewhere.click(elsewhere.slash("/daily"), "Share"), "Alice cleared it")
}

func TestAResultThatNobodyElseSawIsNotShared(t *testing.T) {
	for name, deferAfter := range map[string]time.Duration{"answered at once": 2 * time.Second, "deferred": 0} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := prepareWorld(t, discordsim.Options{StillAt: noon})
			w.tune = func(b *Bot) { b.deferAfter = deferAfter }
			alice := w.start().join("Alice").in(w.NewServerWithoutBot())
			won := alice.finish(alice.slash("/daily"))
			alice.NoExternalApps = true
			w.tells(alice.click(won, "Share"), "was not shared")
			alice.NoExternalApps = false
			w.ForcePrivate(alice.Place, true)
			w.tells(alice.click(won, "Share"), "was not shared")
			w.ForcePrivate(alice.Place, false)
			alice.click(won, "Share")
			w.join("Olive").in(alice.Place).seesLines("Alice cleared it")
		})
	}
}
