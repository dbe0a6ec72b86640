package match

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
)

// Restore replays a record, and refuses one that no match could have made.
func Restore(r Record) (*Match, error) {
	m := &Match{record: r, variant: variantOf(r.Mode), turn: r.Starter}
	if err := cmp.Or(r.validate(), r.validateUndone(), m.variant.validate(r)); err != nil {
		return nil, err
	}
	m.record.Uncounted = slices.Clone(r.Uncounted)
	m.record.Players, m.record.Steps = slices.Clone(r.Players), make([]Step, 0, len(r.Steps)+1)
	var err error
	if m.game, err = engine.NewGame(r.Spec, m.variant.gameRules(r.Settings)); err != nil {
		return nil, err
	}
	if len(r.Mines) > 0 {
		if err := m.layRecordedMines(); err != nil {
			return nil, err
		}
	}
	for i, step := range r.Steps {
		if !m.replayStep(r.Steps[i:]) {
			return nil, fmt.Errorf("step %d (%v) cannot be played", i+1, step.Move)
		}
	}
	return m, nil
}

func (r Record) validate() error {
	switch {
	case variants[r.Mode] == nil:
		return fmt.Errorf("unknown mode %q", r.Mode)
	case !slices.Contains(Boards(), r.Board), r.Substitute != "" && r.Substitute != NoGuess && r.Substitute != Classic:
		return fmt.Errorf("unknown kind of board %q", r.Board)
	case !slices.Contains([]State{"", Invited, Resigned, Retired, Cancelled}, r.Halt):
		return fmt.Errorf("unknown state %q", r.Halt)
	case !slices.Contains([]Aid{"", FullSet, Hint, Odds, Undo}, r.Aid):
		return fmt.Errorf("unknown aid %q", r.Aid)
	case r.Input != Chat && r.Input != Tap:
		return fmt.Errorf("unknown input %q", r.Input)
	case r.Starter&^1 != 0, r.Quitter&^1 != 0:
		return errors.New("no such seat")
	case r.SpareLives < 0, r.SpareLives > r.Mode.Rules().SpareLives:
		return fmt.Errorf("%d spare lives in a %s match", r.SpareLives, r.Mode)
	}
	return nil
}

// validateUndone does not replay the steps, which would slow every move. One that cannot be played does nothing.
func (r Record) validateUndone() error {
	kept := 0
	isStray := func(s Step) bool { return !r.Spec.Contains(s.Move.Cell) }
	for i, undo := range r.Undone {
		if undo.Kept < kept || undo.Kept > len(r.Steps) || len(undo.Steps) == 0 || slices.ContainsFunc(undo.Steps, isStray) {
			return fmt.Errorf("undo %d does not fit the steps", i+1)
		}
		kept = undo.Kept
	}
	return nil
}

func (m *Match) layRecordedMines() error {
	layout, err := engine.NewLayout(m.record.Spec.Size, m.record.Mines)
	if err == nil {
		err = m.lay(layout)
	}
	if err != nil || !m.Rules().Preset {
		return err
	}
	open := m.record.Setup.Open
	if len(open) == 0 {
		open = []engine.Cell{m.record.Opening}
	}
	for _, c := range open {
		if !m.record.Spec.Contains(c) || layout.IsMine(c) {
			return fmt.Errorf("the opening %v is not a safe cell", c)
		}
	}
	play := func(action engine.Action, cells []engine.Cell) {
		for _, c := range cells {
			_, err = m.game.Play(engine.Move{Action: action, Cell: c})
		}
	}
	held := m.variant.heldShut(m)
	play(engine.Flag, held)
	play(engine.Open, open)
	play(engine.Unflag, held)
	play(engine.Flag, m.record.Setup.Flags)
	m.botDue = true
	m.playObvious()
	return err
}

// replayStep plays the first of the recorded steps that are left, and reports whether Play could have recorded it.
func (m *Match) replayStep(left []Step) bool {
	step := left[0]
	if step.Seat < 0 || step.Seat >= len(m.record.Players) || !m.variant.allowsStep(m, step) {
		return false
	}
	played, err := m.game.Play(step.Move)
	if err != nil || len(played) != 1 || played[0] != step.Move {
		return false
	}
	m.log(step)
	m.spendLife()
	if len(left) == 1 || left[1].StartsTurn {
		m.playObvious()
	}
	return true
}
