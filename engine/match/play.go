package match

import (
	"cmp"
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
// to do, and stops at a mine or a miss. It calls deal at the first open.
func (m *Match) Play(input Input, p Player, at time.Time, moves []engine.Move, deal Dealer) ([]engine.Move, error) {
	if err := m.checkTurn(p, at, moves); err != nil {
		return nil, err
	}
	m.StartClock(at)
	m.missed = nil
	var turn []engine.Move
	for _, move := range moves {
		if m.pencil(move, at) {
			continue
		}
		if accepted, err := m.variant.accepts(m, move); err != nil {
			return nil, err
		} else if !accepted {
			m.missed = &move
			m.noteMiss(Miss{Cell: move.Cell}, at)
			break
		}
		played, err := m.playDealing(move, deal)
		if err != nil {
			return nil, err
		}
		for _, plain := range played {
			m.touch(at)
			m.log(Step{Move: plain, Seat: m.seat(p), At: m.record.Touched, StartsTurn: len(turn) == 0})
			turn = append(turn, plain)
			m.record.Input = cmp.Or(input, m.record.Input)
		}
		costALife := m.spendLife()
		if m.game.HadFalseFullSet() && m.Kind() == Classic { // where it could settle a 50/50
			m.assist(FullSet)
		}
		if m.Over() || costALife {
			break
		}
	}
	if len(turn) > 0 {
		m.playObvious()
		m.variant.afterTurn(m)
	}
	if m.Over() {
		m.count()
	}
	return turn, nil
}

// PlayBatch is Play for moves that a player sent together. A puzzle gives each a turn of its own, so
// that it is judged and counted in the position that the player would have seen, had they waited for the bot.
func (m *Match) PlayBatch(input Input, p Player, at time.Time, moves []engine.Move, deal Dealer) ([]engine.Move, error) {
	if !m.Rules().Collects {
		return m.Play(input, p, at, moves, deal)
	}
	if err := m.checkTurn(p, at, moves); err != nil {
		return nil, err
	}
	var played []engine.Move
	for _, move := range moves {
		turn, err := m.Play(input, p, at, []engine.Move{move}, deal)
		if err != nil {
			return nil, err
		}
		played = append(played, turn...)
		if m.Over() || m.missed != nil {
			break
		}
	}
	return played, nil
}

func (m *Match) checkTurn(p Player, at time.Time, moves []engine.Move) error {
	if err := m.checkRunning(p); err != nil {
		return err
	}
	if deadline := m.record.Deadline; !deadline.IsZero() && !at.Before(deadline) {
		return ErrNotRunning
	}
	if m.stepsPlayed()+m.mostSteps(moves) > MaxSteps {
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
	return m.variant.checkTurn(m, p, at, moves)
}

// mostSteps bounds what a batch can add. Each chord of a sweep opens a cell.
func (m *Match) mostSteps(moves []engine.Move) int {
	if slices.ContainsFunc(moves, func(move engine.Move) bool { return move.Action == engine.Sweep }) {
		return len(moves) + m.record.Spec.Cells() - m.game.Opened()
	}
	return len(moves)
}

// spendLife forgives the mine that the last step opened, if a spare life is left.
func (m *Match) spendLife() bool {
	if m.game.Status() != engine.Lost || len(m.forgiven) >= m.record.SpareLives {
		return false
	}
	m.game.Forgive()
	m.forgiven = append(m.forgiven, len(m.record.Steps)-1)
	return true
}

// Lives counts the mines that it would take to lose.
func (m *Match) Lives() int {
	if m.State() == Lost {
		return 0
	}
	return 1 + m.record.SpareLives - len(m.forgiven)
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
	if kind != m.record.Board && m.record.Board != Classic {
		m.record.Substitute = kind
	}
	return m.game.Play(move)
}

// seat finds the player's seat, and gives a newcomer to a co-op match one.
func (m *Match) seat(p Player) int {
	if !slices.Contains(m.record.Players, p) {
		if m.record.Counted {
			m.record.Uncounted = append(m.record.Uncounted, len(m.record.Players))
		}
		m.record.Players = append(m.record.Players, p)
	}
	return slices.Index(m.record.Players, p)
}

// log notes a step that the game has just played.
func (m *Match) log(step Step) {
	m.record.Steps = append(m.record.Steps, step)
	m.botDue = m.botDue || opens(step.Move)
	m.variant.stepped(m, step)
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
		if steps[i].StartsTurn && (m.Rules().Movers != InTurn || steps[i-1].Seat != steps[i].Seat) {
			return i
		}
	}
	return 0
}
