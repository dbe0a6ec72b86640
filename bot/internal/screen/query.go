package screen

import (
	"cmp"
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

// mostPages keeps the offset of a page far from overflowing.
const mostPages = 1 << 24

// Scope says whose results a leaderboard holds.
type Scope string

// The scopes.
const (
	Server Scope = "server"
	Global Scope = "global"
)

// Guild gives the store's name for the scope, for someone who is in a server.
func (s Scope) Guild(here uint64) uint64 {
	if s == Server {
		return here
	}
	return 0
}

// Query picks a page of a leaderboard. It keeps choices that its contest does
// not use, so that they survive a trip through the menu.
type Query struct {
	Contest storage.Contest
	Period  storage.Period
	Level   engine.Level
	Board   match.Board
	Scope   Scope
	Page    int // from zero
	Input   match.Input
	// Day lies in the day, week or month that is meant. Zero means the current one.
	Day match.Day
}

// contest is a line of the leaderboard's menu.
type contest struct {
	contest storage.Contest
	period  storage.Period
	span    span
	emoji   string
	// key names the current table, and title a table of any date.
	key, title string
}

var contests = []contest{
	{storage.Times, storage.AllTime, forever, "🏆", "table.all-time", "table.all-time"},
	{storage.Times, storage.Month, oneMonth, "🗓️", "table.month", "table.all-time"},
	{storage.Times, storage.Week, oneWeek, "⏱️", "table.week", "table.all-time"},
	{storage.Dailies, storage.AllTime, oneDay, "📅", "table.daily", "table.any-daily"},
	{storage.Seasons, storage.AllTime, oneMonth, "👑", "table.season", "table.any-season"},
	{storage.Puzzles, storage.AllTime, forever, "🧩", "table.puzzles", "table.puzzles"},
	{storage.DailyPuzzles, storage.AllTime, oneDay, "🧩", "table.daily-puzzle", "puzzle.daily"},
	{storage.Duels, storage.AllTime, forever, "⚔️", "table.duels", "table.duels"},
	{storage.Streaks, storage.AllTime, forever, "🔥", "table.streak", "table.streak"},
	{storage.Ladder, storage.AllTime, forever, "📈", "table.ladder", "table.ladder"},
}

// contest is zero for a query that is not Valid.
func (q Query) contest() contest {
	for _, c := range contests {
		if c.contest == q.Contest && c.period == q.Period {
			return c
		}
	}
	return contest{}
}

func (q Query) byLevel() bool { return q.Contest == storage.Times || q.Contest == storage.Streaks }

func (q Query) byInput() bool { return q.Contest == storage.Times || q.Contest == storage.Dailies }

// Valid reports whether such a leaderboard exists.
func (q Query) Valid() bool {
	const lastDay = 1 << 20
	return q.contest() != contest{} && slices.Contains(engine.Levels(), q.Level) && slices.Contains(match.Boards(), q.Board) &&
		(q.Scope == Server || q.Scope == Global && q.Contest != storage.Duels) && q.Page >= 0 && q.Page < mostPages &&
		(q.Input == match.Chat || q.Input == match.Tap) && q.Day >= 0 && q.Day < lastDay
}

// String gives six parts, such as "times.all.beginner.no-guess.server.0", and
// then the input and the day unless both are zero.
func (q Query) String() string {
	text := fmt.Sprintf("%s.%s.%s.%s.%s.%d", q.Contest, q.Period, q.Level, q.Board, q.Scope, q.Page)
	if q.Input != match.Chat || q.Day != 0 {
		text += fmt.Sprintf(".%s.%d", cmp.Or(q.Input, chatInput), q.Day)
	}
	return text
}

// chatInput spells match.Chat, which is empty, in options and custom IDs.
const chatInput = "chat"

// ParseInput reads "chat" or "tap". Anything else makes a Query that is not Valid.
func ParseInput(text string) match.Input {
	if text == chatInput {
		return match.Chat
	}
	return match.Input(text)
}

// ParseQuery is the inverse of Query.String, for a valid query.
func ParseQuery(text string) (q Query, ok bool) {
	parts := strings.Split(text, ".")
	if len(parts) == 6 {
		parts = append(parts, chatInput, "0")
	}
	if len(parts) != 8 {
		return Query{}, false
	}
	page, badPage := strconv.Atoi(parts[5])
	day, badDay := strconv.Atoi(parts[7])
	q = Query{
		storage.Contest(parts[0]), storage.Period(parts[1]), engine.Level(parts[2]), match.Board(parts[3]), Scope(parts[4]),
		page, ParseInput(parts[6]), match.Day(day),
	}
	if badPage != nil || badDay != nil || !q.Valid() {
		return Query{}, false
	}
	return q, true
}

// Table gives the stored table that the query means in a server, at an instant.
func (q Query) Table(guild uint64, now time.Time) storage.Table {
	return storage.Table{
		Contest: q.Contest, Guild: q.Scope.Guild(guild), Level: q.Level, Board: q.Board, Period: q.Period, At: q.day(now).Start(), Input: q.Input,
	}
}

// day lies in the table's period, and never in the future.
func (q Query) day(now time.Time) match.Day {
	today := match.DayOf(now)
	return min(cmp.Or(q.Day, today), today)
}

// age counts the periods from the table's to the current one.
func (q Query) age(now time.Time) int { return q.contest().span.between(q.day(now), match.DayOf(now)) }
