package storage

import (
	"errors"
	"math"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

// everyKindOfGame saves games in each mode and state, which between them set every stored field.
// The samples in testdata hold these games: see playSample.
func (w *world) everyKindOfGame() []*Game {
	dressed := w.unsaved(alice, match.Settings{
		Mode: match.Solo, Level: engine.Custom, Board: match.NoGuess, Narrow: true, Rung: 3, Ladder: true,
		Spec: engine.Spec{Size: engine.Size{Columns: 30, Rows: 24}, Mines: 150},
	})
	dressed.Private, dressed.Sequel, dressed.Recent = true, math.MaxUint64, []uint64{math.MaxUint64, 5, 1 << 60}
	dressed.Look = Look{Image, Menus, true, true, engine.Cell{Column: 25, Row: 19}, engine.Cell{Column: 15, Row: 8}}
	w.move(alice, dressed, engine.ToggleFlag, engine.Cell{Column: 29, Row: 23}, engine.Cell{Column: 29, Row: 23})
	_, err := dressed.Match.Play(match.Chat, alice.Player, w.wait(time.Hour), []engine.Move{{}}, func(s match.Settings, _ engine.Cell) (engine.Layout, match.Board) {
		return layoutOf(s.Spec), match.Classic
	})
	must(w.t, err)

	undone := w.lose(bob, w.start(bob, mini))
	must(w.t, undone.Match.Undo(bob.Player, w.wait(time.Second)))
	released := undone.Match.Record()
	released.Undone = nil // the released samples are from before undone steps were kept
	undone.Match, err = match.Restore(released)
	must(w.t, err)

	coop := w.start(alice, settings(match.Coop, engine.Expert))
	coop.Look = Look{Display: Emoji, Controls: Buttons}
	w.move(bob, coop, engine.Flag, coop.Match.Record().Mines[:60]...)
	w.wait(time.Second)
	w.move(carol, coop, engine.Sweep, engine.Cell{})

	declined := w.challenge(alice, bob.Player, false)
	must(w.t, declined.Match.Cancel(bob.Player, w.now))

	duel := w.duel(alice, bob)
	w.move([]Actor{alice, bob}[duel.Match.Standing().Turn], duel, engine.Open, duel.Match.Record().Mines[0])

	layout := layoutOf(engine.Intermediate.Spec())
	opening := engine.Cell{Column: 1, Row: 1}
	_, err = w.PutDaily(match.Daily, match.DayOf(w.now), match.Preset{Layout: layout, Opening: opening})
	must(w.t, err)
	daily, err := match.NewDaily(bob.Player, layout, opening, w.now)

	return []*Game{
		w.save(bob, w.wrap(bob, daily, err)), w.win(alice, w.daily(alice), time.Minute),
		w.save(alice, dressed), w.save(bob, undone), w.save(carol, coop), w.save(carol, w.unsaved(carol, mini)),
		w.win(alice, w.start(alice, mini), 1234*time.Millisecond), w.lose(bob, w.start(bob, mini)),
		w.challenge(alice, 0, false), w.save(bob, declined), w.save(alice, duel), w.botDuel(carol), w.resign(bob, w.duel(alice, bob)),
	}
}

func wantGame(t testing.TB, got, want *Game) {
	t.Helper()
	same(t, "record", got.Match.Record(), want.Match.Record())
	same(t, "view", got.Match.View(), want.Match.View())
	bare := func(g Game) Game {
		g.Match, g.applied, g.appliedFrom = nil, 0, nil
		return g
	}
	same(t, "game", bare(*got), bare(*want))
}

func TestEveryKindOfGameSurvivesARestart(t *testing.T) {
	w := newWorld(t)
	games := w.everyKindOfGame()
	w.restart()
	for _, g := range games {
		wantGame(t, w.load(g.ID), g)
	}
	refused(t, "an unknown game", failure(w.Game(999)), ErrNotFound)
}

func TestAResultCountsOnce(t *testing.T) {
	w := newWorld(t)
	g := w.start(alice, mini)
	redelivered := w.load(g.ID)
	w.win(alice, g, time.Second)
	honours := match.Honours{PersonalBest: true, GlobalRank: 1, ServerRank: 1, Streak: 1}
	same(t, "honours", g.Honours, honours)

	w.move(alice, redelivered, engine.Flag, g.Match.Record().Mines...)
	refused(t, "the same win from a stale copy", failure(w.Save(alice, redelivered)), ErrConflict)
	same(t, "honours of the refused copy", redelivered.Honours, match.Honours{})
	w.save(alice, g)
	same(t, "honours when loaded and saved again", w.save(alice, w.load(g.ID)).Honours, honours)
	w.wantRecord(alice, match.Solo, 1, 1)
}

func TestAWinAfterAnUndoIsNoSecondResult(t *testing.T) {
	w := newWorld(t)
	g := w.load(w.lose(alice, w.start(alice, mini)).ID)
	must(t, g.Match.Undo(alice.Player, w.now))
	w.win(alice, w.load(w.save(alice, g).ID), time.Second)
	w.wantRecord(alice, match.Solo, 1, 0)
	same(t, "table", w.entries(miniTimes(0)), nil)
}

func TestASaveIsAllOrNothing(t *testing.T) {
	w := newWorld(t)
	won, taken := w.start(alice, mini), w.start(bob, mini)
	w.wait(time.Second)
	w.move(alice, won, engine.Flag, won.Match.Record().Mines...)
	clash, misshown := w.unsaved(alice, mini), w.unsaved(alice, mini)
	clash.ID, misshown.Look.Display = taken.ID, "hologram"
	before := w.contents()

	refused(t, "an ID in use", failure(w.Save(alice, won, clash)), ErrConflict)
	for _, bad := range []*Game{misshown, nil, {ID: 99}, {Match: won.Match}} {
		if failure(w.Save(alice, won, bad)) == nil {
			t.Errorf("saved %+v", bad)
		}
	}
	same(t, "contents", w.contents(), before)
	w.save(alice, won)
	w.wantRecord(alice, match.Solo, 1, 1)
}

// played starts a game, and makes a move after its first open.
func (w *world) played(by Actor, s match.Settings) *Game {
	w.t.Helper()
	g := w.start(by, s)
	w.move(by, g, engine.Flag, g.Match.Record().Mines[0])
	return w.save(by, g)
}

func TestAnEleventhGameDiscardsABlankOneAndLeavesNothingOfIt(t *testing.T) {
	w := newWorld(t)
	played, coop, oldestBlank := w.played(alice, mini), w.save(alice, w.unsaved(alice, miniCoop)), w.start(alice, mini)
	for range MaxRunning - 3 {
		w.save(alice, w.unsaved(alice, mini))
	}
	keys := func() (count int) {
		for _, bucket := range w.contents() {
			count += len(bucket)
		}
		return count
	}
	before := keys()
	for range 3 * MaxRunning {
		ended, err := w.Save(alice, w.unsaved(alice, mini))
		must(t, err)
		same(t, "one game is discarded", len(ended) == 1 && ended[0].Discarded, true)
	}
	same(t, "keys", keys(), before)
	refused(t, "the oldest blank game", failure(w.Game(oldestBlank.ID)), ErrNotFound)
	same(t, "states", []match.State{w.load(played.ID).Match.State(), w.load(coop.ID).Match.State()}, []match.State{match.Running, match.Running})
	w.wantRecord(alice, match.Solo, 0, 0)
}

func TestAGameWithProgressEndsOnlyWhenItIsGivenUp(t *testing.T) {
	w := newWorld(t)
	var games []*Game
	for range MaxRunning {
		games = append(games, w.played(alice, mini))
	}
	before := w.contents()
	full, noRoom := errors.AsType[*NoRoom](failure(w.Save(alice, w.unsaved(alice, mini))))
	same(t, "all are offered", noRoom && len(full.Running) == MaxRunning, true)
	same(t, "the file", w.contents(), before)

	willing := alice
	willing.GiveUp = games[3].ID
	w.save(willing, w.unsaved(alice, mini))
	same(t, "state", w.load(games[3].ID).Match.State(), match.Resigned)
	w.wantRecord(alice, match.Solo, 1, 0)
}
