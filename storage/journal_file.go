package storage

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A journal is a run of files in the backups folder, each named for its database and
// its first commit. A file is a run of entries: a length, a checksum of that length,
// and a record.
const entryHeaderSize = 8

// journalEntry is one commit. It applies only to a file that has reached exactly the commit before.
type journalEntry struct {
	before, commit Commit
	changes        []change
}

func (e *journalEntry) fields(c *codec) {
	e.before.fields(c)
	e.commit.fields(c)
	list(c, &e.changes, func(ch *change) { ch.fields(c) })
}

// appendTo adds the entry's bytes to a buffer.
func (e *journalEntry) appendTo(buffer []byte, database uint64) []byte {
	record, _ := encode(idKey(database), e.fields) // a txn's buckets are known
	length := binary.BigEndian.AppendUint32(nil, uint32(len(record)))
	buffer = binary.BigEndian.AppendUint32(append(buffer, length...), crc32.Checksum(length, castagnoli))
	return append(buffer, record...)
}

// readEntry gives io.EOF at a file's end, and at an entry that a crash left unfinished.
func readEntry(from *bufio.Reader, database uint64) (e journalEntry, err error) {
	var header [entryHeaderSize]byte
	if _, err := io.ReadFull(from, header[:]); err != nil {
		return e, endIfTorn(err)
	}
	if binary.BigEndian.Uint32(header[4:]) != crc32.Checksum(header[:4], castagnoli) {
		return e, damagedUnlessBlank(header[:], from)
	}
	record := make([]byte, binary.BigEndian.Uint32(header[:4]))
	if _, err := io.ReadFull(from, record); err != nil {
		return e, endIfTorn(err)
	}
	return e, decode(idKey(database), record, e.fields)
}

func endIfTorn(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return io.EOF
	}
	return err
}

// damagedUnlessBlank allows for a power cut, which can leave a file ending in zeros.
func damagedUnlessBlank(header []byte, from io.Reader) error {
	rest, err := io.ReadAll(from)
	if err != nil || slices.Max(slices.Concat(header, rest)) != 0 {
		return ErrDamaged
	}
	return io.EOF
}

// journalFiles names the files of one database's journal.
type journalFiles struct {
	folder   string
	database uint64
}

func (j journalFiles) prefix() string { return fmt.Sprintf("journal-%016x-", j.database) }

func (j journalFiles) path(first uint64) string {
	return filepath.Join(j.folder, fmt.Sprintf("%s%012d", j.prefix(), first))
}

// gapPath is an empty file, which even a full disk has room for. It says that the bot has played on without its journal.
func (j journalFiles) gapPath() string { return filepath.Join(j.folder, j.prefix()+"incomplete") }

func (j journalFiles) noteGap() {
	_ = os.WriteFile(j.gapPath(), nil, 0o600) // a folder that is gone has no journal to mislead anyone
}

func (j journalFiles) clearGap() {
	_ = os.Remove(j.gapPath()) // there is seldom one
}

func (j journalFiles) hasGap() bool {
	_, err := os.Stat(j.gapPath())
	return err == nil
}

// firsts lists the first commit of each file, in order.
func (j journalFiles) firsts() (numbers []uint64) {
	if j.folder == "" {
		return nil
	}
	entries, _ := os.ReadDir(j.folder) // a folder that cannot be read holds no journal, and so reaches nowhere
	for _, entry := range entries {
		digits, ours := strings.CutPrefix(entry.Name(), j.prefix())
		if first, err := strconv.ParseUint(digits, 10, 64); ours && err == nil {
			numbers = append(numbers, first)
		}
	}
	slices.Sort(numbers)
	return numbers
}

// read visits a file's entries, up to the first that is unfinished or damaged.
func (j journalFiles) read(first uint64, visit func(journalEntry)) error {
	file, err := os.Open(j.path(first))
	if err != nil {
		return err
	}
	defer file.Close()
	for from := bufio.NewReaderSize(file, 1<<16); ; {
		e, err := readEntry(from, j.database)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		visit(e)
	}
}

// replay is what a journal adds to a file.
type replay struct {
	changes netChanges
	// reached is the last commit that follows the file's without a gap.
	reached Commit
	// latest is the highest commit of which the journal knows, whether or not it could be reached.
	latest uint64
	// cutShort says that the journal was given up, or ends in something unreadable, so that there may be later commits.
	cutShort bool
}

// replay gathers the commits that follow one, as far as the commit numbered until.
func (j journalFiles) replay(from Commit, until uint64) replay {
	r := replay{changes: netChanges{}, reached: from, latest: from.Number}
	firsts := j.firsts()
	for i, first := range firsts {
		if i+1 < len(firsts) && firsts[i+1] <= from.Number+1 {
			continue // the file ends before it is needed
		}
		r.latest = max(r.latest, first-1)
		err := j.read(first, func(e journalEntry) {
			r.latest = max(r.latest, e.commit.Number)
			if e.before == r.reached && e.commit.Number <= until {
				r.changes.add(e.changes)
				r.reached = e.commit
			}
		})
		r.cutShort = err != nil
	}
	r.cutShort = r.cutShort || j.hasGap()
	return r
}
