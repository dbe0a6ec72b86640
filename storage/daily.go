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
		switch game := t.get(attemptsBucket, attemptKey(today, p)); {
		case game == nil:
			return 0, ErrNotFound
		case number(game) == 0:
			return 0, ErrDailyTaken
		default:
			return number(game), nil
		}
	})
}

// DailyAttempts are a player's games of the daily. Each is zero if there is none.
type DailyAttempts struct {
	// Today is running or over. While it is zero, Save takes a new attempt unless Erased is set.
	Today uint64
	// Erased says that today's attempt was made, and that Forget erased it.
	Erased bool
	// Older is the unfinished attempt of another day that was touched last.
	Older uint64
}

// DailyAttempts tells the player's attempt of today from one that an earlier day left running.
func (s *Store) DailyAttempts(p match.Player, today match.Day) (DailyAttempts, error) {
	return read(s, func(t *txn) (DailyAttempts, error) {
		stored := t.get(attemptsBucket, attemptKey(today, p))
		a := DailyAttempts{Today: number(stored), Erased: stored != nil && number(stored) == 0}
		for _, running := range t.running(p, roleDaily) {
			if running.id != a.Today {
				a.Older = running.id
			}
		}
		return a, nil
	})
}

func attemptKey(day match.Day, p match.Player) key { return dayKey(day).id(uint64(p)) }

func (t *txn) claimAttempt(g *Game) error {
	k := attemptKey(g.Match.Day(), g.Match.Players()[0])
	if t.has(attemptsBucket, k) {
		return ErrDailyTaken
	}
	t.put(attemptsBucket, k, idKey(g.ID))
	return nil
}

// EnterDaily makes an attempt count in one more server: at once if it is won, or
// else when it is. It may be called again, and then changes nothing. Once the
// attempt's day is Closed it enters no more servers.
//
// It gives the attempt's rank in that server's table of the day, or zero. Guild
// zero gives the global rank.
func (s *Store) EnterDaily(game, guild uint64, at time.Time) (rank int, err error) {
	err = s.write(func(t *txn) error {
		g, err := t.game(game)
		if err != nil {
			return err
		}
		if !g.Match.Rules().OnceADay {
			return fmt.Errorf("game %d is not a daily", game)
		}
		rank = t.countDailyIn(guild, g.Match, at)
		return nil
	})
	if err != nil {
		return 0, err
	}
	return rank, nil
}

func (t *txn) countDailyIn(guild uint64, m *match.Match, at time.Time) (rank int) {
	day, p, input := m.Day(), m.Players()[0], m.Record().Input
	global, table := t.tableFor(p, dailiesOf(0, day, input)), dailiesOf(guild, day, input)
	switch held := t.placeOf(global, p); {
	case day.Closed(at):
	case held != nil:
		t.enterDaily(table, held, t.winOf(global, held))
	case !m.Over() && guild != 0 && t.has(attemptsBucket, attemptKey(day, p)):
		t.put(dailyGuildsBucket, attemptKey(day, p).id(guild), nil)
	}
	table = t.locate(table)
	if held := t.placeOf(table, p); held != nil {
		return ranking{t, table}.routeTo(held).before + 1
	}
	return 0
}

func dailiesOf(guild uint64, day match.Day, input match.Input) tableID {
	id, _ := Table{Contest: Dailies, Guild: guild, At: day.Start(), Input: input}.id() // a match's input is valid
	return id
}
