package storage

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

type sortOfGame struct {
	player match.Player
	level  engine.Level
	board  match.Board
}

// dailyInPlay is a player's latest daily, with the servers in which it is to count.
type dailyInPlay struct {
	game   *Game
	guilds []uint64
	input  match.Input
	ranked *Entry
}

// model plays at random, and tells its ledger what each act should have earned.
type model struct {
	*world
	ledger
	random  *rand.Rand
	players []Actor
	turn    int
	tallies map[sortOfGame]match.Tally
	dailies map[match.Player]*dailyInPlay
}

var (
	modelLevels = []engine.Level{engine.Mini, engine.Beginner}
	modelBoards = []match.Board{match.Classic, match.NoGuess}
	modelInputs = []match.Input{match.Chat, match.Tap}
	modelGuilds = []uint64{0, server, otherServer}
)

var modelSeeds = flag.Int("model-seeds", 1, "how many histories to compare with the plain model")

func TestTablesAndCareersAgainstAPlainModel(t *testing.T) {
	for seed := range uint64(*modelSeeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := &model{
				world: newWorld(t), ledger: newLedger(), random: seeded(seed),
				tallies: map[sortOfGame]match.Tally{}, dailies: map[match.Player]*dailyInPlay{},
			}
			for i := range match.Player(18) {
				m.players = append(m.players, Actor{Player: 100 - i, Name: fmt.Sprint("Player ", i), Channel: lobby})
			}
			m.wait(18 * day) // so that two months end
			for m.turn = 1; m.turn <= 600 && !t.Failed(); m.turn++ {
				m.wait(time.Duration(1+m.random.IntN(240)) * time.Minute)
				m.guild = pick(m.random, modelGuilds...)
				m.act(pick(m.random, m.players...), pick(m.random, m.players...))
				if m.turn%30 == 0 {
					m.sweepAndCompare()
				}
			}
			if m.cut == 0 {
				t.Error("no past table was long enough to be cut")
			}
			m.wait(360 * day)
			m.sweepAndCompare()
		})
	}
}

func (m *model) act(by, other Actor) {
	switch roll := m.random.IntN(100); {
	case roll < 40:
		m.playSolo(by)
	case roll < 44:
		climb := match.Settings{Mode: match.Solo, Level: engine.Custom, Spec: mini.Spec, Board: match.Classic, Ladder: true, Rung: 1 + m.random.IntN(5)}
		won := m.finish(by, m.start(by, climb), match.Chat, m.someTime())
		m.earn(Table{Contest: match.Ladder}, won, int64(climb.Rung), 0, m.guild)
	case roll < 62:
		m.playDaily(by)
	case roll < 66:
		for _, p := range m.players {
			m.playDaily(p)
		}
	case roll < 78:
		m.shareDaily(by)
	case roll < 86 && by != other:
		m.playDuel(by, other)
	case roll < 89:
		m.hidden[by.Player] = !m.hidden[by.Player]
		m.prefer(by, Preferences{HideName: m.hidden[by.Player]})
	case roll < 94:
		must(m.t, m.Strike(m.guild, by.Player))
		m.setStruck(m.guild, by.Player, true)
	case roll < 98:
		struck, err := m.Struck(m.guild)
		must(m.t, err)
		same(m.t, "the struck", struck, slices.Sorted(maps.Keys(m.struck[m.guild])))
		if len(struck) > 0 {
			p := pick(m.random, struck...)
			must(m.t, m.Lift(m.guild, p))
			m.setStruck(m.guild, p, false)
		}
	default:
		must(m.t, failure(m.Forget(by.Player, m.now)))
		m.forget(by.Player)
		maps.DeleteFunc(m.tallies, func(sort sortOfGame, _ match.Tally) bool { return sort.player == by.Player })
		delete(m.dailies, by.Player)
	}
}

// someTime is one of a few, so that ties are common.
func (m *model) someTime() time.Duration { return time.Duration(21+m.random.IntN(6)) * time.Second }

// finish wins a game, and gives what its entries should say besides their value.
func (m *model) finish(by Actor, g *Game, input match.Input, after time.Duration) Entry {
	m.winFrom(input, by, g, after)
	return Entry{Player: by.Player, Name: by.Name, At: m.now, Game: g.ID, ThreeBV: layoutOf(g.Match.Settings().Spec).ThreeBV()}
}

func (m *model) playSolo(by Actor) {
	s := settings(match.Solo, pick(m.random, modelLevels...))
	s.Board = pick(m.random, modelBoards...)
	g, sort := m.start(by, s), sortOfGame{by.Player, s.Level, s.Board}
	tally, took, input := m.tallies[sort], m.someTime(), pick(m.random, modelInputs...)
	tally.Games++
	switch m.random.IntN(10) {
	case 0:
		m.lose(by, g)
		tally.Streak = 0
	case 1:
		must(m.t, g.Match.Assist(by.Player, m.now, match.Hint))
		m.win(by, m.save(by, g), took)
		tally.Wins, tally.Streak = tally.Wins+1, 0
	case 2:
		m.win(by, g, 50*time.Millisecond)
		tally.Wins, tally.TooFast = tally.Wins+1, 50*time.Millisecond
	default:
		won := m.finish(by, g, input, took)
		tally.Wins, tally.Streak, tally.BestStreak = tally.Wins+1, tally.Streak+1, max(tally.BestStreak, tally.Streak+1)
		best, recent := &tally.Best, &tally.Recent
		if input == match.Tap {
			best, recent = &tally.TapBest, &tally.TapRecent
		}
		*recent = append(*recent, took)
		*best = slices.Min(*recent)
		m.earn(Table{Contest: match.Streaks, Level: s.Level, Board: s.Board}, won, int64(tally.Streak), 0, m.guild)
		for _, period := range []match.Span{match.AllTime, match.Month, match.Week} {
			table := Table{Contest: match.Times, Level: s.Level, Board: s.Board, Span: period, At: m.now, Input: input}
			m.earn(table, won, took.Milliseconds(), 0, m.guild)
		}
	}
	m.tallies[sort] = tally
}

