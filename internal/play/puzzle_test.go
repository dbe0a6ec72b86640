package play

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/storage"
)

// provable gives the covered cells that the player can prove safe, and those that they cannot.
func (f *fixture) provable(id uint64) (safe, others []engine.Cell) {
	f.t.Helper()
	game, err := f.Game(id)
	must(f.t, err)
	proved, err := solver.Analyze(game.View)
	must(f.t, err)
	for i, tile := range game.View.Tiles {
		if c := game.View.CellAt(i); tile == engine.Covered && !slices.Contains(proved.Safe, c) {
			others = append(others, c)
		}
	}
	return proved.Safe, others
}

// solve makes only proved moves, and checks that each position is a crux.
func (f *fixture) solve(p match.Player, turn Turn) Turn {
	f.t.Helper()
	for !turn.Over() {
		_, depth, err := solver.NextCells(turn.View)
		same(f.t, "the position is a crux", err == nil && (depth == solver.Shallow || depth == solver.Deep), true)
		safe, _ := f.provable(turn.ID)
		turn = f.ok(f.act(p, turn.ID, engine.Open, safe[0]))
	}
	same(f.t, "the end", turn.State, match.Won)
	return turn
}

func (f *fixture) puzzleRating(p match.Player) int {
	career, err := f.Career(p)
	must(f.t, err)
	return career.PuzzleRating()
}

func TestEveryUnprovedCellIsAMissWhateverLiesUnderIt(t *testing.T) {
	f, lucky := newFixture(t), 0
	for range 15 {
		puzzle := f.ok(f.Puzzle(t.Context(), f.by(alice)))
		_, others := f.provable(puzzle.ID)
		trulySafe, _ := f.covered(puzzle.ID)
		for _, c := range others {
			turn := f.ok(f.act(alice, puzzle.ID, engine.Open, c))
			same(t, "the board after a miss", turn.View.Text(""), puzzle.View.Text(""))
			same(t, "the answer has a mine there", slices.Contains(turn.Miss.Mines, c), true)
			if disproof := turn.Miss.Disproof; disproof == nil {
				same(t, "the answer's mines", len(turn.Miss.Mines), turn.MinesLeft())
			} else {
				same(t, "the cells that a disproof gives away", len(disproof.Safe)+len(disproof.Mines), 1)
			}
			if slices.Contains(trulySafe, c) {
				lucky++
			}
		}
		same(t, "misses", f.solve(alice, puzzle).Solving.Misses, len(others))
	}
	same(t, "lucky guesses were tried", lucky > 15, true)
}

func TestARatingIsSettledOnceAndCannotBeDodged(t *testing.T) {
	f := newFixture(t)
	first := f.solve(alice, f.ok(f.Puzzle(t.Context(), f.by(alice))))
	same(t, "a clean solve", first.Rated.By > 50 && first.Rated.Rating == f.puzzleRating(alice), true)

	for name, slip := range map[string]func(id uint64) (Turn, error){
		"a proof": func(id uint64) (Turn, error) { return f.Hint(f.by(alice), id, false) },
		"a miss": func(id uint64) (Turn, error) {
			_, others := f.provable(id)
			return f.act(alice, id, engine.Open, others[0])
		},
	} {
		before, id := f.puzzleRating(alice), f.ok(f.Puzzle(t.Context(), f.by(alice))).ID
		f.ok(slip(id))
		settled := f.puzzleRating(alice)
		same(t, name+" costs points at once", settled < before, true)
		same(t, name+", made twice", f.ok(slip(id)).Solving.Misses, 1)
		again := f.ok(f.Puzzle(t.Context(), f.by(alice)))
		same(t, "the puzzle that comes back", again.ID, id)
		refused(t, "a flag", errorOf(f.act(alice, id, engine.Flag, engine.Cell{})), match.ErrNoFlags)
		same(t, "the rating at the end", f.solve(alice, again).Rated.Rating, settled)
	}

	before := f.puzzleRating(alice)
	f.ok(f.Resign(f.by(alice), f.ok(f.Puzzle(t.Context(), f.by(alice))).ID, true))
	same(t, "giving up costs points", f.puzzleRating(alice) < before, true)
	for _, scope := range []uint64{0, guild} {
		page, err := f.Leaderboard(storage.Table{Contest: match.Puzzles, Guild: scope}, alice, 0, 1)
		must(t, err)
		same(t, "the table follows the rating down", int(page.Own.Value), f.puzzleRating(alice))
	}
}

