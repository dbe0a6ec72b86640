package match

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

// Dealer lays the mines for a first open, and says which kind of board it made.
type Dealer func(s Settings, first engine.Cell) (engine.Layout, Board)

// Play makes one turn's moves in order, and returns the plain moves that
// changed the board. It checks the whole batch first, skips moves with nothing
// to do, and stops where the match ends. It calls deal at the first open.
func (m *Match) Play(p Player, at time.Time, moves []engine.Move, deal Dealer) ([]engine.Move, error) {
	if err := m.checkTurn(p, moves); err != nil {
		return nil, err
	}
	var turn []engine.Move
	for _, move := range moves {
		played, err := m.playDealing(move, deal)
		if err != nil {
			return nil, err
		}
		for _, plain := range played {
			m.touch(at)
			m.log(Step{Move: plain, Seat: m.seat(p), At: m.record.Touched, StartsTurn: len(turn) == 0})
			turn = append(turn, plain)
		}
		if m.game.HadFalseFullSet() {
			m.assist(FullSet)
		}
		if m.Over() {
			m.count()
			break
		}
	}
	return turn, nil
}

func (m *Match) checkTurn(p Player, moves []engine.Move) error {
	if err := m.checkRunning(p); err != nil {
		return err
	}
	if len(m.record.Steps) >= MaxSteps {
		return ErrTooLong
	}
	for _, move := range moves {
		if move.Action > engine.Sweep {
			return fmt.Errorf("unknown action %d", move.Action)
		}
		if move.Action != engine.Sweep && !m.record.Spec.Contains(move.Cell) {
			return fmt.Errorf("%v: %w", move, engine.ErrOffBoard)
		}
	}
	if m.record.Mode == Duel {
		return m.checkDuelTurn(p, moves)
	}
	return nil
}

func (m *Match) checkRunning(p Player) error {
	switch {
	case !m.Admits(p):
		return ErrNotYours
	case m.State() != Running:
		return ErrNotRunning
	}
	return nil
}

func (m *Match) playDealing(move engine.Move, deal Dealer) ([]engine.Move, error) {
	played, err := m.game.Play(move)
	if !errors.Is(err, engine.ErrNotDealt) {
		return played, err
	}
	layout, kind := deal(m.record.Settings, move.Cell)
	if err := m.lay(layout); err != nil {
		return nil, err
	}
	m.record.FellBack = m.record.Board == NoGuess && kind != NoGuess
	return m.game.Play(move)
}

// seat finds the player's seat, and gives a newcomer to a co-op match one.
func (m *Match) seat(p Player) int {
	if !slices.Contains(m.record.Players, p) {
		m.record.Players = append(m.record.Players, p)
	}
	return slices.Index(m.record.Players, p)
}

// log notes a step that the game has just played.
func (m *Match) log(step Step) {
	m.record.Steps = append(m.record.Steps, step)
	switch {
	case m.record.Mode != Duel || step.Move.Action != engine.Open:
	case m.layout.IsMine(step.Move.Cell):
		m.claims[step.Seat] = append(m.claims[step.Seat], step.Move.Cell)
	default:
		m.turn = 1 - step.Seat
	}
}

// Resign gives the match up. Only its starter may give up a co-op match, unless
// that seat has become anonymous.
func (m *Match) Resign(p Player, at time.Time) error {
	if err := m.checkRunning(p); err != nil {
		return err
	}
	if starter := m.record.Players[0]; m.record.Mode == Coop && starter != p && starter != 0 {
		return ErrNotYours
	}
	if m.record.Mode == Duel {
		m.record.Quitter = m.seat(p)
	}
	m.halt(Resigned, at)
	return nil
}

// Retire ends a match that was left idle. It does nothing to one that is over.
func (m *Match) Retire(at time.Time) {
	if m.State() == Invited {
		m.halt(Cancelled, at)
	} else if !m.Over() {
		m.record.Quitter = m.turn
		m.halt(Retired, at)
	}
}

// Forget makes the player's seat anonymous. They forfeit a running duel, and a
// challenge by or to them is cancelled.
func (m *Match) Forget(p Player, at time.Time) {
	seat := slices.Index(m.record.Players, p)
	if seat < 0 || p == 0 {
		return
	}
	m.record.Players[seat] = 0
	if m.record.Mode != Duel || m.Over() {
		return
	}
	if m.record.Quitter = seat; m.State() == Invited {
		m.halt(Cancelled, at)
	} else {
		m.halt(Resigned, at)
	}
}

func (m *Match) halt(state State, at time.Time) {
	m.touch(at)
	m.record.Halt = state
	if _, begun := m.Began(); begun {
		m.count()
	}
}

// LastTurn gives the seat that moved last, and the plain moves of its turn. In
// a duel that is its whole run of picks.
func (m *Match) LastTurn() (seat int, moves []engine.Move) {
	for _, step := range m.record.Steps[m.lastTurnStart():] {
		seat, moves = step.Seat, append(moves, step.Move)
	}
	return seat, moves
}

func (m *Match) lastTurnStart() int {
	steps := m.record.Steps
	for i := len(steps) - 1; i > 0; i-- {
		if steps[i].StartsTurn && (m.record.Mode != Duel || steps[i-1].Seat != steps[i].Seat) {
			return i
		}
	}
	return 0
}

// Harder gives the settings that follow a win: one more row, and a row's worth more mines.
func (m *Match) Harder() (Settings, error) {
	s := m.record.Settings
	if m.State() != Won || s.Mode != Solo && s.Mode != Coop || s.Spec.Rows == engine.MaxRows {
		return Settings{}, ErrNoHarder
	}
	s.Ladder = (s.Ladder || s.Level == engine.Beginner) && s.Mode == Solo && !s.Narrow && m.record.Aid == ""
	s.Level = engine.Custom
	s.Rung++
	s.Spec.Rows++
	s.Spec.Mines += s.Spec.Columns
	return s, nil
}

// Again gives the settings for another go at the same board, off the ladder.
func (m *Match) Again() Settings {
	s := m.record.Settings
	s.Rung, s.Ladder = 0, false
	return s
}
