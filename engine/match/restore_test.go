package match_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
)

func TestRestoreRefusesImpossibleRecords(t *testing.T) {
	solo := func() match.Record { return mini(t, match.Solo).turns(alice, "a1; e1").Record() }
	wonDuel := func() match.Record { return duel(t, false).turns(alice, "a5; b5; c5; d5").Record() }
	for name, c := range map[string]struct {
		record func() match.Record
		spoil  func(*match.Record)
	}{
		"unknown mode":           {solo, func(r *match.Record) { r.Mode = "race" }},
		"unknown board":          {solo, func(r *match.Record) { r.Board = "" }},
		"unknown aid":            {solo, func(r *match.Record) { r.Aid = "luck" }},
		"a halt that steps show": {solo, func(r *match.Record) { r.Halt = match.Won }},
		"a solo challenge":       {solo, func(r *match.Record) { r.Halt = match.Invited }},
		"another level's board":  {solo, func(r *match.Record) { r.Level = engine.Expert }},
		"no seat":                {solo, func(r *match.Record) { r.Players = nil }},
		"two seats":              {solo, func(r *match.Record) { r.Players = []match.Player{alice, bob} }},
		"a mine too few":         {solo, func(r *match.Record) { r.Mines = r.Mines[1:] }},
		"an open with no mines":  {solo, func(r *match.Record) { r.Mines = nil }},
		"a step from no seat":    {solo, func(r *match.Record) { r.Steps[1].Seat = 1 }},
		"a step off the board":   {solo, func(r *match.Record) { r.Steps[1].Move.Cell.Row = 5 }},
		"an idle step":           {solo, func(r *match.Record) { r.Steps[1] = r.Steps[0] }},
		"a shorthand step":       {solo, func(r *match.Record) { r.Steps[1].Move.Action = engine.ToggleFlag }},
		"a third starter":        {wonDuel, func(r *match.Record) { r.Starter = 2 }},
		"a pick out of turn":     {wonDuel, func(r *match.Record) { r.Steps[1].Seat = 1 }},
		"a flag in a duel":       {wonDuel, func(r *match.Record) { r.Steps[1].Move.Action = engine.Flag }},
		"a pick after the win":   {wonDuel, func(r *match.Record) { r.Steps = append(r.Steps, match.Step{}) }},
	} {
		r := c.record()
		_, err := match.Restore(r)
		must(t, err)
		c.spoil(&r)
		if _, err := match.Restore(r); err == nil {
			t.Errorf("a record with %s was restored", name)
		}
	}
}

// act does something at random, the same thing for the same seed.
func act(m *match.Match, seed uint64, at time.Time) error {
	random := seeded(seed)
	p := match.Player(1 + random.IntN(2))
	switch roll := random.IntN(100); {
	case m.State() == match.Invited:
		return m.Accept(p, at, random)
	case m.State() == match.Lost:
		return m.Undo(p, at)
	case roll == 0:
		return m.Resign(p, at)
	case roll == 1:
		return m.Assist(p, at, match.Hint)
	}
	spec := m.Settings().Spec
	moves := make([]engine.Move, 1+random.IntN(2))
	for i := range moves {
		moves[i] = engine.Move{Action: engine.Action(random.IntN(int(engine.Sweep) + 1)), Cell: spec.CellAt(random.IntN(spec.Cells()))}
	}
	_, err := m.Play(match.Chat, p, at, moves, func(s match.Settings, first engine.Cell) (engine.Layout, match.Board) {
		return engine.Deal(random, s.Spec, first), match.Classic
	})
	return err
}

func TestAMatchRestoredBeforeEachActPlaysTheSame(t *testing.T) {
	for seed := range uint64(120) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			live := []*sitting{mini(t, match.Solo), mini(t, match.Coop), daily(t, noon), challenge(t, 0)}[seed%4].Match
			record, random := live.Record(), rand.New(rand.NewPCG(seed, 1))
			var results []match.Result
			for turn := range 60 {
				restored, err := match.Restore(record)
				must(t, err)
				choice, at := random.Uint64(), second(turn+random.IntN(5))
				same(t, "refusal", act(restored, choice, at), act(live, choice, at))
				same(t, "view", testkit.Rows(restored.View()), testkit.Rows(live.View()))
				same(t, "standing", restored.Standing(), live.Standing())
				record, results = restored.Record(), append(results, restored.Results()...)
			}
			same(t, "results", results, live.Results())
			if !slices.IsSortedFunc(record.Steps, func(a, b match.Step) int { return a.At.Compare(b.At) }) {
				t.Error("the clock ran backwards")
			}
		})
	}
}
