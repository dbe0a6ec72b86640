package storage

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

// feat is a value that a player earned for one table.
type feat struct {
	Table
	by    Actor
	value int64
	order int
}

type sortOfGame struct {
	player match.Player
	level  engine.Level
	board  match.Board
}

// model keeps every feat, and works each table out from scratch.
type model struct {
	*world
	random  *rand.Rand
	feats   []feat
	turn    int
	tallies map[sortOfGame]match.Tally
	hidden  map[match.Player]bool
}

var (
	modelLevels = []engine.Level{engine.Mini, engine.Beginner}
	modelBoards = []match.Board{match.Classic, match.NoGuess}
	modelGuilds = []uint64{0, server, otherServer}
)

func TestTablesAndCareersAgainstAPlainModel(t *testing.T) {
	var players []Actor
	for i := range match.Player(12) {
		players = append(players, Actor{Player: 100 - i, Name: fmt.Sprint("Player ", i), Channel: lobby})
	}
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := &model{world: newWorld(t), random: seeded(seed), tallies: map[sortOfGame]match.Tally{}, hidden: map[match.Player]bool{}}
			for m.turn = 1; m.turn <= 700 && !t.Failed(); m.turn++ {
				m.wait(time.Duration(1+m.random.IntN(240)) * time.Minute)
				m.guild = pick(m.random, modelGuilds...)
				m.act(pick(m.random, players...), pick(m.random, players...))
				if m.turn%20 == 0 {
					m.sweep()
					m.compare(pick(m.random, players...))
				}
			}
		})
	}
}

func (m *model) act(by, other Actor) {
	took := time.Duration(1+m.random.IntN(6)) * time.Second // so that ties are common
	switch roll := m.random.IntN(100); {
	case roll < 55:
		m.playSolo(by, took)
	case roll < 62:
		climb := match.Settings{Mode: match.Solo, Level: engine.Custom, Spec: mini.Spec, Board: match.Classic, Ladder: true, Rung: 1 + m.random.IntN(5)}
		m.win(by, m.start(by, climb), took)
		m.earn(by, Table{Contest: Ladder}, int64(climb.Rung))
	case roll < 80:
		if errors.Is(failure(m.DailyAttempt(by.Player, match.DayOf(m.now))), ErrNotFound) {
			began := m.now
			m.win(by, m.daily(by), took)
			m.earn(by, Table{Contest: Dailies, At: began}, took.Milliseconds())
		}
	case roll < 92 && by != other:
		m.playDuel(by, other)
	case roll < 95:
		m.hidden[by.Player] = !m.hidden[by.Player]
		m.prefer(by, Preferences{HideName: m.hidden[by.Player]})
	case roll < 98:
		must(m.t, m.Strike(server, by.Player))
		m.feats = slices.DeleteFunc(m.feats, func(f feat) bool { return f.by == by && f.Guild == server })
	default:
		must(m.t, m.Forget(by.Player, m.now))
		m.feats = slices.DeleteFunc(m.feats, func(f feat) bool { return f.by == by })
		maps.DeleteFunc(m.tallies, func(sort sortOfGame, _ match.Tally) bool { return sort.player == by.Player })
		delete(m.hidden, by.Player)
	}
}

func (m *model) playSolo(by Actor, took time.Duration) {
	s := settings(match.Solo, pick(m.random, modelLevels...))
	s.Board = pick(m.random, modelBoards...)
	g, sort := m.start(by, s), sortOfGame{by.Player, s.Level, s.Board}
	tally := m.tallies[sort]
	tally.Games++
	switch m.random.IntN(8) {
	case 0:
		m.lose(by, g)
		tally.Streak = 0
	case 1:
		must(m.t, g.Match.Assist(by.Player, m.now, match.Hint))
		m.win(by, m.save(by, g), took)
		tally.Wins, tally.Streak = tally.Wins+1, 0
	default:
		m.win(by, g, took)
		tally.Wins, tally.Streak, tally.Recent = tally.Wins+1, tally.Streak+1, append(tally.Recent, took)
		tally.Best, tally.BestStreak = slices.Min(tally.Recent), max(tally.BestStreak, tally.Streak)
		m.earn(by, Table{Contest: Streaks, Level: s.Level, Board: s.Board}, int64(tally.Streak))
		m.earn(by, Table{Contest: Times, Level: s.Level, Board: s.Board, At: m.now}, took.Milliseconds())
	}
	m.tallies[sort] = tally
}

