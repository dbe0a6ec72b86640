package storage

import (
	"errors"
	"fmt"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

// shelf is where a daily contest keeps its boards, the attempts at them, and the servers in which those are to count.
type shelf struct{ boards, attempts, guilds bucket }

var shelves = map[match.Contest]shelf{
	match.Dailies:      {dailiesBucket, attemptsBucket, dailyGuildsBucket},
	match.DailyPuzzles: {puzzlesBucket, puzzleAttemptsBucket, puzzleGuildsBucket},
}

func shelfOf(mode match.Mode) shelf { return shelves[mode.Rules().DailyContest] }

// dailyRecord is a day's board or puzzle, as it is stored.
type dailyRecord match.Preset

func (d *dailyRecord) fields(c *codec) {
	spec, mines := d.Layout.Spec(), d.Layout.Mines()
	c.spec(&spec)
	c.mines(&mines, spec)
	c.cell(&d.Opening)
	c.optional(1, len(d.Setup.Open) > 0, func() { c.setup(&d.Setup, spec.Size) })
	switch layout, err := engine.NewLayout(spec.Size, mines); {
	case err != nil:
		c.fail("%w", err)
	case len(d.Setup.Open) == 0 && (!spec.Contains(d.Opening) || layout.IsMine(d.Opening)):
		c.fail("the opening %v is not a safe cell", d.Opening)
	default:
		set(c, &d.Layout, layout)
	}
}

// Daily gives a day's board, or ErrNotFound.
func (s *Store) Daily(mode match.Mode, day match.Day) (match.Preset, error) {
	return read(s, func(t *txn) (match.Preset, error) { return t.daily(shelfOf(mode), day) })
}

func (t *txn) daily(on shelf, day match.Day) (d match.Preset, err error) {
	if err := t.load(on.boards, dayKey(day), (*dailyRecord)(&d).fields); err != nil {
		return match.Preset{}, fmt.Errorf("daily of %s: %w", day.Start().Format(time.DateOnly), err)
	}
	return d, nil
}

// PutDaily stores a day's board unless it has one, and gives the one that stands.
func (s *Store) PutDaily(mode match.Mode, day match.Day, d match.Preset) (stored match.Preset, err error) {
	err = s.write(func(t *txn) (err error) {
		if stored, err = t.daily(shelfOf(mode), day); !errors.Is(err, ErrNotFound) {
			return err
		}
		stored = d
		return t.store(shelfOf(mode).boards, dayKey(day), (*dailyRecord)(&d).fields)
	})
	if err != nil {
		return match.Preset{}, err
	}
	return stored, nil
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
func (s *Store) DailyAttempts(mode match.Mode, p match.Player, today match.Day) (DailyAttempts, error) {
	return read(s, func(t *txn) (DailyAttempts, error) {
		stored := t.get(shelfOf(mode).attempts, attemptKey(today, p))
		a := DailyAttempts{Today: number(stored), Erased: stored != nil && number(stored) == 0}
		for _, running := range t.running(p, roleDaily) {
			if running.id != a.Today && running.mode == mode {
				a.Older = running.id
			}
		}
		return a, nil
	})
}

func attemptKey(day match.Day, p match.Player) key { return dayKey(day).id(uint64(p)) }

func (t *txn) claimAttempt(g *Game) error {
	k := attemptKey(g.Match.Day(), g.Match.Players()[0])
	attempts := shelfOf(g.Match.Settings().Mode).attempts
	if t.has(attempts, k) {
		return ErrDailyTaken
	}
	t.put(attempts, k, idKey(g.ID))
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
		if !g.Match.Rules().Daily() {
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
	on := shelfOf(m.Settings().Mode)
	dayTable := func(guild uint64) tableID {
		return Table{Contest: m.Rules().DailyContest, Guild: guild, At: day.Start(), Input: input}.mustID()
	}
	global, table := t.tableFor(p, dayTable(0)), dayTable(guild)
	switch held := t.placeOf(global, p); {
	case day.Closed(at):
	case held != nil:
		t.enterDaily(table, held, t.winOf(global, held))
	case !m.Over() && guild != 0 && t.has(on.attempts, attemptKey(day, p)):
		t.put(on.guilds, attemptKey(day, p).id(guild), nil)
	}
	table = t.locate(table)
	if held := t.placeOf(table, p); held != nil {
		return ranking{t, table}.routeTo(held).before + 1
	}
	return 0
}
