package storage

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

// A value is stored as its index in one of these lists, so they may only grow at the end.
var (
	modeCodes = []match.Mode{
		match.Solo, match.Daily, match.Coop, match.Duel, match.Race, match.Puzzle, match.DailyPuzzle, match.Lesson, match.Practice, match.Retry,
		match.Drill, match.Rival,
	}
	levelCodes    = []engine.Level{"", engine.Mini, engine.Beginner, engine.Intermediate, engine.Expert, engine.Custom}
	boardCodes    = []match.Board{"", match.NoGuess, match.Classic, match.Hard, match.Think}
	stateCodes    = []match.State{"", match.Invited, match.Running, match.Won, match.Lost, match.Resigned, match.Retired, match.Cancelled}
	aidCodes      = []match.Aid{"", match.FullSet, match.Hint, match.Odds, match.Undo}
	inputCodes    = []match.Input{match.Chat, match.Tap}
	actionCodes   = []engine.Action{engine.Open, engine.Flag, engine.Unflag, engine.Chord}
	displayCodes  = []Display{"", Emoji, Image}
	controlsCodes = []Controls{"", Buttons, Menus}
	spanCodes     = []match.Span{match.AllTime, match.Month, match.Week}
	contestCodes  = []match.Contest{
		match.Times, match.Dailies, match.Duels, match.Streaks, match.Ladder, match.Seasons, match.Puzzles, match.DailyPuzzles,
	}
)

var errChecksum = fmt.Errorf("%w: wrong checksum", ErrDamaged)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// checksum covers the key too, so that a record cannot pass for another.
func checksum(k key, body []byte) uint32 {
	return crc32.Update(crc32.Checksum(k, castagnoli), castagnoli, body)
}

// codec writes or reads a record: its fixed fields, any optional ones, then a
// checksum. Each kind of record has one function that lists its fields for both
// directions. Writing never stores through the pointers. The first error sticks.
type codec struct {
	data    []byte // written so far, or left to read
	reading bool
	err     error
}

func encode(k key, fields func(*codec)) ([]byte, error) {
	c := codec{data: make([]byte, 0, 512)}
	fields(&c)
	return binary.BigEndian.AppendUint32(c.data, checksum(k, c.data)), c.err
}

// decode gives ErrNotFound for a nil record, and ErrDamaged for a bad one.
func decode(k key, record []byte, fields func(*codec)) error {
	end := len(record) - crc32.Size
	switch {
	case record == nil:
		return ErrNotFound
	case end < 0 || binary.BigEndian.Uint32(record[end:]) != checksum(k, record[:end]):
		return errChecksum
	}
	c := codec{data: record[:end], reading: true}
	if fields(&c); c.err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, c.err)
	}
	return nil
}

func (t *txn) load(b bucket, k key, fields func(*codec)) error { return decode(k, t.get(b, k), fields) }

func (t *txn) store(b bucket, k key, fields func(*codec)) error {
	record, err := encode(k, fields)
	if err == nil {
		t.put(b, k, record)
	}
	return err
}

func (c *codec) fail(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
}

// take reads the next bytes, or zeros past the end.
func (c *codec) take(n int) (taken []byte) {
	if n > len(c.data) {
		c.fail("the record ends early")
		return make([]byte, n)
	}
	taken, c.data = c.data[:n], c.data[n:]
	return taken
}

// uvarint writes n, or reads a number. Either way it returns the one stored.
func (c *codec) uvarint(n uint64) uint64 {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, n)
		return n
	}
	n, size := binary.Uvarint(c.data)
	if size <= 0 {
		c.fail("the record ends early")
		return 0
	}
	c.data = c.data[size:]
	return n
}

// varint is uvarint with the sign in the lowest bit.
func (c *codec) varint(n int64) int64 {
	folded := c.uvarint(uint64(n<<1 ^ n>>63))
	return int64(folded>>1) ^ -int64(folded&1)
}

