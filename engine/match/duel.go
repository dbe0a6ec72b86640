package match

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

// Duel is two players who take turns to hunt the mines of one board.
const Duel Mode = "duel"

type duel struct{ safeDefaults }

func (duel) rules() Rules {
	return Rules{Family: DuelFamily, Movers: InTurn, NoFlags: true, Watchable: true}
}

func (duel) gameRules(Settings) engine.Rules { return engine.Hunt }

func (duel) showsMines(*Match) bool { return true }

func (duel) validate(r Record) error {
	switch {
	case DuelSpec(r.Level) != r.Spec:
		return fmt.Errorf("%v is not level %q", r.Spec, r.Level)
	case len(r.Players) != 2:
		return fmt.Errorf("%d seats in a duel", len(r.Players))
	case len(r.Mines) == 0 && r.Halt != Invited && r.Halt != Cancelled:
		return errors.New("a duel with no mines")
	}
	return nil
}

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

// ClaimableAt is when the player on turn will have been silent for Patience.
func (m *Match) ClaimableAt(outages Outages) time.Time {
	return outages.Deadline(m.record.Touched, Patience)
}

// ClaimWin ends a duel for the waiting player, from ClaimableAt on.
func (m *Match) ClaimWin(p Player, at time.Time, outages Outages) error {
	switch err := m.checkRunning(p); {
	case err != nil:
		return err
	case m.Rules().Movers != InTurn || m.record.Players[m.turn] == p:
		return ErrNotYourTurn
	case at.Before(m.ClaimableAt(outages)):
		return ErrTooSoon
	}
	m.Retire(at)
	return nil
}

func (duel) checkTurn(m *Match, p Player, _ time.Time, moves []engine.Move) error {
	if m.record.Players[m.turn] != p {
		return ErrNotYourTurn
	}
	if len(moves) != 1 || moves[0].Action != engine.Open && moves[0].Action != engine.OpenOrChord ||
		m.game.View().At(moves[0].Cell) != engine.Covered {
		return ErrOneCell
	}
	return nil
}

func (d duel) allowsStep(m *Match, step Step) bool {
	return step.Seat == m.turn && step.Move.Action == engine.Open && !d.decided(m)
}

// stepped scores a mine, which keeps the turn. A safe cell passes it.
func (duel) stepped(m *Match, step Step) {
	if m.layout.IsMine(step.Move.Cell) {
		m.claims[step.Seat] = append(m.claims[step.Seat], step.Move.Cell)
	} else {
		m.turn = 1 - step.Seat
	}
}

func (duel) decided(m *Match) bool {
	return 2*max(len(m.claims[0]), len(m.claims[1])) > m.record.Spec.Mines
}

func (duel) outcome(m *Match, seat int) Outcome {
	switch {
	case seat == 1 && m.record.AgainstBot:
		return 0
	case seat == m.Standing().Winner:
		return Victory
	}
	return Defeat
}

// Standing is the score of a duel.
type Standing struct {
	Claims [2][]engine.Cell // the mines that each seat has found
	Turn   int              // the seat to move
	// Winner is a seat, once the duel is over. Of a cancelled challenge, it is
	// the seat that did not cancel.
	Winner int
}

// Standing gives the score, which is zero unless the players take turns.
func (m *Match) Standing() Standing {
	if !m.Rules().InTurns() {
		return Standing{}
	}
	s := Standing{
		Claims: [2][]engine.Cell{slices.Clone(m.claims[0]), slices.Clone(m.claims[1])},
		Turn:   m.turn, Winner: 1 - m.record.Quitter,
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

// reward moves the Elo of two people in a server. It leaves out a challenge that was accepted long after its challenger had gone.
func (duel) reward(m *Match, e *Effect, honours *Honours, past Past) {
	absent := m.record.Halt == Retired && !m.hasMoved(m.record.Quitter)
	if past.Value == nil || m.record.AgainstBot || absent {
		return
	}
	elo := func(seat int) int {
		if rating, rated := past.Value(Duels, seat); rated {
			return int(rating)
		}
		return StartingElo
	}
	winner := m.Standing().Winner
	honours.Stake = EloStake(elo(winner), elo(1-winner))
	honours.Elo[winner], honours.Elo[1-winner] = elo(winner)+honours.Stake, elo(1-winner)-honours.Stake
	e.Marks = []Mark{{Duels, int64(honours.Elo[slices.Index(m.record.Players, e.Player)])}}
}