func TestTheDailyPuzzleRanksByMissesThenTimeAndKeepsAStreak(t *testing.T) {
	f := newFixture(t)
	for day := 1; day <= 7; day++ {
		hers, his := f.ok(f.DailyPuzzle(t.Context(), f.by(alice))), f.ok(f.DailyPuzzle(t.Context(), f.by(bob)))
		same(t, "the position", his.View.Text(""), hers.View.Text(""))
		_, others := f.provable(hers.ID)
		f.ok(f.act(alice, hers.ID, engine.Open, others[0]))
		solved := f.solve(alice, hers)
		same(t, "the streak", solved.Ending.Honours.Streak, day)
		same(t, "the first decision", solved.Solving.Decisions[0], match.AfterAMiss)
		f.pass(time.Hour)
		same(t, "a slow clean solve", f.solve(bob, his).Ending.Honours.ServerRank, 1)
		same(t, "a second attempt", f.ok(f.DailyPuzzle(t.Context(), f.by(alice))).ID, hers.ID)
		f.pass(23 * time.Hour)
	}
	season, err := f.Leaderboard(storage.Table{Contest: match.Seasons, At: noon}, alice, 0, 1)
	must(t, err)
	same(t, "season points and rating", [2]int{season.Total, f.puzzleRating(alice)}, [2]int{0, match.StartingPuzzleRating})

	f.ok(f.DailyPuzzle(t.Context(), f.by(alice)))
	must(t, f.Forget(f.by(alice)))
	refused(t, "another attempt after Forget", errorOf(f.DailyPuzzle(t.Context(), f.by(alice))), ErrDailyTaken)
	f.ok(f.Daily(t.Context(), f.by(alice), false))
}

func TestTheDailyGrowsThroughTheWeek(t *testing.T) {
	f := newFixture(t)
	f.pass(5 * 24 * time.Hour) // to a Monday
	var grades []solver.Grade
	for range 7 {
		board, err := f.store.Daily(match.Daily, f.ok(f.Daily(t.Context(), f.by(alice), true)).Day)
		must(t, err)
		grade, err := solver.GradeOf(board.Layout, board.Opening)
		must(t, err)
		grades = append(grades, grade)
		f.pass(24 * time.Hour)
	}
	same(t, "the grades", fmt.Sprint(grades), "[{1 0} {2 0} {2 0} {3 0} {3 0} {3 1} {4 1}]")
}

func (f *fixture) think(p match.Player, settings match.Settings) Turn {
	f.t.Helper()
	settings.Board = match.Think
	return f.ok(f.act(p, f.ok(f.Start(f.by(p), Order{Settings: settings})).ID, engine.Open, engine.Cell{Column: 2, Row: 2}))
}

func TestAThinkBoardShowsOnlyCruxesAndRanksApart(t *testing.T) {
	f := newFixture(t)
	for _, level := range engine.Levels() {
		won := f.solve(alice, f.think(alice, match.Settings{Level: level}))
		same(t, "decisions", won.Ending.Score.Decisions >= solver.HardGrade(level.Spec()).Cruxes, true)
		for board, want := range map[match.Board]int{match.Think: 1, match.Hard: 0, match.NoGuess: 0} {
			page, err := f.Leaderboard(storage.Table{Contest: match.Times, Level: level, Board: board}, alice, 0, 1)
			must(t, err)
			same(t, "entries for "+string(board), page.Total, want)
		}
	}
	id := f.think(bob, match.Settings{Level: engine.Expert}).ID
	safe, _ := f.covered(id)
	atOnce := f.ok(f.act(bob, id, engine.Open, safe...))
	same(t, "a win a second after the first open", atOnce.Ending.Unranked, match.TooFast)

	together := f.solve(bob, f.think(alice, match.Settings{Mode: match.Coop, Level: engine.Intermediate}))
	same(t, "the cells credited", together.Ending.Credits[0].Cells+together.Ending.Credits[1].Cells >= 200, true)
}

func TestTheBotClearsFlagsFromItsWayAndMinesStayReal(t *testing.T) {
	f := newFixture(t)
	begun := f.think(alice, match.Settings{Level: engine.Expert})
	proved, _ := f.provable(begun.ID)
	safe, mines := f.covered(begun.ID)
	f.ok(f.act(alice, begun.ID, engine.Flag, slices.DeleteFunc(safe, func(c engine.Cell) bool { return c == proved[0] })...))
	turn := f.ok(f.act(alice, begun.ID, engine.Open, proved[0]))
	obvious, _ := solver.ObviousCells(turn.View)
	same(t, "obvious cells that are left", len(obvious), 0)

	mine := mines[slices.IndexFunc(mines, func(c engine.Cell) bool { return turn.View.At(c) == engine.Covered })]
	same(t, "a wrong guess", f.ok(f.act(alice, begun.ID, engine.Open, mine)).State, match.Lost)
	same(t, "after an undo", f.ok(f.Undo(f.by(alice), begun.ID, true)).View.Text(""), turn.View.Text(""))
}

func TestASizeWithNoHardBoardGetsAGuessFreeOne(t *testing.T) {
	f := newFixture(t)
	turn := f.think(alice, match.Settings{Level: engine.Custom, Spec: engine.Spec{Size: engine.Size{Columns: 6, Rows: 6}, Mines: 1}})
	stored, err := f.Game(turn.ID)
	must(t, err)
	same(t, "it says so", turn.FellBack && stored.Kind == match.NoGuess, true)
}

func TestARaceCanBeRunOnAThinkBoard(t *testing.T) {
	f := newFixture(t)
	race, err := f.OpenRace(f.by(alice), engine.Beginner, match.Think, time.Hour)
	must(t, errors.Join(err, f.StartRace(t.Context(), f.by(alice), race.ID)))
	same(t, "its kind", f.solve(alice, f.ok(f.PlayRace(f.by(alice), race.ID))).Kind, match.Think)
	refused(t, "a classic race", errorOf(f.OpenRace(f.by(alice), engine.Beginner, match.Classic, time.Hour)), ErrInvalid)
}
