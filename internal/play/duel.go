package play

import (
	"errors"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/storage"
)

// Opponent is who is challenged: a person, the program, or anyone if it is zero.
type Opponent struct {
	Player match.Player
	Bot    bool
}

// Challenge starts a duel. The program accepts at once.
func (s *Service) Challenge(r Request, level engine.Level, opponent Opponent) (Turn, error) {
	game, err := s.newDuel(r, level, opponent, storage.Look{})
	if err != nil {
		return Turn{}, err
	}
	return s.begin(r, game)
}

func (s *Service) newDuel(r Request, level engine.Level, opponent Opponent, look storage.Look) (*storage.Game, error) {
	m, err := s.challenge(r, level, opponent)
	if err != nil {
		return nil, err
	}
	return s.newGame(r, m, Order{Display: look.Display, Controls: look.Controls})
}

func (s *Service) challenge(r Request, level engine.Level, opponent Opponent) (*match.Match, error) {
	if match.DuelSpec(level).Mines == 0 {
		return nil, ErrInvalid
	}
	m, err := match.Challenge(level, r.Player, opponent.Player, opponent.Bot, r.At)
	if err != nil || !opponent.Bot {
		return m, err
	}
	if err := m.Accept(opponent.Player, r.At, s.dealer.random()); err != nil {
		return nil, err
	}
	return m, s.playBotSeat(m, r.At)
}

// playBotSeat picks the likeliest mine until the turn passes. It sees only the view.
func (s *Service) playBotSeat(m *match.Match, at time.Time) error {
	const botSeat = 1
	for m.State() == match.Running && m.Record().AgainstBot && m.Standing().Turn == botSeat {
		view := m.View()
		analysis, err := solver.Analyze(view)
		if errors.Is(err, solver.ErrTooHard) {
			analysis.Probability = make([]float64, len(view.Tiles))
		} else if err != nil {
			return err
		}
		best := -1
		for _, i := range s.dealer.random().Perm(len(view.Tiles)) {
			if view.Tiles[i] == engine.Covered && (best < 0 || analysis.Probability[i] > analysis.Probability[best]) {
				best = i
			}
		}
		pick := []engine.Move{{Action: engine.Open, Cell: view.CellAt(best)}}
		if _, err := m.Play(match.Chat, m.Players()[botSeat], at, pick, nil); err != nil {
			return err
		}
	}
	return nil
}

// Accept takes up a challenge.
func (s *Service) Accept(r Request, id uint64) (Turn, error) {
	return s.change(r, id, func(e *edit) error {
		if e.match.State() == match.Running && e.match.Admits(r.Player) {
			e.readOnly = true // a double tap, or a lost reply
			return nil
		}
		e.turn.Accepted = true
		return forChallenge(e.match.Accept(r.Player, r.At, s.dealer.random()))
	})
}

// Cancel withdraws or declines a challenge.
func (s *Service) Cancel(r Request, id uint64) (Turn, error) {
	return s.change(r, id, func(e *edit) error { return forChallenge(e.match.Cancel(r.Player, r.At)) })
}

func forChallenge(err error) error {
	if errors.Is(err, match.ErrNotYours) {
		return ErrNotYourChallenge
	}
	return err
}

// PlayBot lets a challenger whom nobody has answered play the program instead.
func (s *Service) PlayBot(r Request, id uint64, bot match.Player) (Turn, error) {
	return s.change(r, id, func(e *edit) (err error) {
		switch {
		case e.match.State() != match.Invited:
			return match.ErrAnswered
		case e.match.Players()[0] != r.Player:
			return ErrNotYourChallenge
		}
		e.game.Match, err = s.challenge(r, e.match.Settings().Level, Opponent{bot, true})
		return err
	})
}

// Claim ends a duel for the waiting player, once the other has been silent for match.Patience.
func (s *Service) Claim(r Request, id uint64) (Turn, error) {
	return s.changeRunning(r, id, func(e *edit) error {
		if err := e.match.ClaimWin(r.Player, r.At, s.outages()); !errors.Is(err, match.ErrNotYourTurn) {
			return err
		}
		return ErrClaimOnTurn
	})
}

// Rematch challenges the other player of a finished duel. When both ask, the second accepts.
func (s *Service) Rematch(r Request, id uint64) (Turn, error) {
	join := func(r Request, standing uint64) (Turn, error) {
		if turn, err := s.Accept(r, standing); !errors.Is(err, match.ErrOwnChallenge) {
			return turn, err
		}
		return s.ShowInPlace(r, standing)
	}
	return s.followUp(r, id, func(g *storage.Game) *uint64 { return &g.Sequel }, join, func(e *edit) (*storage.Game, error) {
		if !e.match.Rules().InTurns() || !e.match.Over() {
			return nil, ErrInvalid
		}
		players := e.match.Players()
		if hasLostAPlayer(e.match) {
			return nil, ErrOpponentGone
		}
		opponent := Opponent{players[1-slices.Index(players, r.Player)], e.match.Record().AgainstBot}
		return s.newDuel(r, e.match.Settings().Level, opponent, e.game.Look)
	})
}

func hasLostAPlayer(m *match.Match) bool { return m.Dealt() && slices.Contains(m.Players(), 0) }
