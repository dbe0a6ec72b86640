package bot

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/render"
)

func TestStatsAreACardForAnyPlayer(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	none := bob.slash("/stats player:Alice")
	w.shows(none, "Alice", "No finished games")
	w.lacks(none, "stats.png", "🏆")
	alice.winIn(30)
	alice.winIn(20)
	alice.opened("")
	alice.slash("/resign")
	w.shows(bob.slash("/stats player:Alice"), "**Beginner · No-guess**: 2 of 3 won (67%) · best 20.00 s · streak 0 (longest 2)", "stats.png",
		"-# 🏆\u00a0wins · 🔥\u00a0streak · 👑\u00a0longest streak · ⏱️\u00a0best time · 🧨\u00a0mines · bars: recent wins' times\n")
}

func TestStatsCoverDailiesDuelsAndCoopInWordsAndPicture(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	alice.finish(alice.slash("/daily"))
	alice.finish(alice.opened("coop:true"))
	duel := bob.accept(alice.slash("/duel level:mini"))
	winner, _ := w.byTurn(duel, alice, bob)
	winner.slash("/open c3")
	for w.running(duel) {
		if mover, _ := w.byTurn(duel, alice, bob); mover.ID == alice.ID {
			alice.slash("/open " + w.mines(duel)[0])
		} else {
			bob.click(bob.slash("/resign"), "Yes, resign")
		}
	}
	stats := bob.slash("/stats player:Alice")
	w.shows(stats, "**📅 Daily board**: 1 of 1 won", "**⚔️ Duels**: 1 of 1 won (100%) · 1016 Elo in this server", "**👥 Co-op**: 1 of 1 won")
	w.shows(stats, "-# 🏆\u00a0wins · 🔥\u00a0streak · 👑\u00a0longest streak · 📈\u00a0Elo\n")
	once := render.CardTally{Games: 1, Wins: 1, Streak: 1, BestStreak: 1}
	want, err := render.CardPNG(render.Card{Daily: once, Duels: once, Coop: once, Rating: 1016})
	if err != nil || !bytes.Equal(stats.Files[0].Data, want) {
		t.Errorf("the card is not that of one win in each mode (%v)", err)
	}
	w.lacks(alice.inDM().slash("/stats"), "Elo")
}

func TestATooFastWinIsInTheStatsAloneAndMarked(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	alice.slash("/open " + strings.Join(w.safe(alice.opened("level:intermediate")), " "))
	stats := alice.slash("/stats")
	w.shows(stats, "1 of 1 won", "⚡ 1.00 s (too fast to rank)")
	w.lacks(stats, "· best")
	w.shows(alice.slash("/leaderboard level:intermediate"), "Nobody is here")
}

func TestStatsTellClearingARaceFromWinningIt(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	race := w.startRace("level:mini", alice, bob)
	alice.finish(alice.click(race, "Play"))
	board := bob.click(race, "Play")
	w.Advance(time.Second)
	bob.finish(board)
	w.awaits(race, "wins!")
	w.shows(bob.slash("/stats player:Alice"), "**🏁 Races**: 1 of 1 cleared · 1 first place")
	w.shows(bob.slash("/stats"), "**🏁 Races**: 1 of 1 cleared · 0 first places")
}
