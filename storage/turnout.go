package storage

import (
	"errors"
	"slices"

	"github.com/minesweeper/minesweeper/engine/match"
)

// Turnout is how many players finished how many games in a server in one week. It names nobody.
type Turnout struct{ Players, Games int }

func (n *Turnout) fields(c *codec) { c.ints(&n.Players, &n.Games) }

// turnoutKey starts with the last day on which the week is shown, which is what Expire goes by.
func turnoutKey(guild uint64, day match.Day) key {
	return dayKey(match.Week.End(match.Week.End(day) + 1)).id(guild)
}

// Turnout gives that of the week which holds a day. Only this week's and last week's are kept.
func (s *Store) Turnout(guild uint64, day match.Day) (Turnout, error) {
	return read(s, func(t *txn) (Turnout, error) { return t.turnout(guild, day), nil })
}

func (t *txn) turnout(guild uint64, day match.Day) (turnout Turnout) {
	t.loadLasting(turnoutsBucket, turnoutKey(guild, day), turnout.fields)
	return turnout
}

// countedIn is where a player counts in a week's turnout. It is in their own profile, so that the server's count needs no name.
type countedIn struct {
	week match.Day
	// guilds holds their IDs end to end, which keeps a Profile comparable.
	guilds string
}

func (in *countedIn) fields(c *codec) {
	c.ints((*int)(&in.week))
	c.text(&in.guilds)
}

// add reports whether the player had yet to count in that server and week.
func (in *countedIn) add(guild uint64, day match.Day) bool {
	if week := match.Week.Back(day, 0); week > in.week {
		*in = countedIn{week: week}
	}
	for known := range slices.Chunk([]byte(in.guilds), idSize) {
		if number(known) == guild {
			return false
		}
	}
	in.guilds += string(idKey(guild))
	return true
}

// countTurnout adds a game that has just been won or lost to its server's week.
func (t *txn) countTurnout(g *Game) (err error) {
	h := g.heading()
	day := match.DayOf(h.touched)
	turnout := t.turnout(g.Guild, day)
	turnout.Games++
	for seat, p := range h.players {
		if !h.isPerson(seat) {
			continue
		}
		_, failed := t.changeProfile(Actor{Player: p}, func(profile *Profile) {
			if profile.counted.add(g.Guild, day) {
				turnout.Players++
			}
		})
		err = errors.Join(err, failed)
	}
	return errors.Join(err, t.store(turnoutsBucket, turnoutKey(g.Guild, day), turnout.fields))
}

func (c *checker) turnouts() error {
	for k, record := range c.scan(turnoutsBucket, nil) {
		if err := decode(k, record, new(Turnout).fields); err != nil {
			c.fault("turnout of server %d: %w", k.lastID(), err)
		}
	}
	return nil
}
