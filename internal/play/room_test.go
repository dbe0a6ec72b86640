package play

import (
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

func TestBlankBoardsCostNoGameAndNoStreak(t *testing.T) {
	f := newFixture(t)
	for range 3 {
		f.win(alice, f.opened(alice, match.Solo, engine.Beginner))
	}
	solo, coop := f.played(alice, match.Solo, engine.Beginner), f.opened(alice, match.Coop, engine.Beginner)
	for range 2 * storage.MaxRunning {
		f.ok(f.Start(f.by(alice), Order{}))
	}
	same(t, "states", []match.State{f.state(solo), f.state(coop)}, []match.State{match.Running, match.Running})
	tally := f.tally(alice, match.Solo, engine.Beginner)
	same(t, "games and streak", [2]int{tally.Games, tally.Streak}, [2]int{3, 3})
}

func TestRestartDiscardsOrResignsAndAsksBeforeItCostsMuch(t *testing.T) {
	f := newFixture(t)
	blank := f.opened(alice, match.Solo, engine.Expert)
	same(t, "level", f.ok(f.Restart(f.by(alice), blank, false)).Settings.Level, engine.Expert)
	refused(t, "the game without progress", errorOf(f.Game(blank)), ErrGone)

	played := f.played(alice, match.Solo, engine.Expert)
	f.ok(f.Restart(f.by(alice), played, false))
	same(t, "the game with progress", f.state(played), match.Resigned)

	halfCleared := f.opened(alice, match.Solo, engine.Expert)
	safe, _ := f.covered(halfCleared)
	f.ok(f.act(alice, halfCleared, engine.Open, safe[:len(safe)*2/3]...))
	refused(t, "over half cleared", errorOf(f.Restart(f.by(alice), halfCleared, false)), ErrConfirm)

	f.win(alice, halfCleared)
	played = f.played(alice, match.Solo, engine.Expert)
	refused(t, "with a streak to lose", errorOf(f.Restart(f.by(alice), played, false)), ErrConfirm)
	f.ok(f.Restart(f.by(alice), played, true))
	same(t, "games", f.tally(alice, match.Solo, engine.Expert).Games, 3)
}
