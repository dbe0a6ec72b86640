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
	Times   Contest = "times"  // best solo time, in milliseconds
	Dailies Contest = "daily"  // one day's time, in milliseconds
	Duels   Contest = "duels"  // Elo rating; the global table is always empty
	Streaks Contest = "streak" // longest run of unassisted solo wins
	Ladder  Contest = "ladder" // highest rung of Harder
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
}

// tableID is a table's part of a key: the last day that it covers, which puts
// those to be swept first, then its guild, contest, period, level and board.
type tableID key

const tableIDSize = daySize + idSize + 4

const (
	forever match.Day = math.MaxInt32
	// graceDays keeps a day's data past its end, for attempts that run over midnight.
	graceDays = 1
)

func (t Table) id() (tableID, error) {
	if t.Contest != Times || t.Period == "" {
		t.Period = AllTime
	}
	if t.Contest != Times && t.Contest != Streaks {
		t.Level, t.Board = "", ""
	}
	contest, badContest := codeOf(t.Contest, contestCodes)
	period, badPeriod := codeOf(t.Period, periodCodes)
	level, badLevel := codeOf(t.Level, levelCodes)
	board, badBoard := codeOf(t.Board, boardCodes)
	return tableID(dayKey(t.lastDay()).id(t.Guild).add(contest, period, level, board)),
		errors.Join(badContest, badPeriod, badLevel, badBoard)
}

func codeOf[T ~string](value T, codes []T) (byte, error) {
	if code := slices.Index(codes, value); code >= 0 {
		return byte(code), nil
	}
	return 0, fmt.Errorf("unknown %T %q", value, value)
}

func (t Table) lastDay() match.Day {
	at := t.At.UTC()
	switch {
	case t.Contest == Dailies:
		return match.DayOf(at)
	case t.Period == Week:
		return match.DayOf(at) + match.Day(7-at.Weekday())%7
	case t.Period == Month:
		return match.DayOf(time.Date(at.Year(), at.Month()+1, 0, 0, 0, 0, 0, time.UTC))
	}
	return forever
}

// dayExpired reports whether a key that starts with a day is due to be swept.
func dayExpired(k key, now time.Time) bool {
	return int64(number(k[:daySize]))+graceDays < int64(match.DayOf(now))
}

func (id tableID) expired(now time.Time) bool { return dayExpired(key(id), now) }

func (id tableID) guild() uint64 { return number(id[daySize:][:idSize]) }

// place is an entry as bytes that sort best first: value, time, player.
type place key

const placeSize = 3 * idSize

func (p place) player() match.Player { return match.Player(key(p).lastID()) }

// order is the mask that makes the table's values sort best first, and turns them back.
func (id tableID) order() uint64 {
	if contest := contestCodes[id[daySize+idSize]]; contest == Times || contest == Dailies {
		return 1 << 63
	}
	return 1<<63 - 1
}

func (id tableID) place(value int64, at time.Time, p match.Player) place {
	return place(idKey(uint64(value) ^ id.order()).time(at).id(uint64(p)))
}

func (id tableID) value(p place) int64 { return int64(number(p[:idSize]) ^ id.order()) }
