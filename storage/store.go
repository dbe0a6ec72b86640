package storage

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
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
		return db.View(func(tx *bolt.Tx) error {
			listed, err := inspectHeader(tx)
			if err == nil {
				format, err = readFormat(tx)
			}
			if err == nil && !listed {
				err = walkPages(tx)
			}
			return err
		})
	})
	if err != nil && db != nil {
		_ = db.Close()
	}
	return db, format, err
}

// inspectHeader refuses a file that was cut short, and reports whether it lists its free pages.
func inspectHeader(tx *bolt.Tx) (listed bool, err error) {
	file, err := os.Open(tx.DB().Path())
	if err != nil {
		return false, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return false, err
	}
	if info.Size() < tx.Size() {
		return false, fmt.Errorf("%w: cut short at %d of %d bytes", ErrDamaged, info.Size(), tx.Size())
	}
	// bbolt has no accessor for this field of its two alternating meta pages.
	const freelistOffset = 48
	var page [idSize]byte
	_, err = file.ReadAt(page[:], int64(tx.ID()%2*tx.DB().Info().PageSize+freelistOffset))
	return number(page[:]) != math.MaxUint64, err
}

// walkPages visits every page, under the caller's guard. It must come before
// bbolt's own walks, which run on a goroutine where damage can end the process.
func walkPages(tx *bolt.Tx) error {
	return tx.ForEach(func(name []byte, b *bolt.Bucket) error {
		var last []byte
		return b.ForEach(func(k, _ []byte) error {
			if bytes.Compare(last, k) >= 0 {
				return fmt.Errorf("%w: the keys of bucket %q are out of order", ErrDamaged, name)
			}
			last = k
			return nil
		})
	})
}

func explainOpen(path string, err error) error {
	var pathError *fs.PathError
	switch {
	case errors.Is(err, berrors.ErrTimeout):
		err = errors.New("locked by another process; is the bot already running?")
	case errors.Is(err, berrors.ErrInvalid), errors.Is(err, berrors.ErrChecksum), errors.Is(err, berrors.ErrVersionMismatch):
		err = fmt.Errorf("%w, or %w", ErrDamaged, errForeign)
	case errors.As(err, &pathError):
		err = pathError.Err
	}
	return fmt.Errorf("database %s: %w", path, err)
}
