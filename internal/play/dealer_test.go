package play

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
)

func TestAStandardLevelGetsItsBoardWithNoTimeLeft(t *testing.T) {
	f := newFixture(t, func(c *Config) { c.Patience = time.Nanosecond })
	late, cancel := context.WithCancel(t.Context())
	cancel()
	player := alice
	for _, level := range engine.Levels() {
		for _, kind := range []match.Board{match.NoGuess, match.Hard, match.Think} {
			player++
			for _, mode := range []match.Mode{match.Solo, match.Coop} {
				id := f.ok(f.Start(f.by(player), Order{Settings: match.Settings{Mode: mode, Level: level, Board: kind}})).ID
				turn := f.ok(f.Move(late, f.by(player), id, batchOf(engine.Open, engine.Cell{Column: 2, Row: 2})))
				same(t, fmt.Sprint(mode, " on ", level), turn.Kind, kind)
			}
			race, err := f.OpenRace(f.by(player), level, kind, time.Hour)
			must(t, errors.Join(err, f.StartRace(late, f.by(player), race.ID)))
		}
	}
	f.ok(f.Daily(late, f.by(alice), false))
	spoiler, err := f.SpoilerBoard(late, engine.Beginner, engine.Beginner.Spec())
	must(t, err)
	same(t, "a spoiler board", spoiler.Kind, match.NoGuess)
}

// The search has no end of its own, so it must have something to find.
func TestEveryFirstCellOfTheSmallLevelsHasAHardBoard(t *testing.T) {
	f := newFixture(t)
	for _, level := range []engine.Level{engine.Mini, engine.Beginner} {
		spec := level.Spec()
		for i := range spec.Cells() {
			layout, err := f.dealer.search(t.Context(), level, spec, match.Hard, spec.CellAt(i))
			must(t, err)
			grade, err := solver.GradeOf(layout, spec.CellAt(i))
			must(t, err)
			same(t, fmt.Sprint(level, " from ", spec.CellAt(i), " is hard"), grade.AtLeast(solver.HardGrade(spec)), true)
		}
	}
}
