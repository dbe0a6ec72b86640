package storage

import (
	"slices"

	"github.com/minesweeper/minesweeper/engine/match"
)

// applyResults writes the effects of the match's new results. seated are
// the players as last stored, who include one that has just been forgotten.
func (t *txn) applyResults(g *Game, seated []match.Player) error {
	results := g.Match.Results()
	fresh := results
	if g.appliedFrom == g.Match {
		fresh = results[min(g.applied, len(results)):]
	}
	g.applied, g.appliedFrom = len(results), g.Match
	if len(fresh) == 0 {
		return nil
	}
	var effects []match.Effect
	effects, g.Honours = g.Match.Effects(fresh, t.pastOf(g, seated))
	for _, e := range effects {
		if err := t.writeEffect(g, e); err != nil {
			return err
		}
	}
	return nil
}

func (t *txn) pastOf(g *Game, seated []match.Player) match.Past {
	past := match.Past{Career: t.career, Honours: g.Honours}
	if g.Guild == 0 {
		return past
	}
	past.Value = func(contest match.Contest, seat int) (int64, bool) {
		p := g.Match.Players()[seat]
		if p == 0 && seat < len(seated) {
			p = seated[seat]
		}
		return t.valueOn(Table{Contest: contest, Guild: g.Guild}.mustID(), p)
	}
	return past
}

func (t *txn) writeEffect(g *Game, e match.Effect) (err error) {
	if e.Career != nil {
		err = t.store(careersBucket, idKey(e.Player), careerFields(e.Career))
	}
	if e.Learnt != "" && err == nil {
		_, err = t.changeProfile(Actor{Player: e.Player}, func(p *Profile) { p.Lessons = p.Lessons.with(e.Learnt) })
	}
	for _, mark := range e.Marks {
		for _, guild := range t.guildsFor(mark.Contest, e.Result, g.Guild) {
			switch rank := t.enter(mark, e.Result, guild, win{g.ID, e.ThreeBV}); {
			case !mark.Contest.Rules().Placed:
			case guild == 0:
				g.Honours.GlobalRank = rank
			case guild == g.Guild:
				g.Honours.ServerRank = rank
			}
		}
	}
	return err
}

// guildsFor lists the servers in whose tables a result counts, and zero for the global ones.
func (t *txn) guildsFor(contest match.Contest, r match.Result, here uint64) []uint64 {
	guilds := []uint64{0, here}
	switch rules := contest.Rules(); {
	case rules.ServerOnly:
		return []uint64{here}
	case rules.Keeps == match.Only:
		for k := range t.scan(shelves[contest].guilds, attemptKey(r.Day, r.Player)) {
			guilds = append(guilds, k.lastID())
		}
	case rules.Keeps == match.Latest:
		for k := range t.scan(entriesBucket, idKey(r.Player).add(dayKey(match.Forever)...)) {
			if table, _ := parseEntryKey(k); table.contest() == contest {
				guilds = append(guilds, table.guild())
			}
		}
	}
	slices.Sort(guilds)
	return slices.Compact(guilds)
}

// enter offers a mark to a server's tables, or the global ones. It gives the rank that it earned in the longest span, or zero.
func (t *txn) enter(mark match.Mark, r match.Result, guild uint64, won win) (rank int) {
	rules := mark.Contest.Rules()
	for _, span := range slices.Backward(rules.Spans()) {
		name := Table{mark.Contest, guild, r.Level, r.Board, span, r.At, r.Input}
		if rules.Keeps == match.Only {
			name.At = r.Day.Start() // an attempt may run over midnight
		}
		table := t.tableFor(r.Player, name.mustID())
		switch offered := table.place(mark.Value, r.At, r.Player); rules.Keeps {
		case match.Only:
			rank = t.enterDaily(table, offered, won)
		case match.Latest:
			rank = table.shownRank(t.setPlace(table, t.placeOf(table, r.Player), offered, win{}))
		default:
			rank = table.shownRank(t.improve(table, offered, won))
		}
	}
	return rank
}
