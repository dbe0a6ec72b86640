package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"
	berrors "go.etcd.io/bbolt/errors"
)

const (
	lockTimeout = 300 * time.Millisecond
	growthStep  = 1 << 20
)

// Store is an open database. It is safe for concurrent use.
type Store struct {
	db   *bolt.DB
	path string

	queue   chan *request
	writer  sync.WaitGroup
	closing sync.RWMutex // held to send on queue, or to close it
	closed  bool
}

// Open opens the database at path, creating or upgrading it as needed. A file
// that is locked, damaged, foreign or from a newer release is left untouched.
func Open(path string) (*Store, error) {
	db, err := openWritable(path)
	if err != nil {
		return nil, explainOpen(path, err)
	}
	s := &Store{db: db, path: filepath.Clean(path), queue: make(chan *request, maxBatch)}
	s.writer.Go(s.commitQueue)
	return s, nil
}

// OpenReadOnly opens a database that no bot is using. It never creates or changes a file.
func OpenReadOnly(path string) (*Store, error) {
	db, format, err := inspect(path)
	if err == nil && format < len(migrations) {
		_ = db.Close()
		if err = errEmpty; format > 0 {
			err = fmt.Errorf("in the older format %d; start the bot on it once to upgrade it", format)
		}
	}
	if err != nil {
		return nil, explainOpen(path, err)
	}
	return &Store{db: db, path: filepath.Clean(path), queue: make(chan *request)}, nil
}

// Close finishes the writes in hand and releases the file. It may be called twice.
func (s *Store) Close() error {
	s.closing.Lock()
	defer s.closing.Unlock()
	if s.closed {
		return nil
	}
	s.closed = true
	close(s.queue)
	s.writer.Wait()
	if !s.db.IsReadOnly() && s.db.NoFreelistSync {
		s.db.NoFreelistSync = false
		// This stores the list of free pages. Without it the next start is only slower.
		_ = guard(func() error { return s.db.Update(func(*bolt.Tx) error { return nil }) })
	}
	return s.db.Close()
}

func openWritable(path string) (db *bolt.DB, err error) {
	switch preview, _, err := inspect(path); {
	case err == nil:
		_ = preview.Close()
	case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, errEmpty):
		return nil, err
	}
	options := &bolt.Options{Timeout: lockTimeout, FreelistType: bolt.FreelistMapType}
	if runtime.GOOS != "windows" && math.MaxInt > math.MaxInt32 {
		// Outgrowing the mapping makes writers wait for readers, such as a backup.
		// It costs only addresses, except on Windows, where it sizes the file.
		options.InitialMmapSize = min(4<<30, math.MaxInt)
	}
	err = guard(func() (err error) {
		if db, err = bolt.Open(path, 0o600, options); err != nil {
			return err
		}
		db.AllocSize = growthStep
		var format int
		if err := db.View(func(tx *bolt.Tx) (err error) { format, err = readFormat(tx); return err }); err != nil {
			return err
		}
		return migrate(db, format)
	})
	if err != nil && db != nil {
		_ = db.Close()
	}
	return db, err
}

var errEmpty = errors.New("the file is empty")

// inspect opens a file for reading alone, and makes sure that it is ours.
func inspect(path string) (db *bolt.DB, format int, err error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, 0, err
	case info.IsDir():
		return nil, 0, errors.New("it is a folder, not a file")
	case info.Size() == 0:
		return nil, 0, errEmpty
	}
	err = guard(func() (err error) {
		if db, err = bolt.Open(path, 0, &bolt.Options{ReadOnly: true, Timeout: lockTimeout}); err != nil {
			return err
		}
		return db.View(func(tx *bolt.Tx) (err error) {
			if err = verifyPages(tx, false); err == nil {
				format, err = readFormat(tx)
			}
			return err
		})
	})
	if err != nil && db != nil {
		_ = db.Close()
	}
	return db, format, err
}

func explainOpen(path string, err error) error {
	var pathError *fs.PathError
	switch {
	case errors.Is(err, berrors.ErrTimeout):
		err = errors.New("in use (locked by another process); is the bot already running?")
	case errors.Is(err, berrors.ErrInvalid), errors.Is(err, berrors.ErrChecksum), errors.Is(err, berrors.ErrVersionMismatch):
		err = fmt.Errorf("%w, or %w", ErrDamaged, errForeign)
	case strings.HasPrefix(err.Error(), "file size too small"): // bbolt has no name for this error
		err = fmt.Errorf("%w: %w", ErrDamaged, err)
	case errors.As(err, &pathError):
		err = pathError.Err
	}
	return fmt.Errorf("database %s: %w", path, err)
}
