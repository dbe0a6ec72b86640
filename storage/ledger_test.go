package storage

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

// ledger is the plain model of the tables. It keeps every value that was ever
// earned, and works each table out from scratch.
type ledger struct {
	feats map[Table][]Entry // by nameOf
	// cleared is feats for the dailies, but never cut to the top ten. Points come from it.
	cleared  map[Table][]Entry
	archived map[Table]bool
	struck   map[uint64]map[match.Player]bool
	// unpaid holds, for each final season, those who have been struck since before it was.
	unpaid map[Table]map[match.Player]bool
	hidden map[match.Player]bool
	// cut counts the entries that fell below a past period's top ten.
	cut int
}

func newLedger() ledger {
	return ledger{
		feats: map[Table][]Entry{}, cleared: map[Table][]Entry{}, archived: map[Table]bool{}, unpaid: map[Table]map[match.Player]bool{},
		struck: map[uint64]map[match.Player]bool{0: {}, server: {}, otherServer: {}}, hidden: map[match.Player]bool{},
	}
}

// nameOf sets At to the last midnight of the table's period, or to zero if it has no end.
func nameOf(table Table) Table {
	at := table.At.Truncate(day)
	switch {
	case table.Contest == match.Dailies:
	case table.Contest == match.Seasons, table.Span == match.Month:
		at = at.AddDate(0, 0, 1-at.Day()).AddDate(0, 1, -1)
	case table.Span == match.Week:
		for at.Weekday() != time.Sunday {
			at = at.Add(day)
		}
	default:
		at = time.Time{}
	}
	table.At = at
	return table
}

// bygone reports whether the period, the day after it and so many more days have passed.
func bygone(table Table, now time.Time, days int) bool {
	last := nameOf(table).At
	return !last.IsZero() && !now.Before(last.AddDate(0, 0, 2+days))
}

func seasonOf(table Table) Table {
	return nameOf(Table{Contest: match.Seasons, Guild: table.Guild, At: table.At})
}

func entryOf(p match.Player, entries []Entry) Entry {
	if i := slices.IndexFunc(entries, func(e Entry) bool { return e.Player == p }); i >= 0 {
		return entries[i]
	}
	return Entry{}
}

func without(p match.Player, entries []Entry) []Entry {
	return slices.DeleteFunc(entries, func(e Entry) bool { return e.Player == p })
}

func (l *ledger) earn(table Table, e Entry, value int64, guilds ...uint64) {
	e.Value, table = value, nameOf(table)
	for _, table.Guild = range guilds {
		l.feats[table] = append(l.feats[table], e)
		if table.Contest == match.Dailies {
			l.cleared[table] = append(l.cleared[table], e)
			l.feats[seasonOf(table)] = nil // so that it is compared
		}
	}
}

func (l *ledger) setStruck(guild uint64, p match.Player, struck bool) {
	if delete(l.struck[guild], p); struck {
		l.struck[guild][p] = true
	}
	for season, unpaid := range l.unpaid {
		if season.Guild == guild && !struck && unpaid[p] {
			l.payBonuses(l.daysAwaitingALift(season), func() { delete(unpaid, p) })
		}
	}
	for table := range l.archived {
		l.keepTopTens(table)
	}
}

// daysAwaitingALift lists a final season's days that were cleared by someone who is unpaid.
func (l *ledger) daysAwaitingALift(season Table) (days []Table) {
	for table, feats := range l.feats {
		if table.Contest == match.Dailies && seasonOf(table) == season && slices.ContainsFunc(feats, func(e Entry) bool { return l.unpaid[season][e.Player] }) {
			days = append(days, table)
		}
	}
	return days
}

// payBonuses takes the days' bonuses off their final seasons, makes a change, and pays them afresh.
func (l *ledger) payBonuses(days []Table, change func()) {
	pay := func(sign int64) {
		for _, table := range days {
			season := seasonOf(table)
			paid := slices.DeleteFunc(slices.Clone(l.feats[table]), func(e Entry) bool { return l.unpaid[season][e.Player] })
			for _, e := range new(ledger).rank(table, paid, false) {
				if i := slices.IndexFunc(l.feats[season], func(line Entry) bool { return line.Player == e.Player }); i >= 0 {
					l.feats[season][i].Value += sign * bonuses[e.Rank]
				}
			}
		}
	}
	pay(-1)
	change()
	pay(+1)
}

var bonuses = map[int]int64{1: 5, 2: 3, 3: 1}

func (l *ledger) forget(p match.Player) {
	var unsettled []Table
	for season := range l.unpaid {
		unsettled = append(unsettled, l.daysAwaitingALift(season)...)
	}
	l.payBonuses(unsettled, func() {
		for _, tables := range []map[Table][]Entry{l.feats, l.cleared} {
			for table, entries := range tables {
				tables[table] = without(p, entries)
			}
		}
	})
	delete(l.hidden, p)
}

func (l *ledger) archive(now time.Time) {
	for table := range l.feats {
		if bygone(table, now, 0) {
			l.keepTopTens(table)
			if table.Contest == match.Seasons && !l.archived[table] {
				l.unpaid[table] = maps.Clone(l.struck[table.Guild])
			}
			l.archived[table] = true
		}
		if bygone(table, now, 397) {
			l.feats[table] = nil
		}
	}
}

func (l *ledger) keepTopTens(table Table) {
	shown, struck := l.standings(table, false), l.standings(table, true)
	l.feats[table] = slices.Concat(shown[:min(10, len(shown))], struck[:min(10, len(struck))])
	l.cut += len(shown) + len(struck) - len(l.feats[table])
}

// standings ranks the players who are struck, or those who are not.
func (l *ledger) standings(table Table, struck bool) []Entry {
	if table.Contest == match.Seasons && !l.archived[table] {
		return l.rank(table, l.points(table, struck), struck)
	}
	return l.rank(table, l.feats[table], struck)
}

func (l *ledger) rank(table Table, feats []Entry, struck bool) (entries []Entry) {
	for _, e := range slices.SortedFunc(slices.Values(feats), func(a, b Entry) int {
		better := cmp.Compare(b.Value, a.Value)
		if table.Contest == match.Times || table.Contest == match.Dailies {
			better = -better
		}
		return cmp.Or(better, a.At.Compare(b.At), cmp.Compare(a.Player, b.Player))
	}) {
		if l.struck[table.Guild][e.Player] == struck && entryOf(e.Player, entries).Player == 0 {
			e.Rank = len(entries) + 1
			if last := len(entries) - 1; table.Contest == match.Seasons && last >= 0 && entries[last].Value == e.Value {
				e.Rank = entries[last].Rank
			}
			entries = append(entries, e)
		}
	}
	return entries
}

func (l *ledger) points(season Table, struck bool) (totals []Entry) {
	for table, feats := range l.cleared {
		if seasonOf(table) != season {
			continue
		}
		for _, e := range l.rank(table, feats, struck) {
			total := entryOf(e.Player, totals)
			total.Player, total.Name, total.Value = e.Player, e.Name, total.Value+10
			if !struck {
				total.Value += bonuses[e.Rank]
			}
			if e.At.After(total.At) {
				total.At = e.At
			}
			totals = append(without(e.Player, totals), total)
		}
	}
	return totals
}
