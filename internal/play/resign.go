package play

import "github.com/minesweeper/minesweeper/engine/match"

// Resign gives a game up, or withdraws a challenge. A game that others play, or
// that cannot be started again, gives ErrConfirm first.
func (s *Service) Resign(r Request, id uint64, confirmed bool) (Turn, error) {
	return s.changeOwn(r, id, func(e *edit) error {
		switch m := e.match; {
		case m.Over():
			return match.ErrNotRunning
		case m.State() == match.Invited:
			return m.Cancel(r.Player, r.At)
		}
		if err := e.match.Resign(r.Player, r.At); err != nil {
			return err
		}
		if rules := e.match.Rules(); !confirmed && (rules.Shared() || !rules.Limited) {
			return ErrConfirm
		}
		return nil
	})
}
