package play

import (
	"slices"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

func TestTheDailyStreakCountsDaysInWhicheverOrderTheyEnd(t *testing.T) {
	f := newFixture(t)
	nextDay := func() uint64 {
		f.pass(24 * time.Hour)
		return f.ok(f.Daily(t.Context(), f.by(alice), true)).ID
	}
	streak := func() int { return f.tally(alice, match.Daily, "").Streak }
	f.win(alice, nextDay())
	second := nextDay()
	f.win(alice, nextDay())
	same(t, "with a gap", streak(), 1)
	f.win(alice, second)
	same(t, "with the gap filled", streak(), 3)

	fourth := nextDay()
	f.ok(f.Resign(f.by(alice), nextDay(), true))
	f.win(alice, fourth)
	same(t, "streak and longest, once a later day is lost", [2]int{streak(), f.tally(alice, match.Daily, "").BestStreak}, [2]int{0, 4})
}

func TestThePodiumAndTheStatisticsAgreeOnAFirstPlace(t *testing.T) {
	for name, rival := range map[string]func(*fixture, uint64){
		"never plays":  func(*fixture, uint64) {},
		"is forgotten": func(f *fixture, id uint64) { f.ok(f.PlayRace(f.by(bob), id)); must(f.t, f.Forget(f.by(bob))) },
	} {
		t.Run("the rival "+name, func(t *testing.T) {
			f := newFixture(t)
			id := f.race()
			f.win(alice, f.ok(f.PlayRace(f.by(alice), id)).ID)
			rival(f, id)
			f.pass(match.UsualRace)
			must(t, f.SettleRace(id, f.time()))
			race, err := f.Race(id)
			must(t, err)
			same(t, "rank and first places", [2]int{race.Places[0].Rank, f.tally(alice, match.Race, "").FirstPlaces}, [2]int{1, 1})
		})
	}
}

func TestEqualPointsShareThePlaceAndTheTitle(t *testing.T) {
	f := newFixture(t)
	for _, fastestFirst := range [][]match.Player{{alice, bob, carol}, {bob, alice, carol}} {
		for _, p := range fastestFirst {
			id := f.ok(f.Daily(t.Context(), f.by(p), false)).ID
			f.pass(time.Duration(slices.Index(fastestFirst, p)) * time.Minute)
			f.win(p, id)
		}
		f.pass(24 * time.Hour)
	}
	f.pass(30 * 24 * time.Hour)
	page, err := f.TablePage(f.by(alice), storage.Table{Contest: match.Seasons, Guild: guild, At: noon}, 0, 10)
	must(t, err)
	same(t, "ranks", []int{page.Entries[0].Rank, page.Entries[1].Rank, page.Entries[2].Rank, page.Own.Rank}, []int{1, 1, 3, 1})
	same(t, "champions", len(page.Champions), 2)
}

func TestAWrongFullSetOfFlagsCostsARecordOnlyOnAClassicBoard(t *testing.T) {
	f := newFixture(t)
	for board, want := range map[match.Board]match.Aid{match.NoGuess: "", match.Classic: match.FullSet} {
		id := f.ok(f.Start(f.by(alice), Order{Settings: match.Settings{Level: engine.Intermediate, Board: board}})).ID
		f.ok(f.act(alice, id, engine.Open, engine.Cell{}))
		safe, mines := f.covered(id)
		same(t, "aid on a "+string(board)+" board", f.ok(f.act(alice, id, engine.Flag, append(mines[1:], safe[0])...)).Aid, want)
	}
}

func TestARefusedTapIsNotPlayedWhenItIsSentAgain(t *testing.T) {
	f := newFixture(t)
	id, onTurn, waiting := f.duel()
	safe, mines := f.covered(id)
	early := batchOf(engine.Open, mines[0])
	early.Stream, early.First = 7, 1
	refused(t, "out of turn", errorOf(f.Move(t.Context(), f.by(waiting), id, early)), match.ErrNotYourTurn)
	f.ok(f.act(onTurn, id, engine.Open, mines[1]))
	f.ok(f.act(onTurn, id, engine.Open, safe[0]))
	same(t, "played when resent", len(f.ok(f.Move(t.Context(), f.by(waiting), id, early)).Played), 0)

	early.First, early.Seen = 2, 1
	refused(t, "one that only now arrives", errorOf(f.Move(t.Context(), f.by(waiting), id, early)), ErrTurnPassed)
}

func TestATapIsPlayedOnceHoweverManyPagesTapBeforeItIsSentAgain(t *testing.T) {
	f := newFixture(t)
	id := f.opened(alice, match.Coop, engine.Expert)
	_, mines := f.covered(id)
	tap := func(stream uint64, action engine.Action) Turn {
		batch := batchOf(action, mines[0])
		batch.Stream, batch.First = stream, 1
		return f.ok(f.Move(t.Context(), f.by(match.Player(stream)), id, batch))
	}
	tap(1, engine.Flag)
	for stream := range uint64(50) {
		tap(2+stream, engine.Unflag)
	}
	same(t, "the cell", tap(1, engine.Flag).View.At(mines[0]), engine.Covered)
}

func TestACoopGameOutlivesItsStarterWithoutTheirName(t *testing.T) {
	f := newFixture(t)
	id := f.played(alice, match.Coop, engine.Beginner)
	changes, stop := f.Watch(id)
	defer stop()
	must(t, f.Forget(f.by(alice)))
	same(t, "the starter's seat", (<-changes).Seats[0], Seat{})
	same(t, "played on by a partner who had not moved", f.win(bob, id).State, match.Won)
}

func TestAFinishedDuelFollowsItsRematch(t *testing.T) {
	f := newFixture(t)
	id, _, _ := f.duel()
	f.ok(f.Resign(f.by(alice), id, true))
	changes, stop := f.Watch(id)
	defer stop()
	rematch := f.ok(f.Rematch(f.by(alice), id)).ID
	same(t, "once asked for", (<-changes).Ending.Next, match.Invited)
	f.ok(f.Accept(f.by(bob), rematch))
	same(t, "once accepted", (<-changes).Ending.Next, match.Running)
	f.ok(f.Resign(f.by(alice), rematch, true))
	same(t, "once over", (<-changes).Ending.Next, "")

	must(t, f.Forget(f.by(bob)))
	refused(t, "against a forgotten opponent", errorOf(f.Rematch(f.by(alice), id)), ErrOpponentGone)
}
