package match

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

// Patience is how long a duellist may be silent before the other can claim the win.
const Patience = 10 * time.Minute

// DuelSpec gives a duel's board at Mini, Beginner or Intermediate, and zero at
// any other level. Each has an odd number of mines, so there is no draw.
func DuelSpec(level engine.Level) engine.Spec {
	mines, offered := map[engine.Level]int{engine.Mini: 7, engine.Beginner: 17, engine.Intermediate: 51}[level]
	if !offered {
		return engine.Spec{}
	}
	return engine.Spec{Size: level.Spec().Size, Mines: mines}
}

// Challenge invites the opponent to a duel, or anyone if opponent is zero.
// againstBot marks the opponent as the program, whose duels are not rated.
func Challenge(level engine.Level, challenger, opponent Player, againstBot bool, at time.Time) (*Match, error) {
	if challenger == opponent {
		return nil, ErrOwnChallenge
	}
	if DuelSpec(level).Mines == 0 {
		return nil, fmt.Errorf("no duel at level %q", level)
	}
	return Restore(Record{
		Settings: Settings{Mode: Duel, Level: level, Spec: DuelSpec(level), Board: Classic},
		Players:  []Player{challenger, opponent}, Halt: Invited, AgainstBot: againstBot, Created: at, Touched: at,
	})
}

// Accept takes up a challenge: it lays the mines and draws who starts.
func (m *Match) Accept(p Player, at time.Time, random *rand.Rand) error {
	r := &m.record
	switch {
	case m.State() != Invited:
		return ErrAnswered
	case p == r.Players[0]:
		return ErrOwnChallenge
	case p == 0, r.Players[1] != 0 && r.Players[1] != p:
		return ErrNotYours
	}
	if err := m.lay(engine.Deal(random, r.Spec, engine.Cell{Column: -1})); err != nil {
		return err
	}
	m.touch(at)
	r.Players[1], r.Halt, r.Created, r.Starter = p, "", r.Touched, random.IntN(2)
	m.turn = r.Starter
	return nil
}

// Cancel lets the challenger withdraw a challenge, or its named opponent decline it.
func (m *Match) Cancel(p Player, at time.Time) error {
	switch {
	case m.State() != Invited:
		return ErrAnswered
	case !m.Admits(p):
		return ErrNotYours
	}
	m.record.Quitter = m.seat(p)
	m.halt(Cancelled, at)
	return nil
}

// ClaimWin ends a duel for the waiting player, once the other has been silent for Patience.
func (m *Match) ClaimWin(p Player, at time.Time) error {
	switch err := m.checkRunning(p); {
	case err != nil:
		return err
	case m.record.Mode != Duel || m.record.Players[m.turn] == p:
		return ErrNotYourTurn
	case at.Sub(m.record.Touched) < Patience:
		return ErrTooSoon
	}
	m.Retire(at)
	return nil
}

func (m *Match) checkDuelTurn(p Player, moves []engine.Move) error {
	if m.record.Players[m.turn] != p {
		return ErrNotYourTurn
	}
	if len(moves) != 1 || moves[0].Action != engine.Open && moves[0].Action != engine.OpenOrChord ||
		m.game.View().At(moves[0].Cell) != engine.Covered {
		return ErrOneCell
	}
	return nil
}

func (m *Match) duelDecided() bool {
	return 2*max(len(m.claims[0]), len(m.claims[1])) > m.record.Spec.Mines
}

// Standing is the score of a duel.
type Standing struct {
	Claims [2][]engine.Cell // the mines that each seat has found
	Turn   int              // the seat to move
	// Winner is a seat, once the duel is over. Of a cancelled challenge, it is
	// the seat that did not cancel.
	Winner     int
	AgainstBot bool
}

// Standing gives the score of a duel.
func (m *Match) Standing() Standing {
	s := Standing{
		Claims: [2][]engine.Cell{slices.Clone(m.claims[0]), slices.Clone(m.claims[1])},
		Turn:   m.turn, Winner: 1 - m.record.Quitter, AgainstBot: m.record.AgainstBot,
	}
	if m.State() == Won {
		s.Winner = m.turn // a mine keeps the turn
	}
	return s
}

// StartingElo is the rating of a player with no rated duel.
const StartingElo = 1000

// EloStake gives the points that the winner of a duel takes from its loser.
func EloStake(winner, loser int) int {
	const k = 32
	return max(1, int(math.Round(k/(1+math.Pow(10, float64(winner-loser)/400)))))
}
