package storage

import (
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	bolt "go.etcd.io/bbolt"
)

// bucket is one of the file's ordered maps. Numbers in keys are big-endian and
// eight bytes long, except that a day has four. Links and the journal store
// a bucket's value, so a new bucket goes at the end.
type bucket byte

// The buckets, each as key → value.
const (
	gamesBucket    bucket = iota // game → record
	profilesBucket               // player → record
	careersBucket                // player → record
	dailiesBucket                // day → record
	attemptsBucket               // day, player → game, or zero once forgotten
	seatsBucket                  // player, role, game
	coopsBucket                  // channel, ^game; running games only, newest first
	dueBucket                    // time, game; the game does not expire before that time
	currentBucket                // player, channel → request, game
	boardsBucket                 // game, channel → message; see also postedKey
	linksBucket                  // game, bucket, key; each seats, coops, due and current key of the game
	ranksBucket                  // table, tier, place → count; see ranking
	entriesBucket                // player, table, place → record of its win, or nothing

	// Format 2 adds these.
	strikesBucket       // guild, player → last day of the seasons that were final by then, or nothing
	dailyGuildsBucket   // day, player, guild; where a running attempt is to count
	forgettingBucket    // player → time; a Forget that has steps left
	racesBucket         // race → record
	jobsBucket          // kind, time, race or guild; named for the jobs that it held first
	entrantsBucket      // player, race
	commandGuildsBucket // guild; it holds development commands
	serversBucket       // guild → record

	// Format 3 adds the daily puzzle's twins of dailiesBucket, attemptsBucket and dailyGuildsBucket.
	puzzlesBucket
	puzzleAttemptsBucket
	puzzleGuildsBucket

	// Format 4 adds these.
	uptimeBucket   // uptimeKey → record
	holdersBucket  // player, guild; the bot has given them its champion's role
	turnoutsBucket // day, guild → record; see turnoutKey
	bucketCount
)

var bucketNames = [bucketCount]string{
	"games", "profiles", "careers", "dailies", "attempts", "seats", "coops",
	"due", "current", "boards", "links", "ranks", "entries",
	"strikes", "daily guilds", "forgetting", "races", "race due", "entrants",
	"command guilds", "servers",
	"puzzles", "puzzle attempts", "puzzle guilds",
	"uptime", "role holders", "turnouts",
}

// The format's version is a number under this key, in a bucket of its own.
var formatBucket, formatKey = []byte("minesweeper"), []byte("format")

var errForeign = errors.New("not a Minesweeper database")

// readFormat gives the file's format, and refuses one that this release cannot use.
func readFormat(tx *bolt.Tx) (int, error) {
	if first, _ := tx.Cursor().First(); first == nil {
		return 0, nil
	}
	b := tx.Bucket(formatBucket)
	if b == nil {
		return 0, errForeign
	}
	switch format := number(b.Get(formatKey)); {
	case format == 0:
		return 0, fmt.Errorf("%w: it has no format version", ErrDamaged)
	case format > uint64(len(migrations)):
		return 0, fmt.Errorf("written by a newer release (format %d, but this one reads up to %d)", format, len(migrations))
	case upgradeBegun(tx):
		return int(format) - 1, nil
	case format < uint64(len(migrations)):
		return int(format), nil
	}
	for _, name := range bucketNames {
		if tx.Bucket([]byte(name)) == nil {
			return 0, fmt.Errorf("%w: bucket %q is missing", ErrDamaged, name)
		}
	}
	return len(migrations), nil
}

// key is a key or a short value. Each method gives a longer copy.
type key []byte

const idSize, daySize = 8, 4

func idKey[T ~uint64](id T) key { return key{}.id(uint64(id)) }

func dayKey[T ~int](day T) key { return binary.BigEndian.AppendUint32(nil, uint32(max(day, 0))) }

func (k key) add(more ...byte) key {
	return append(append(make(key, 0, len(k)+len(more)), k...), more...)
}

func (k key) id(id uint64) key {
	var bytes [idSize]byte
	binary.BigEndian.PutUint64(bytes[:], id)
	return k.add(bytes[:]...)
}

func (k key) time(t time.Time) key { return k.id(uint64(max(t.UnixMilli(), 0))) }

// lastID reads the number that ends the key.
func (k key) lastID() uint64 { return number(k[max(0, len(k)-idSize):]) }

// number reads a big-endian number of any length. A missing value is zero.
func number(bytes []byte) (n uint64) {
	for _, b := range bytes {
		n = n<<8 | uint64(b)
	}
	return n
}
