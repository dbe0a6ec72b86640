package storage

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

// Contest is what a table ranks.
type Contest string

// The contests.
const (
	Times        Contest = "times"        // best solo time, in milliseconds
	Dailies      Contest = "daily"        // one day's time, in milliseconds
	Duels        Contest = "duels"        // Elo rating; the global table is always empty
	Streaks      Contest = "streak"       // longest run of unassisted solo wins
	Ladder       Contest = "ladder"       // highest rung of Harder
	Seasons      Contest = "season"       // one month's points from the dailies of both inputs
	Puzzles      Contest = "puzzles"      // puzzle rating
	DailyPuzzles Contest = "daily-puzzle" // one day's mark, in milliseconds: see match.SplitMark
)

// Period is the span of a table of times. The empty Period is AllTime.
type Period string

// The periods. Months and weeks are UTC, and weeks start on Monday.
const (
	AllTime Period = "all"
	Month   Period = "month"
	Week    Period = "week"
)

// Table names a leaderboard. Fields that do not apply to its contest are ignored.
type Table struct {
	Contest Contest
	// Guild is zero for the global table.
	Guild uint64
	// Level and Board apply to Times and Streaks, and Period to Times.
	Level  engine.Level
	Board  match.Board
	Period Period
	// At picks the week, the month or the daily's day.
	At time.Time
	// Input applies to Times and Dailies.
	Input match.Input
}

// A contest is stored as its index in this list, so it may only grow at the end.
var storedContests = []Contest{Times, Dailies, Duels, Streaks, Ladder, Seasons, Puzzles, DailyPuzzles}

// tableID is a table's part of a key: the last day that it covers, which puts
// those to be swept first, then its guild, contest, period, level and board.
// The period shares its byte with the table's traits.
type tableID key

const (
	contestByte = daySize + idSize
	periodByte  = contestByte + 1
	tableIDSize = contestByte + 4
)

// trait sets a table apart from the plain one of its contest and period.
type trait byte

const (
	tapTrait trait = 0x10 << iota
	// struckTrait marks the unseen twin of a table, where the entries of struck players wait.
	struckTrait
	// archivedTrait marks the top ten of a past period. Its last day is archiveDays later.
	archivedTrait
)

const (
	forever match.Day = math.MaxInt32
	// graceDays keeps a day's data past its end, for attempts that run over midnight.
	graceDays = 1
	// archiveDays is the longest that 13 months can be.
	archiveDays = 366 + 31
	// topPlaces is a table's first page, and all that is kept of a past period.
	topPlaces = 10
)

func (t Table) id() (tableID, error) {
	if t.Contest != Times || t.Period == "" {
		t.Period = AllTime
	}
	if t.Contest != Times && t.Contest != Streaks {
		t.Level, t.Board = "", ""
	}
	if !t.Contest.timed() {
		t.Input = match.Chat
	}
	contest, badContest := codeOf(t.Contest, storedContests)
	period, badPeriod := codeOf(t.Period, periodCodes)
	level, badLevel := codeOf(t.Level, levelCodes)
	board, badBoard := codeOf(t.Board, boardCodes)
	_, badInput := codeOf(t.Input, inputCodes)
	id := tableID(dayKey(t.lastDay()).id(t.Guild).add(contest, period, level, board))
	return id.with(tapTrait, t.Input == match.Tap), errors.Join(badContest, badPeriod, badLevel, badBoard, badInput)
}

// timed contests rank the lowest value first, and each input apart.
func (c Contest) timed() bool { return c == Times || c == Dailies }

func codeOf[T ~string](value T, codes []T) (byte, error) {
	if code := slices.Index(codes, value); code >= 0 {
		return byte(code), nil
	}
	return 0, fmt.Errorf("unknown %T %q", value, value)
}

func (t Table) lastDay() match.Day {
	at := t.At.UTC()
	switch {
	case t.Contest == Dailies, t.Contest == DailyPuzzles:
		return match.DayOf(at)
	case t.Period == Week:
		return match.DayOf(at) + match.Day(7-at.Weekday())%7
	case t.Period == Month, t.Contest == Seasons:
		return match.DayOf(at).SeasonEnd()
	}
	return forever
}

// dayExpired reports whether a key that starts with a day is due to be swept.
func dayExpired(k key, now time.Time) bool {
	return int64(number(k[:daySize]))+graceDays < int64(match.DayOf(now))
}

// contest is empty for a damaged key.
func (id tableID) contest() Contest {
	if code := int(id[contestByte]); code < len(storedContests) {
		return storedContests[code]
	}
	return ""
}

func (id tableID) has(t trait) bool { return id[periodByte]&byte(t) != 0 }

func (id tableID) with(t trait, on bool) tableID {
	changed := slices.Clone(id)
	if changed[periodByte] &^= byte(t); on {
		changed[periodByte] |= byte(t)
	}
	return changed
}

// lastDay is the end of the table's period, whether or not it is archived.
func (id tableID) lastDay() match.Day {
	day := match.Day(number(id[:daySize]))
	if id.has(archivedTrait) {
		return day - archiveDays
	}
	return day
}

func (id tableID) archive() tableID {
	return tableID(dayKey(id.lastDay()+archiveDays).add(id[daySize:]...)).with(archivedTrait, true)
}

func (id tableID) guild() uint64 { return number(id[daySize:][:idSize]) }

// place is an entry as bytes that sort best first: value, time, player.
type place key

const placeSize = 3 * idSize

func (p place) player() match.Player { return match.Player(key(p).lastID()) }

func (p place) time() time.Time { return time.UnixMilli(int64(number(p[idSize:][:idSize]))).UTC() }

// sortMask makes the table's values sort best first, and turns them back.
func (id tableID) sortMask() uint64 {
	if c := id.contest(); c.timed() || c == DailyPuzzles {
		return 1 << 63
	}
	return 1<<63 - 1
}

func (id tableID) place(value int64, at time.Time, p match.Player) place {
	return place(idKey(uint64(value) ^ id.sortMask()).time(at).id(uint64(p)))
}

func (id tableID) value(p place) int64 { return int64(number(p[:idSize]) ^ id.sortMask()) }
