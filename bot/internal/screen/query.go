package screen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// PageSize is the number of entries on a page of a leaderboard.
const PageSize = 10

// Scope says whose results a leaderboard holds.
type Scope string

// The scopes.
const (
	Server Scope = "server"
	Global Scope = "global"
)

// Query picks a page of a leaderboard. It keeps choices that its contest does
// not use, so that they survive a trip through the menu.
type Query struct {
	Contest storage.Contest
	Period  storage.Period
	Level   engine.Level
	Board   match.Board
	Scope   Scope
	Page    int // from zero
}

// contest is a line of the leaderboard's menu.
type contest struct {
	contest    storage.Contest
	period     storage.Period
	emoji, key string
}

var contests = []contest{
	{storage.Times, storage.AllTime, "🏆", "table.all-time"},
	{storage.Times, storage.Month, "🗓️", "table.month"},
	{storage.Times, storage.Week, "⏱️", "table.week"},
	{storage.Dailies, storage.AllTime, "📅", "table.daily"},
	{storage.Duels, storage.AllTime, "⚔️", "table.duels"},
	{storage.Streaks, storage.AllTime, "🔥", "table.streak"},
	{storage.Ladder, storage.AllTime, "📈", "table.ladder"},
}

func (q Query) contestIndex() int {
	return slices.IndexFunc(contests, func(c contest) bool { return c.contest == q.Contest && c.period == q.Period })
}

func (q Query) byLevel() bool { return q.Contest == storage.Times || q.Contest == storage.Streaks }

// Valid reports whether such a leaderboard exists.
func (q Query) Valid() bool {
	const mostPages = 1 << 24
	return q.contestIndex() >= 0 && slices.Contains(engine.Levels(), q.Level) && (q.Board == match.NoGuess || q.Board == match.Classic) &&
		(q.Scope == Server || q.Scope == Global && q.Contest != storage.Duels) && q.Page >= 0 && q.Page < mostPages
}

func (q Query) String() string {
	return fmt.Sprintf("%s.%s.%s.%s.%s.%d", q.Contest, q.Period, q.Level, q.Board, q.Scope, q.Page)
}

// ParseQuery is the inverse of Query.String, for a valid query.
func ParseQuery(text string) (q Query, ok bool) {
	parts := strings.Split(text, ".")
	if len(parts) != 6 {
		return Query{}, false
	}
	page, err := strconv.Atoi(parts[5])
	q = Query{storage.Contest(parts[0]), storage.Period(parts[1]), engine.Level(parts[2]), match.Board(parts[3]), Scope(parts[4]), page}
	if err != nil || !q.Valid() {
		return Query{}, false
	}
	return q, true
}

// Table gives the stored table that the query means in a server, at an instant.
func (q Query) Table(guild uint64, now time.Time) storage.Table {
	table := storage.Table{Contest: q.Contest, Level: q.Level, Board: q.Board, Period: q.Period, At: now}
	if q.Scope == Server {
		table.Guild = guild
	}
	return table
}
