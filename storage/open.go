package storage

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"math"
	"os"
	"runtime"
	"strings"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	berrors "go.etcd.io/bbolt/errors"

	"github.com/minesweeper/minesweeper/internal/support/owneronly"
	"github.com/minesweeper/minesweeper/internal/support/remedy"
)

const (
	lockTimeout = 300 * time.Millisecond
	growthStep  = 1 << 20
)

// ErrInUse is a file that another process has open.
var ErrInUse = errors.New("in use (locked by another process); is the bot already running?")

var (
	errEmpty  = errors.New("the file is empty")
	errFolder = errors.New("it is a folder, not a file; name a file inside it (Docker makes a folder when told to mount a file that is missing)")
)

// Options are what a host adds to a database. Each may be left out.
type Options struct {
	Log *slog.Logger
	// Folder holds the database's backups and its journal, which is written only if Journal is set.
	Folder  string
	Journal bool
	// Backups lists the backups of the database with a label's number, newest first.
	Backups func(database uint64) []string
	// SafetyCopy names the file to which a database in an older format is copied before its upgrade.
	SafetyCopy func() (string, error)
}

// Open opens the database at path, creating or upgrading it as needed. It first checks every page,
// and then takes from the journal any commits that the file lacks. A file that is locked, damaged,
// foreign, from a newer release or older than its backups is left untouched, and so is one whose
// safety copy cannot be made.
func Open(path string, options Options) (*Store, error) {
	options.Log = cmp.Or(options.Log, slog.Default())
	s := newStore(path, options)
	if err := s.openWritable(); err != nil {
		s.releaseClaim()
		return nil, explain(path, err)
	}
	s.writer.Go(s.commitQueue)
	return s, nil
}

// OpenReadOnly opens a database that no bot is using, and never creates or
// changes it. One in an older format is read through a temporary upgraded copy.
func OpenReadOnly(path string) (*Store, error) {
	s := newStore(path, Options{})
	err := s.inspect(false)
	if err == nil && s.format == 0 {
		_, err = s.db.Close(), errEmpty
	}
	if err != nil {
		return nil, explain(path, err)
	}
	if s.format < len(migrations) {
		s.older = new(olderFile)
	}
	return s, nil
}

func (s *Store) openWritable() error {
	prepare, err := s.preview()
	if err != nil {
		return err
	}
	options := bolt.Options{InitialMmapSize: mappingSize()}
	s.db, err = openPrepared(s.path, options, prepare)
	if errors.Is(err, syscall.ENOMEM) {
		options.InitialMmapSize = 0 // no more than the file needs
		s.db, err = openPrepared(s.path, options, prepare)
	}
	if err != nil {
		return err
	}
	if s.opened, err = os.Stat(s.path); err != nil {
		return errors.Join(err, s.db.Close())
	}
	s.format = len(migrations)
	s.startJournal()
	return nil
}

// preview does all that comes before the file is changed, and gives the work that then brings it up to date.
func (s *Store) preview() (prepare func(*bolt.DB) error, err error) {
	switch err := s.inspect(true); {
	case err == nil:
		defer s.db.Close()
	case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, errEmpty):
		return nil, err
	}
	label := s.labelHere()
	if err := s.claim(label.Database); err != nil {
		return nil, err
	}
	missing, err := s.missingCommits(label)
	if err != nil {
		return nil, err
	}
	if 0 < s.format && s.format < len(migrations) {
		if err := s.backUpBeforeUpgrade(label); err != nil {
			return nil, err
		}
	}
	return func(db *bolt.DB) error { return s.bringUpToDate(db, missing, label) }, nil
}

// bringUpToDate adds the missing commits. Then it upgrades the file and gives it the label, if it needs either.
func (s *Store) bringUpToDate(db *bolt.DB, missing replay, label Label) error {
	if lacked := missing.reached.Number - s.label.Commit.Number; lacked > 0 {
		s.label = s.label.at(missing.reached)
		if err := missing.changes.commitTo(db, s.label); err != nil {
			return err
		}
		s.options.Log.Info("the database lacked its last saves, and took them from the journal", "commits", lacked)
	}
	if s.format == len(migrations) && label.at(s.label.Commit) == s.label.at(s.label.Commit) {
		return nil
	}
	// The journal does not hold this commit, so a new backup will be asked for.
	s.label = label.at(commitAfter(s.label.Commit.Number))
	if s.format == len(migrations) {
		return db.Update(s.label.put)
	}
	return migrate(db, s.format, s.label)
}