func (m *model) playDuel(winner, loser Actor) {
	m.resign(loser, m.duel(winner, loser))
	if m.guild == 0 {
		return
	}
	table := Table{Contest: Duels, Guild: m.guild}
	takeRating := func(of Actor) int {
		i := slices.IndexFunc(m.feats, func(f feat) bool { return f.Table == table && f.by == of })
		if i < 0 {
			return match.StartingElo
		}
		rating := int(m.feats[i].value)
		m.feats = slices.Delete(m.feats, i, i+1)
		return rating
	}
	won, lost := takeRating(winner), takeRating(loser)
	stake := match.EloStake(won, lost)
	m.feats = append(m.feats, feat{table, winner, int64(won + stake), m.turn}, feat{table, loser, int64(lost - stake), m.turn})
}

func (m *model) earn(by Actor, table Table, value int64) {
	for _, table.Guild = range []uint64{0, m.guild} {
		m.feats = append(m.feats, feat{table, by, value, m.turn})
	}
}

func span(table Table, at time.Time) string {
	switch {
	case table.Contest == Dailies:
		return at.Format(time.DateOnly)
	case table.Period == Month:
		return at.Format("2006-01")
	case table.Period == Week:
		return fmt.Sprint(at.ISOWeek())
	}
	return ""
}

func (m *model) standings(table Table) (entries []Entry) {
	feats := slices.DeleteFunc(slices.Clone(m.feats), func(f feat) bool {
		return f.Contest != table.Contest || f.Guild != table.Guild || f.Level != table.Level || f.Board != table.Board ||
			span(table, f.At) != span(table, table.At)
	})
	slices.SortFunc(feats, func(a, b feat) int {
		better := cmp.Compare(b.value, a.value)
		if table.Contest == Times || table.Contest == Dailies {
			better = -better
		}
		return cmp.Or(better, a.order-b.order, cmp.Compare(a.by.Player, b.by.Player))
	})
	for _, f := range feats {
		if table.Guild == 0 && m.hidden[f.by.Player] {
			f.by.Name = ""
		}
		if !slices.ContainsFunc(entries, func(e Entry) bool { return e.Player == f.by.Player }) {
			entries = append(entries, Entry{Rank: len(entries) + 1, Player: f.by.Player, Name: f.by.Name, Value: f.value})
		}
	}
	return entries
}

func (m *model) compare(asker Actor) {
	career, err := m.Career(asker.Player)
	must(m.t, err)
	tables := []Table{{Contest: Duels}, {Contest: Ladder}, {Contest: Dailies, At: m.now}, {Contest: Dailies, At: m.now.Add(-day)}}
	for _, level := range modelLevels {
		for _, board := range modelBoards {
			want := m.tallies[sortOfGame{asker.Player, level, board}]
			want.Mode, want.Level, want.Board = match.Solo, level, board
			same(m.t, "tally", career.Tally(match.Solo, level, board), want)
			tables = append(tables, Table{Contest: Streaks, Level: level, Board: board})
			for _, period := range []Period{AllTime, Month, Week} {
				tables = append(tables, Table{Contest: Times, Level: level, Board: board, Period: period, At: m.now})
			}
		}
	}
	for _, table := range tables {
		for _, table.Guild = range modelGuilds {
			m.compareTable(table, asker)
		}
	}
}

func (m *model) compareTable(table Table, asker Actor) {
	const pageSize = 5
	all := m.standings(table)
	want := Page{Total: len(all)}
	if i := slices.IndexFunc(all, func(e Entry) bool { return e.Player == asker.Player }); i >= 0 {
		want.Own = all[i]
	}
	for offset := 0; offset < len(all)+pageSize; offset += pageSize {
		want.Entries = append([]Entry(nil), all[min(offset, len(all)):min(offset+pageSize, len(all))]...)
		page, err := m.Leaderboard(table, asker.Player, offset, pageSize)
		must(m.t, err)
		same(m.t, fmt.Sprintf("turn %d, offset %d of %+v", m.turn, offset, table), page, want)
	}
}
