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
	Contest match.Contest
	// Span is AllTime where the contest offers no choice.
	Span  match.Span
	Level engine.Level
	Board match.Board
	Scope Scope
	Page  int // from zero
	Input match.Input
	// Day lies in the day, week or month that is meant. Zero means the current one.
	Day match.Day
}

// tableName is a line of the leaderboard's menu.
type tableName struct {
	contest match.Contest
	// span is as a Query has it.
	span  match.Span
	emoji string
	// key names the current table, and title a table of any date.
	key, title string
}

var tableNames = []tableName{
	{match.Times, match.AllTime, "🏆", "table.all-time", "table.all-time"},
	{match.Times, match.Month, "🗓️", "table.month", "table.all-time"},
	{match.Times, match.Week, "⏱️", "table.week", "table.all-time"},
	{match.Dailies, match.AllTime, "📅", "table.daily", "table.any-daily"},
	{match.Seasons, match.AllTime, "👑", "table.season", "table.any-season"},
	{match.Puzzles, match.AllTime, "🧩", "table.puzzles", "table.puzzles"},
	{match.DailyPuzzles, match.AllTime, "🧩", "table.daily-puzzle", "puzzle.daily"},
	{match.Duels, match.AllTime, "⚔️", "table.duels", "table.duels"},
	{match.Streaks, match.AllTime, "🔥", "table.streak", "table.streak"},
	{match.Ladder, match.AllTime, "📈", "table.ladder", "table.ladder"},
}

// name is zero for a query that is not Valid.
func (q Query) name() tableName {
	for _, name := range tableNames {
		if name.contest == q.Contest && name.span == q.Span {
			return name
		}
	}
	return tableName{}
}

func (q Query) rules() match.ContestRules { return q.Contest.Rules() }

// span is that of the table, whether or not it was chosen.
func (q Query) span() match.Span { return q.rules().SpanFor(q.Span) }

// Valid reports whether such a leaderboard exists.
func (q Query) Valid() bool {
	const lastDay = 1 << 20
	return q.name() != tableName{} && slices.Contains(engine.Levels(), q.Level) && slices.Contains(match.Boards(), q.Board) &&
		(q.Scope == Server || q.Scope == Global && !q.rules().ServerOnly) && q.Page >= 0 && q.Page < mostPages &&
		(q.Input == match.Chat || q.Input == match.Tap) && q.Day >= 0 && q.Day < lastDay
}

// String gives six parts, such as "times.all.beginner.no-guess.server.0", and
// then the input and the day unless both are zero.
func (q Query) String() string {
	text := fmt.Sprintf("%s.%s.%s.%s.%s.%d", q.Contest, q.Span, q.Level, q.Board, q.Scope, q.Page)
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
		match.Contest(parts[0]), match.Span(parts[1]), engine.Level(parts[2]), match.Board(parts[3]), Scope(parts[4]),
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
		Contest: q.Contest, Guild: q.Scope.Guild(guild), Level: q.Level, Board: q.Board, Span: q.Span, At: q.day(now).Start(), Input: q.Input,
	}
}

// day lies in the table's period, and never in the future.
func (q Query) day(now time.Time) match.Day {
	today := match.DayOf(now)
	return min(cmp.Or(q.Day, today), today)
}

// age counts the periods from the table's to the current one.
func (q Query) age(now time.Time) int { return q.span().Between(q.day(now), match.DayOf(now)) }