// optional is how a record grows. After the fixed fields come groups of a tag,
// a length and some fields, in rising order of tag. A group is written only if
// it is wanted, and a record without it leaves its fields zero. A released tag
// never changes its fields, and is never used again.
func (c *codec) optional(tag uint64, wanted bool, fields func()) {
	if !c.reading {
		if wanted {
			c.uvarint(tag)
			start := len(c.data)
			fields()
			c.data = slices.Insert(c.data, start, binary.AppendUvarint(nil, uint64(len(c.data)-start))...)
		}
		return
	}
	for len(c.data) > 0 && c.err == nil {
		if next, _ := binary.Uvarint(c.data); next > tag {
			return
		}
		found := c.uvarint(0) == tag
		if group := c.take(c.length(0)); found {
			rest := c.data
			c.data = group
			fields()
			c.data = rest
			return
		}
	}
}

func set[T any](c *codec, field *T, value T) {
	if c.reading {
		*field = value
	}
}

func (c *codec) ints(fields ...*int) {
	for _, field := range fields {
		set(c, field, int(c.varint(int64(*field))))
	}
}

func (c *codec) ids(fields ...*uint64) {
	for _, field := range fields {
		set(c, field, c.uvarint(*field))
	}
}

// flags packs its fields into one number, the first in the lowest bit.
func (c *codec) flags(fields ...*bool) {
	var bits uint64
	for i, field := range fields {
		bits |= bit(*field) << i
	}
	bits = c.uvarint(bits)
	for i, field := range fields {
		set(c, field, bits>>i&1 == 1)
	}
}

func bit(on bool) uint64 {
	if on {
		return 1
	}
	return 0
}

func (c *codec) cell(field *engine.Cell) { c.ints(&field.Column, &field.Row) }

func (c *codec) cells(field *[]engine.Cell, size engine.Size) {
	list(c, field, func(cell *engine.Cell) {
		if c.cell(cell); !size.Contains(*cell) {
			c.fail("%v is off the board", *cell)
		}
	})
}

func (c *codec) duration(field *time.Duration) {
	set(c, field, time.Duration(c.varint(field.Milliseconds()))*time.Millisecond)
}

// time stores the milliseconds since an earlier time, which keeps the number short.
func (c *codec) time(field *time.Time, since time.Time) {
	base := since.UnixMilli()
	set(c, field, time.UnixMilli(base+c.varint(field.UnixMilli()-base)).UTC())
}

func (c *codec) timeOrZero(field *time.Time) {
	present := !field.IsZero()
	if c.flags(&present); present {
		c.time(field, time.UnixMilli(0))
	}
}

// length is a count of things that each take a byte or more.
func (c *codec) length(n int) int {
	stored := c.uvarint(uint64(n))
	if c.reading && stored > uint64(len(c.data)) {
		c.fail("a list is longer than its record")
		return 0
	}
	return int(stored)
}

func (c *codec) text(field *string) {
	if n := c.length(len(*field)); c.reading {
		*field = string(c.take(n))
	} else {
		c.data = append(c.data, *field...)
	}
}

func list[T any](c *codec, field *[]T, item func(*T)) {
	if n := c.length(len(*field)); c.reading && n > 0 {
		*field = make([]T, n)
	}
	for i := range *field {
		item(&(*field)[i])
	}
}

func enum[T ~string](c *codec, field *T, codes []T) {
	switch code := c.uvarint(uint64(slices.Index(codes, *field))); {
	case code < uint64(len(codes)):
		set(c, field, codes[code])
	case c.reading:
		c.fail("unknown %T number %d", *field, code)
	default:
		c.fail("unknown %T %q", *field, *field)
	}
}

func (c *codec) spec(field *engine.Spec) {
	c.ints(&field.Columns, &field.Rows, &field.Mines)
	if err := field.Validate(); err != nil {
		c.fail("%w", err)
	}
}

// mines stores a bit for each cell in reading order, the first in the lowest bit.
func (c *codec) mines(field *[]engine.Cell, spec engine.Spec) {
	if c.err != nil {
		return
	}
	size := (spec.Cells() + 7) / 8
	if !c.reading {
		start := len(c.data)
		c.data = append(c.data, make([]byte, size)...)
		for _, mine := range *field {
			i := spec.Index(mine)
			c.data[start+i/8] |= 1 << (i % 8)
		}
		return
	}
	*field = make([]engine.Cell, 0, spec.Mines)
	for i, bitmap := 0, c.take(size); i < spec.Cells(); i++ {
		if bitmap[i/8]>>(i%8)&1 == 1 {
			*field = append(*field, spec.CellAt(i))
		}
	}
}
