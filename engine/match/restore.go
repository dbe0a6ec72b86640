package match

import (
	"errors"
	"fmt"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
)

// Restore replays a record, and refuses one that no match could have made.
func Restore(r Record) (*Match, error) {
	if err := r.validate(); err != nil {
		return nil, err
	}
	m := &Match{record: r, turn: r.Starter}
	m.record.Players, m.record.Steps = slices.Clone(r.Players), make([]Step, 0, len(r.Steps)+1)
	var err error
	if m.game, err = engine.NewGame(r.Spec, r.rules()); err != nil {
		return nil, err
	}
	if len(r.Mines) > 0 {
		if err := m.layRecordedMines(); err != nil {
			return nil, err
		}
	}
	for i, step := range r.Steps {
		if !m.replayStep(step) {
			return nil, fmt.Errorf("step %d (%v) cannot be played", i+1, step.Move)
		}
	}
	return m, nil
}

func (r Record) validate() error {
	switch {
	case !slices.Contains([]Mode{Solo, Daily, Coop, Duel}, r.Mode):
		return fmt.Errorf("unknown mode %q", r.Mode)
	case r.Board != NoGuess && r.Board != Classic:
		return fmt.Errorf("unknown kind of board %q", r.Board)
	case !slices.Contains([]State{"", Invited, Resigned, Retired, Cancelled}, r.Halt):
		return fmt.Errorf("unknown state %q", r.Halt)
	case !slices.Contains([]Aid{"", FullSet, Hint, Odds, Undo}, r.Aid):
		return fmt.Errorf("unknown aid %q", r.Aid)
	case r.Mode != Duel && (r.Halt == Invited || r.Halt == Cancelled || r.AgainstBot):
		return fmt.Errorf("a %s match is no challenge", r.Mode)
	case r.Mode != Duel && r.Level != engine.Custom && r.Level.Spec() != r.Spec,
		r.Mode == Duel && DuelSpec(r.Level) != r.Spec:
		return fmt.Errorf("%v is not level %q", r.Spec, r.Level)
	case len(r.Players) == 0, r.Mode == Duel && len(r.Players) != 2, (r.Mode == Solo || r.Mode == Daily) && len(r.Players) != 1:
		return fmt.Errorf("%d seats in a %s match", len(r.Players), r.Mode)
	case r.Starter&^1 != 0, r.Quitter&^1 != 0:
		return errors.New("no such seat")
	case len(r.Mines) == 0 && (r.Mode == Daily || r.Mode == Duel && r.Halt != Invited && r.Halt != Cancelled):
		return fmt.Errorf("a %s match with no mines", r.Mode)
	}
	return nil
}

func (s Settings) rules() engine.Rules {
	switch {
	case s.Mode == Duel:
		return engine.Hunt
	case s.Narrow:
		return engine.Narrow
	}
	return engine.Standard
}

func (m *Match) layRecordedMines() error {
	layout, err := engine.NewLayout(m.record.Spec.Size, m.record.Mines)
	if err == nil {
		err = m.lay(layout)
	}
	if err != nil || m.record.Mode != Daily {
		return err
	}
	if opening := m.record.Opening; !m.record.Spec.Contains(opening) || layout.IsMine(opening) {
		return fmt.Errorf("the opening %v is not a safe cell", opening)
	}
	_, err = m.game.Play(engine.Move{Action: engine.Open, Cell: m.record.Opening})
	return err
}

// replayStep plays a recorded step, and reports whether Play could have recorded it.
func (m *Match) replayStep(step Step) bool {
	if step.Seat < 0 || step.Seat >= len(m.record.Players) ||
		m.record.Mode == Duel && (step.Seat != m.turn || step.Move.Action != engine.Open || m.duelDecided()) {
		return false
	}
	played, err := m.game.Play(step.Move)
	if err != nil || len(played) != 1 || played[0] != step.Move {
		return false
	}
	m.log(step)
	return true
}
