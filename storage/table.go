package storage

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

// Table names a leaderboard. Fields that do not apply to its contest are ignored.
type Table struct {
	Contest match.Contest
	// Guild is zero for the global table.
	Guild uint64
	Level engine.Level
	Board match.Board
	Span  match.Span
	// At picks the period.
	At    time.Time
	Input match.Input
}

// tableID is a table's part of a key: the last day that it covers, which puts
// those to be swept first, then its guild, contest, span, level and board.
// The span shares its byte with the table's traits.
type tableID key

const (
	contestByte = daySize + idSize
	spanByte    = contestByte + 1
	tableIDSize = contestByte + 4
)

// trait sets a table apart from the plain one of its contest and span.
type trait byte

const (
	tapTrait trait = 0x10 << iota
	// struckTrait marks the unseen twin of a table, where the entries of struck players wait.
	struckTrait
	// archivedTrait marks the top ten of a past period. Its last day is archiveDays later.
	archivedTrait
)

const (
	// graceDays keeps a day's data past its end, for attempts that run over midnight.
	graceDays = 1
	// archiveDays is the longest that 13 months can be.
	archiveDays = 366 + 31
	// topPlaces is a table's first page, and all that is kept of a past period.
	topPlaces = 10
)

func (t Table) id() (tableID, error) {
	rules := t.Contest.Rules()
	lastDay := rules.SpanFor(t.Span).End(match.DayOf(t.At))
	if !rules.BySpan || t.Span == "" {
		t.Span = match.AllTime
	}
	if !rules.ByLevel {
		t.Level, t.Board = "", ""
	}
	if !rules.ByInput {
		t.Input = match.Chat
	}
	contest, badContest := codeOf(t.Contest, contestCodes)
	span, badSpan := codeOf(t.Span, spanCodes)
	level, badLevel := codeOf(t.Level, levelCodes)
	board, badBoard := codeOf(t.Board, boardCodes)
	_, badInput := codeOf(t.Input, inputCodes)
	id := tableID(dayKey(lastDay).id(t.Guild).add(contest, span, level, board))
	return id.with(tapTrait, t.Input == match.Tap), errors.Join(badContest, badSpan, badLevel, badBoard, badInput)
}

// mustID is id for a table whose parts come from the code or a stored match, and so are valid.
func (t Table) mustID() tableID {
	id, _ := t.id()
	return id
}

func codeOf[T ~string](value T, codes []T) (byte, error) {
	if code := slices.Index(codes, value); code >= 0 {
		return byte(code), nil
	}
	return 0, fmt.Errorf("unknown %T %q", value, value)
}

// dayExpired reports whether a key that starts with a day is due to be swept.
func dayExpired(k key, now time.Time) bool {
	return int64(number(k[:daySize]))+graceDays < int64(match.DayOf(now))
}

// contest is empty for a damaged key.
func (id tableID) contest() match.Contest {
	if code := int(id[contestByte]); code < len(contestCodes) {
		return contestCodes[code]
	}
	return ""
}

func (id tableID) rules() match.ContestRules { return id.contest().Rules() }

func (id tableID) has(t trait) bool { return id[spanByte]&byte(t) != 0 }

func (id tableID) with(t trait, on bool) tableID {
	changed := slices.Clone(id)
	if changed[spanByte] &^= byte(t); on {
		changed[spanByte] |= byte(t)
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
	if id.rules().Order == match.LowestFirst {
		return 1 << 63
	}
	return 1<<63 - 1
}

func (id tableID) place(value int64, at time.Time, p match.Player) place {
	return place(idKey(uint64(value) ^ id.sortMask()).time(at).id(uint64(p)))
}

func (id tableID) value(p place) int64 { return int64(number(p[:idSize]) ^ id.sortMask()) }