// mappingSize is how many addresses to set aside for the file. Outgrowing them makes a save wait for the reads in hand.
func mappingSize() int {
	if runtime.GOOS == "windows" || math.MaxInt == math.MaxInt32 {
		return 0 // on Windows the mapping sizes the file
	}
	// Under a limit, most must be left for the heap and for checking a backup.
	return int(min(4<<30, addressLimit()/16))
}

func openPrepared(path string, options bolt.Options, prepare func(*bolt.DB) error) (db *bolt.DB, err error) {
	options.Timeout, options.FreelistType, options.OpenFile = lockTimeout, bolt.FreelistMapType, openOwnerOnly
	err = guard(func() (err error) {
		if db, err = bolt.Open(path, 0o600, &options); err != nil {
			return err
		}
		db.AllocSize = growthStep
		return prepare(db)
	})
	// After a panic bbolt may still hold its lock, and Close would wait for ever.
	if err != nil && db != nil && !isPanic(err) {
		_ = db.Close()
	}
	return db, err
}

// openOwnerOnly is os.OpenFile, for which Windows ignores the mode of a new file.
func openOwnerOnly(path string, flag int, mode os.FileMode) (*os.File, error) {
	_, missing := os.Lstat(path)
	file, err := os.OpenFile(path, flag, mode)
	if err == nil && missing != nil {
		_ = owneronly.Restrict(path) // some disks, such as FAT, know of no owners
	}
	return file, err
}

// inspect opens the file for reading alone, and makes sure that it is ours.
func (s *Store) inspect(everyPage bool) (err error) {
	switch s.opened, err = os.Stat(s.path); {
	case err != nil:
		return err
	case s.opened.IsDir():
		return errFolder
	case s.opened.Size() == 0:
		return errEmpty
	}
	err = guard(func() (err error) {
		if s.db, err = bolt.Open(s.path, 0, &bolt.Options{ReadOnly: true, Timeout: lockTimeout}); err != nil {
			return err
		}
		return s.db.View(func(tx *bolt.Tx) (err error) {
			if err = verifyPages(tx, everyPage); err != nil {
				return err
			}
			if s.format, err = readFormat(tx); err != nil {
				return err
			}
			if everyPage && hasDamagedHeader(tx) {
				s.options.Log.Warn("one of the database's two headers is damaged, by a power cut or by the disk; the next save rewrites it")
			}
			s.label, err = readLabel(tx)
			return err
		})
	})
	if err != nil && s.db != nil {
		_ = s.db.Close()
	}
	return err
}

// explain words a fault of the whole file as one line, with its fix.
func explain(path string, err error) error {
	const restore = `restore the newest backup with "minesweeper restore"`
	switch {
	case errors.Is(err, berrors.ErrTimeout):
		err = ErrInUse
	case errors.Is(err, berrors.ErrInvalid), errors.Is(err, berrors.ErrChecksum), errors.Is(err, berrors.ErrVersionMismatch):
		err = fmt.Errorf("%w, or %w", ErrDamaged, errForeign)
	case strings.HasPrefix(err.Error(), "file size too small"): // bbolt has no name for this error
		err = fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	switch _, explained := errors.AsType[*SafetyCopyError](err); {
	case explained:
		return fmt.Errorf("database %s: %w", path, err)
	case errors.Is(err, errForeign):
		return fmt.Errorf("database %s: %w; correct the path, or %s", path, err, restore)
	case errors.Is(err, errGone):
		return fmt.Errorf("database %s: %w; put it back, or %s", path, err, restore)
	case errors.Is(err, errBehind):
		return fmt.Errorf("database %s: %w; %s, or to go on from this file, move it aside and give that command its name", path, err, restore)
	case errors.Is(err, ErrDamaged):
		return fmt.Errorf("database %s: %w; %s", path, err, restore)
	}
	return fmt.Errorf("database %s: %w", path, remedy.ForFile(path, err))
}
