package match_test

import (
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
)

func TestAFullSetOfFlagsThatDoesNotWinAssists(t *testing.T) {
	for turns, want := range map[string]match.Aid{
		"a1; flag d1 a4 b5":                         "",
		"a1; flag d1 a4 b5 c5":                      match.FullSet,
		"a1; flag d1 a4 b5 c5 unflag c5":            match.FullSet,
		"a1; flag d1 a4 b5 c5 d5":                   match.FullSet,
		"flag d1 a4 b5 c5":                          "",
		"flag d1 a4 b5 c5; unflag c5; a1":           "",
		"flag d1 a4 b5 c5; a1":                      match.FullSet,
		"a1; flag d1 a4 b5 c5; flag c5; flag d5 c5": match.FullSet,
	} {
		s := mini(t, match.Solo).turns(alice, turns)
		same(t, "aid after "+turns, s.Aid(), want)
		same(t, "state after "+turns, s.State(), match.Running)
		if want != "" {
			same(t, "outcomes after "+turns, s.outcomes(), outcomes{alice: {match.Assisted}})
		}
	}
}

func TestAHintOrTheOddsAssistsOnceDealt(t *testing.T) {
	for _, aid := range []match.Aid{match.Hint, match.Odds} {
		s := mini(t, match.Solo)
		must(t, s.Assist(alice, noon, aid))
		same(t, "aid before the deal", s.Aid(), "")
		s.turns(alice, "a1")
		refused(t, "a stranger", s.Assist(bob, s.next(), aid), match.ErrNotYours)
		must(t, s.Assist(alice, s.next(), aid))
		s.turns(alice, "flag d1 a4 b5 c5; unflag c5;"+miniRest)
		same(t, "the first aid", s.Aid(), aid)
		same(t, "outcomes", s.outcomes(), outcomes{alice: {match.Assisted, match.Victory}})
		same(t, "unassisted", s.Results()[1].Unassisted, false)
		refused(t, "after the end", s.Assist(alice, s.next(), aid), match.ErrNotRunning)
	}
}

func TestUndo(t *testing.T) {
	for _, c := range []struct{ name, turns, board string }{
		{"an open goes alone", "a1; e1 d1", "001.1 00111 11000 .2111 ....."},
		{"a chord takes its turn's flags", "a1; flag a4; flag e1 sweep", "001.. 00111 11000 F2111 ....."},
		{"a chord leaves earlier flags", "a1; flag e1; chord d2", "001.F 00111 11000 .2111 ....."},
		{"the deal stays", "a1 flag e1 sweep", miniOpened},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := mini(t, match.Solo).turns(alice, c.turns)
			refused(t, "a stranger", s.Undo(bob, s.next()), match.ErrNotYours)
			must(t, s.Undo(alice, s.next()))
			same(t, "board", testkit.Rows(s.View()), c.board)
			same(t, "aid", s.Aid(), match.Undo)
			refused(t, "a second undo", s.Undo(alice, s.next()), match.ErrNothingToUndo)
		})
	}
}

func TestAnUndoneLossStaysTheOnlyResult(t *testing.T) {
	s := mini(t, match.Solo).turns(alice, "a1; d1")
	must(t, s.Undo(alice, second(10)))
	s.turns(alice, "a4")
	must(t, s.Undo(alice, second(20)))
	s.turns(alice, miniRest)
	same(t, "state", s.State(), match.Won)
	same(t, "the clock ran on", s.Elapsed(), 20*time.Second)
	same(t, "outcomes", s.outcomes(), outcomes{alice: {match.Defeat, match.Assisted}})
}

func TestResigningCannotBeUndone(t *testing.T) {
	s := mini(t, match.Solo).turns(alice, "a1")
	must(t, s.Resign(alice, s.next()))
	refused(t, "undo", s.Undo(alice, s.next()), match.ErrNothingToUndo)
	_, lost := s.Loss()
	same(t, "lost to a mine", lost, false)
}

func TestLossNamesTheFlagThatMisledAChord(t *testing.T) {
	loss, lost := mini(t, match.Solo).turns(alice, "a1; flag e1 c5; chord d2").Loss()
	same(t, "lost", lost, true)
	same(t, "move", loss.Move, engine.Move{Action: engine.Chord, Cell: cell(t, "d2")})
	same(t, "exploded", loss.Exploded, cell(t, "d1"))
	same(t, "wrong flags", loss.WrongFlags, []engine.Cell{cell(t, "e1")})
	same(t, "fresh flags", loss.FreshFlags, nil)

	loss, _ = mini(t, match.Solo).turns(alice, "a1; flag e1 c5 chord d2").Loss()
	same(t, "fresh flags", loss.FreshFlags, []engine.Cell{cell(t, "e1")})

	loss, _ = mini(t, match.Solo).turns(alice, "a1; flag e1; d1").Loss()
	same(t, "wrong flags beside an open", loss.WrongFlags, nil)
}
