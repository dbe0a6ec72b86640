package match_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
)

func names(cells []engine.Cell) string { return strings.Trim(fmt.Sprint(cells), "[]") }

func TestAPositionIsOneCruxHoweverManyCellsItFrees(t *testing.T) {
	s := settings(match.Solo, engine.Intermediate)
	s.Board = match.Think
	layout, err := solver.DealGraded(t.Context(), rand.New(rand.NewPCG(1, 0)), s.Spec, engine.Cell{}, 0, solver.HardGrade(s.Spec))
	must(t, err)
	m, err := match.New(s, alice, noon)
	must(t, err)
	game := (&sitting{Match: m, t: t, layout: layout, kind: match.Think}).turns(alice, "a1")
	positions := 0
	for ; !game.Over(); positions++ {
		proved, err := solver.Analyze(game.View())
		must(t, err)
		game.turns(alice, names(proved.Safe))
	}
	same(t, "some position freed several cells", game.Score().Moves-1 > positions, true)
	same(t, "cruxes", game.Review(t.Context()).Cruxes, positions)
}

func TestAnUndoneSlipStaysInTheReview(t *testing.T) {
	s := mini(t, match.Solo).turns(alice, "a1; a4")
	must(t, s.Undo(alice, s.next()))
	same(t, "the game has progress", s.HasProgress(), true)
	s.turns(alice, "flag e1; chord d2")
	must(t, s.Undo(alice, s.next()))
	s.turns(alice, "unflag e1;"+miniRest)
	restored, err := match.Restore(s.Record())
	must(t, err)

	review := restored.Review(t.Context())
	frames := slices.Collect(restored.Replay(match.MaxSteps))
	var hits []string
	for _, moment := range review.Moments {
		if moment.Hit {
			hits = append(hits, moment.Move.String())
			same(t, "the timeline at "+moment.Move.String(), frames[moment.Step].View, moment.Before)
		}
	}
	same(t, "the fatal moves", hits, []string{"open A4", "chord D2"})
	same(t, "slips", review.Slips, 2)
	same(t, "the cause of the loss that counted", restored.CauseOfLoss(t.Context()), match.Slip)
}

func TestTheLastOfManyUndoneLossesIsAKeyMoment(t *testing.T) {
	s := mini(t, match.Solo).turns(alice, "a1; a4")
	for range 150 {
		must(t, s.Undo(alice, s.next()))
		s.turns(alice, "a4")
	}
	must(t, s.Undo(alice, s.next()))
	moments := s.turns(alice, "d1").Review(t.Context()).Moments
	same(t, "the last moment", moments[len(moments)-1].Cell, cell(t, "d1"))
}

func TestAGuessByFlagAndSweepIsJudgedByTheFlag(t *testing.T) {
	// Once D1 is open, one cell at each end is a mine, and nothing tells which.
	const coinFlip = "*......* ........"
	for name, c := range map[string]struct {
		board, turns, cell string
		verdict            match.Verdict
		risk               float64
	}{
		"a lucky guess":           {coinFlip, "d1; flag a1 sweep", "A1", match.ForcedGuess, 0.5},
		"an unlucky one":          {coinFlip, "d1; flag a2 sweep", "A2", match.ForcedGuess, 0.5},
		"one that wins by flags":  {"*... ....", "d1; flag a1 sweep", "A1", match.ForcedGuess, 0.5},
		"a flag that was refuted": {miniBoard, "a1; flag e1 chord d2", "E1", match.WrongFlag, 1},
	} {
		s := sit(t, settings(match.Solo, engine.Custom), c.board).turns(alice, c.turns)
		review := s.Review(t.Context())
		moment := review.Moments[len(review.Moments)-1]
		same(t, name, []any{moment.Staked, moment.Cell.String(), moment.Verdict, moment.Risk}, []any{true, c.cell, c.verdict, c.risk})
		same(t, name+": slips and needless guesses", review.Slips+review.NeedlessGuesses, 0)
		same(t, name+": forced guesses", len(review.ForcedRisks) == 1, c.verdict == match.ForcedGuess)
	}
}

// Players send several moves at once, blind in their first turn too.
func TestALossHasOneVerdict(t *testing.T) {
	causes := map[match.Verdict]int{}
	for seed := range uint64(600) {
		random, spec := rand.New(rand.NewPCG(seed, 0)), engine.Mini.Spec()
		m, err := match.New(settings(match.Solo, engine.Mini), alice, noon)
		deal := func(_ match.Settings, first engine.Cell) (engine.Layout, match.Board) {
			return engine.Deal(random, spec, first), match.Classic
		}
		for err == nil && !m.Over() {
			var moves []engine.Move
			for range 1 + random.IntN(3) {
				action := []engine.Action{engine.Open, engine.ToggleFlag, engine.Sweep}[random.IntN(3)]
				moves = append(moves, engine.Move{Action: action, Cell: spec.CellAt(random.IntN(spec.Cells()))})
			}
			_, err = m.Play(match.Chat, alice, noon, moves, deal)
		}
		must(t, err)
		if m.State() != match.Lost {
			continue
		}
		moments := m.Review(t.Context()).Moments
		reviewed, cause := moments[len(moments)-1], m.CauseOfLoss(t.Context())
		causes[cause]++
		if !reviewed.Misled() {
			same(t, fmt.Sprint("the cause with seed ", seed), cause, reviewed.Verdict)
		}
		reviewed.Proof, reviewed.CanTry = nil, false
		same(t, fmt.Sprint("the fatal move with seed ", seed), m.FatalMoment(t.Context()), reviewed)
	}
	for _, cause := range []match.Verdict{match.Slip, match.NeedlessGuess, match.ForcedGuess, match.WrongFlag} {
		same(t, fmt.Sprint("cause ", cause, " is met"), causes[cause] > 0, true)
	}
}