// playDaily finishes the player's running attempt, or starts today's and most often finishes that.
func (m *model) playDaily(by Actor) {
	d := m.dailies[by.Player]
	if d == nil || d.game.Match.Over() || m.now.Sub(d.game.Match.Touched()) > 9*day {
		if a, err := m.DailyAttempts(match.Daily, by.Player, match.DayOf(m.now)); err != nil || a.Today != 0 || a.Erased {
			must(m.t, err)
			return
		}
		d = &dailyInPlay{game: m.daily(by), guilds: []uint64{0, m.guild}, input: pick(m.random, match.Chat, match.Chat, match.Chat, match.Tap)}
		m.dailies[by.Player] = d
		switch m.random.IntN(12) {
		case 0:
			m.win(by, d.game, time.Second) // too fast
			return
		case 1:
			m.lose(by, d.game)
			return
		case 2, 3:
			return
		}
	}
	won := m.finish(by, d.game, d.input, m.someTime())
	won.Value = m.now.Sub(d.began()).Milliseconds()
	d.ranked = &won
	m.countDaily(d, d.guilds...)
}

func (d *dailyInPlay) began() time.Time { return d.game.Match.Record().Created }

func (d *dailyInPlay) table(guild uint64) Table {
	return Table{Contest: match.Dailies, Guild: guild, At: d.began(), Input: d.input}
}

func (m *model) countDaily(d *dailyInPlay, guilds ...uint64) {
	if d.ranked != nil && !bygone(d.table(0), m.now, 0) {
		m.earn(d.table(0), *d.ranked, d.ranked.Value, guilds...)
	}
}

func (m *model) shareDaily(by Actor) {
	d := m.dailies[by.Player]
	if d == nil || m.now.Sub(d.began()) > 9*day {
		return
	}
	rank, err := m.EnterDaily(d.game.ID, m.guild, m.now)
	must(m.t, err)
	d.guilds = append(d.guilds, m.guild)
	m.countDaily(d, m.guild)
	same(m.t, "the rank of a shared daily", rank, entryOf(by.Player, m.standings(nameOf(d.table(m.guild)), false)).Rank)
}

func (m *model) playDuel(winner, loser Actor) {
	m.resign(loser, m.duel(winner, loser))
	if m.guild == 0 {
		return
	}
	table := Table{Contest: match.Duels, Guild: m.guild}
	takeRating := func(of Actor) int {
		if held := entryOf(of.Player, m.feats[table]); held.Player != 0 {
			m.feats[table] = without(of.Player, m.feats[table])
			return int(held.Value)
		}
		return match.StartingElo
	}
	won, lost := takeRating(winner), takeRating(loser)
	stake := match.EloStake(won, lost)
	for by, want := range map[Actor]int{winner: won + stake, loser: lost - stake} {
		m.earn(table, Entry{Player: by.Player, Name: by.Name, At: m.now}, int64(want), m.guild)
		rating, err := m.Value(Table{Contest: match.Duels, Guild: m.guild}, by.Player)
		must(m.t, err)
		same(m.t, "rating", int(rating), want)
	}
}

func (m *model) sweepAndCompare() {
	m.sweep()
	m.archive(m.now)
	asker := pick(m.random, m.players...)
	career, err := m.Career(asker.Player)
	must(m.t, err)
	for _, level := range modelLevels {
		for _, board := range modelBoards {
			want := m.tallies[sortOfGame{asker.Player, level, board}]
			want.Mode, want.Level, want.Board = match.Solo, level, board
			got := career.Tally(match.Solo, level, board)
			want.LastWin, want.Days, want.TapDays = got.LastWin, got.Days[:len(want.Recent)], got.TapDays[:len(want.TapRecent)]
			same(m.t, "tally", got, want)
		}
	}
	entries := 0
	for table := range m.feats {
		entries += len(m.standings(table, false)) + len(m.standings(table, true))
		m.compareTable(table, asker)
	}
	same(m.t, fmt.Sprint("entries in all at turn ", m.turn), m.check().Entries, entries)
}

func (m *model) compareTable(table Table, asker Actor) {
	const pageSize = 7
	all := m.standings(table, false)
	for i := range all {
		if table.Guild == 0 && m.hidden[all[i].Player] {
			all[i].Name = ""
		}
		if stored, _ := read(m.Store, func(t *txn) (bool, error) { return t.has(gamesBucket, idKey(all[i].Game)), nil }); !stored {
			all[i].Game = 0
		}
	}
	want := Page{
		Total: len(all), Own: entryOf(asker.Player, all),
		Archived: len(all) > 0 && m.archived[table], Struck: m.struck[table.Guild][asker.Player],
	}
	for offset := 0; offset <= len(all) && !m.t.Failed(); offset += pageSize {
		want.Entries = append([]Entry(nil), all[offset:min(offset+pageSize, len(all))]...)
		page, err := m.Leaderboard(table, asker.Player, offset, pageSize)
		must(m.t, err)
		same(m.t, fmt.Sprintf("turn %d, offset %d of %+v", m.turn, offset, table), page, want)
	}
}
