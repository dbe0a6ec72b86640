package match_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
)

func TestMinesAreLaidAtTheFirstOpen(t *testing.T) {
	s := mini(t, match.Solo).turns(alice, "flag d1; d1; sweep")
	same(t, "dealt after a flag, and an open of that flag", s.Dealt(), false)
	s.turns(alice, "a1; a5")
	same(t, "deals", s.deals, 1)
	same(t, "board", testkit.Rows(s.View()), "001F. 00111 11000 .2111 2....")
}

func TestEndings(t *testing.T) {
	for _, c := range []struct {
		name, turns, board string
		state              match.State
		outcome            match.Outcome
	}{
		{"every safe cell wins", "a1;" + miniRest, "001F1 00111 11000 F2111 2F11F", match.Won, match.Victory},
		{"exactly the mines flagged wins", "a1; flag d1 a4 b5 e5", "001F1 00111 11000 F2111 2F11F", match.Won, match.Victory},
		{"a mine shows the others and wrong flags", "a1; flag d1 a5; a4", "001F. 00111 11000 X2111 !*..*", match.Lost, match.Defeat},
		{"a batch stops at a mine", "a1; e1 d1 a5", "001X1 00111 11000 *2111 .*..*", match.Lost, match.Defeat},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := mini(t, match.Solo).turns(alice, c.turns)
			same(t, "state", s.State(), c.state)
			same(t, "board", testkit.Rows(s.View()), c.board)
			same(t, "outcomes", s.outcomes(), outcomes{alice: {c.outcome}})
			refused(t, "a further move", s.try(alice, s.next(), "c5"), match.ErrNotRunning)
			refused(t, "resigning", s.Resign(alice, s.next()), match.ErrNotRunning)
			s.Retire(s.next())
			same(t, "state after Retire", s.State(), c.state)
		})
	}
}

func TestARefusedTurnChangesNothing(t *testing.T) {
	s := mini(t, match.Solo).turns(alice, "a1")
	before := s.Record()
	refused(t, "a stranger", s.try(bob, s.next(), "e1"), match.ErrNotYours)
	refused(t, "a stranger resigning", s.Resign(bob, s.next()), match.ErrNotYours)
	good := engine.Move{Cell: cell(t, "e1")}
	_, err := s.Play(match.Chat, alice, s.next(), []engine.Move{good, {Cell: cell(t, "f1")}}, nil)
	refused(t, "a batch that ends off the board", err, engine.ErrOffBoard)
	if _, err := s.Play(match.Chat, alice, s.next(), []engine.Move{good, {Action: 99}}, nil); err == nil {
		t.Error("an unknown action was played")
	}
	same(t, "record", s.Record(), before)
	same(t, "board", testkit.Rows(s.View()), miniOpened)
}

func TestAMatchHasALongestLength(t *testing.T) {
	s := mini(t, match.Solo)
	toggles := slices.Repeat([]engine.Move{{Action: engine.ToggleFlag}}, match.MaxSteps-1)
	_, err := s.Play(match.Chat, alice, noon, toggles, nil)
	must(t, err)
	s.turns(alice, "flag b1")
	refused(t, "one move more", s.try(alice, s.next(), "c3"), match.ErrTooLong)
	must(t, s.Resign(alice, s.next()))
}

func TestTheClock(t *testing.T) {
	s := mini(t, match.Solo)
	if _, begun := s.Began(); begun {
		t.Error("the clock runs before a move")
	}
	for _, turn := range []struct {
		why, text string
		at, want  int
	}{
		{"a move that does nothing starts nothing", "sweep", 5, 0},
		{"a flag starts it", "flag d1", 10, 0},
		{"it runs to the last move", "a1", 17, 7},
		{"it never runs backwards", "e1", 12, 7},
		{"a move that does nothing adds nothing", "a1", 25, 7},
		{"it stops at the win", "a5 c5 d5", 30, 20},
	} {
		must(t, s.try(alice, second(turn.at), turn.text))
		same(t, turn.why, s.Elapsed(), time.Duration(turn.want)*time.Second)
	}
	began, _ := s.Began()
	same(t, "began", began, second(10))
	same(t, "results", s.Results(), []match.Result{{
		Player: alice, Outcome: match.Victory, Mode: match.Solo, Level: engine.Mini, Board: match.Classic,
		At: second(30), Unassisted: true, RankedTime: 20 * time.Second, ThreeBV: 5,
	}})
}

func TestResignedAndRetiredCountOnceBegun(t *testing.T) {
	for state, end := range map[match.State]func(*sitting){
		match.Resigned: func(s *sitting) { must(t, s.Resign(alice, s.next())) },
		match.Retired:  func(s *sitting) { s.Retire(s.next()) },
	} {
		for turns, want := range map[string]outcomes{"sweep": {}, "flag a1": {alice: {match.Defeat}}, "a1": {alice: {match.Defeat}}} {
			s := mini(t, match.Solo).turns(alice, turns)
			end(s)
			same(t, "state", s.State(), state)
			same(t, string(state)+" after "+turns, s.outcomes(), want)
			same(t, "mines shown", strings.Contains(testkit.Rows(s.View()), "*"), s.Dealt())
		}
	}
}

