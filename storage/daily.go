package storage

import (
	"errors"
	"fmt"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

// Daily is a day's board, with the cell that starts open.
type Daily struct {
	Layout  engine.Layout
	Opening engine.Cell
}

func (d *Daily) fields(c *codec) {
	spec, mines := d.Layout.Spec(), d.Layout.Mines()
	c.spec(&spec)
	c.mines(&mines, spec)
	c.cell(&d.Opening)
	switch layout, err := engine.NewLayout(spec.Size, mines); {
	case err != nil:
		c.fail("%w", err)
	case !spec.Contains(d.Opening) || layout.IsMine(d.Opening):
		c.fail("the opening %v is not a safe cell", d.Opening)
	default:
		set(c, &d.Layout, layout)
	}
}

// Daily gives a day's board, or ErrNotFound.
func (s *Store) Daily(day match.Day) (Daily, error) {
	return read(s, func(t *txn) (Daily, error) { return t.daily(day) })
}

func (t *txn) daily(day match.Day) (d Daily, err error) {
	if err := t.load(dailiesBucket, dayKey(day), d.fields); err != nil {
		return Daily{}, fmt.Errorf("daily of %s: %w", day.Start().Format(time.DateOnly), err)
	}
	return d, nil
}

// PutDaily stores a day's board unless it has one, and gives the one that stands.
func (s *Store) PutDaily(day match.Day, d Daily) (stored Daily, err error) {
	err = s.write(func(t *txn) (err error) {
		if stored, err = t.daily(day); !errors.Is(err, ErrNotFound) {
			return err
		}
		stored = d
		return t.store(dailiesBucket, dayKey(day), d.fields)
	})
	if err != nil {
		return Daily{}, err
	}
	return stored, nil
}

// DailyAttempt gives the player's running attempt of any day, or else today's.
// The error is ErrDailyTaken if Forget erased today's, or ErrNotFound.
func (s *Store) DailyAttempt(p match.Player, today match.Day) (uint64, error) {
	return read(s, func(t *txn) (uint64, error) {
		if running := t.running(p, roleDaily); len(running) > 0 {
			return running[0].id, nil
		}
		switch game := t.get(attemptsBucket, dayKey(today).id(uint64(p))); {
		case game == nil:
			return 0, ErrNotFound
		case number(game) == 0:
			return 0, ErrDailyTaken
		default:
			return number(game), nil
		}
	})
}

func (t *txn) claimAttempt(g *Game) error {
	k := dayKey(g.Match.Day()).id(uint64(g.Match.Players()[0]))
	if t.has(attemptsBucket, k) {
		return ErrDailyTaken
	}
	t.put(attemptsBucket, k, idKey(g.ID))
	return nil
}