func TestLastTurnHoldsThePlainMoves(t *testing.T) {
	s := mini(t, match.Coop).turns(alice, "a1").turns(bob, "flag d1 a4 sweep").turns(carol, "a1")
	seat, moves := s.LastTurn()
	same(t, "seat", seat, 1)
	same(t, "moves", moves, []engine.Move{
		{Action: engine.Flag, Cell: cell(t, "d1")}, {Action: engine.Flag, Cell: cell(t, "a4")}, {Action: engine.Chord, Cell: cell(t, "d2")},
	})
}

func TestAClassicBoardInPlaceOfANoGuessOneRanksAsClassic(t *testing.T) {
	asked := settings(match.Solo, engine.Mini)
	asked.Board = match.NoGuess
	for _, dealt := range []match.Board{match.NoGuess, match.Classic} {
		s := sit(t, asked, miniBoard)
		s.kind = dealt
		same(t, "kind before the deal", s.Kind(), match.NoGuess)
		same(t, "kind of the result", s.clear(alice).Results()[0].Board, dealt)
		same(t, "next game", s.Again(), asked)
	}
}

// beginnerBoard has a 3BV of 2, the least that ranks: the opening, and I9.
const beginnerBoard = "......... ......... ......... ......... ......... ......... ......... .......** ********."

func TestHarderClimbsToTheTallestBoard(t *testing.T) {
	picture := beginnerBoard
	s := sit(t, settings(match.Solo, engine.Beginner), picture).clear(alice)
	for rung := 1; rung <= engine.MaxRows-9; rung++ {
		next, err := s.Harder()
		must(t, err)
		same(t, "settings", next, match.Settings{
			Mode: match.Solo, Level: engine.Custom, Board: match.Classic, Rung: rung, Ladder: true,
			Spec: engine.Spec{Size: engine.Size{Columns: 9, Rows: 9 + rung}, Mines: 10 + 9*rung},
		})
		picture += " *********"
		s = sit(t, next, picture).clear(alice)
		same(t, "rung won", s.Results()[0].Rung, rung)
		same(t, "bar", s.Bar(), match.CustomBoard)
	}
	_, err := s.Harder()
	refused(t, "a 25th row", err, match.ErrNoHarder)
	same(t, "Play again stays on the ladder", s.Again().Ladder || s.Again().Rung != 0, false)
}

func TestTheLadderIsForUnassistedSoloWinsFromBeginner(t *testing.T) {
	narrow := settings(match.Solo, engine.Beginner)
	narrow.Narrow = true
	climbing := match.Settings{Mode: match.Solo, Level: engine.Custom, Board: match.Classic, Rung: 3, Ladder: true}
	hinted := sit(t, climbing, miniBoard).turns(alice, "a1")
	must(t, hinted.Assist(alice, hinted.next(), match.Hint))
	for name, s := range map[string]*sitting{
		"mini":     mini(t, match.Solo),
		"co-op":    sit(t, settings(match.Coop, engine.Beginner), beginnerBoard),
		"narrow":   sit(t, narrow, beginnerBoard),
		"assisted": hinted,
	} {
		next, err := s.clear(alice).Harder()
		must(t, err)
		same(t, name+" is on the ladder", next.Ladder, false)
		same(t, name+" earns a rung", s.Results()[len(s.Results())-1].Rung, 0)
	}
}

func TestHarderFollowsOnlyAWin(t *testing.T) {
	for name, s := range map[string]*sitting{
		"running": mini(t, match.Solo).turns(alice, "a1"),
		"lost":    mini(t, match.Solo).turns(alice, "a1; d1"),
		"daily":   daily(t, noon).clear(alice),
	} {
		_, err := s.Harder()
		refused(t, name, err, match.ErrNoHarder)
	}
}

func TestNoBatchCarriesAMatchPastItsLimit(t *testing.T) {
	s := mini(t, match.Solo).turns(alice, "a1")
	flicker := func(steps int) error {
		moves := slices.Repeat([]engine.Move{{Action: engine.ToggleFlag, Cell: cell(t, "e1")}}, steps)
		_, err := s.Play(match.Chat, alice, s.next(), moves, nil)
		return err
	}
	must(t, flicker(match.MaxSteps-3))
	refused(t, "three more", flicker(3), match.ErrTooLong)
	refused(t, "a sweep", s.try(alice, s.next(), "sweep"), match.ErrTooLong)
	must(t, flicker(2))
	same(t, "steps", len(s.Record().Steps), match.MaxSteps)
}
