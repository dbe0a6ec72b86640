package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"runtime"
	"strings"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	berrors "go.etcd.io/bbolt/errors"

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

func openWritable(path string, with Options) (*bolt.DB, error) {
	switch preview, format, err := inspect(path, true); {
	case err == nil:
		if 0 < format && format < len(migrations) {
			err = backUpBeforeUpgrade(preview, format, with)
		}
		if err := errors.Join(err, preview.Close()); err != nil {
			return nil, err
		}
	case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, errEmpty):
		return nil, err
	}
	options := bolt.Options{InitialMmapSize: mappingSize()}
	db, err := openUpgraded(path, options)
	if errors.Is(err, syscall.ENOMEM) {
		options.InitialMmapSize = 0 // no more than the file needs
		return openUpgraded(path, options)
	}
	return db, err
}

// mappingSize is how many addresses to set aside for the file. Outgrowing them
// makes writers wait for readers, such as a backup.
func mappingSize() int {
	if runtime.GOOS == "windows" || math.MaxInt == math.MaxInt32 {
		return 0 // on Windows the mapping sizes the file
	}
	// Under a limit, most must be left for the heap and for checking a backup.
	return int(min(4<<30, addressLimit()/16))
}

func openUpgraded(path string, options bolt.Options) (db *bolt.DB, err error) {
	options.Timeout, options.FreelistType = lockTimeout, bolt.FreelistMapType
	err = guard(func() (err error) {
		if db, err = bolt.Open(path, 0o600, &options); err != nil {
			return err
		}
		db.AllocSize = growthStep
		var format int
		if err := db.View(func(tx *bolt.Tx) (err error) { format, err = readFormat(tx); return err }); err != nil {
			return err
		}
		return migrate(db, format)
	})
	// After a panic bbolt may still hold its lock, and Close would wait for ever.
	if err != nil && db != nil && !isPanic(err) {
		_ = db.Close()
	}
	return db, err
}

// inspect opens a file for reading alone, and makes sure that it is ours.
func inspect(path string, everyPage bool) (db *bolt.DB, format int, err error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, 0, err
	case info.IsDir():
		return nil, 0, errFolder
	case info.Size() == 0:
		return nil, 0, errEmpty
	}
	err = guard(func() (err error) {
		if db, err = bolt.Open(path, 0, &bolt.Options{ReadOnly: true, Timeout: lockTimeout}); err != nil {
			return err
		}
		return db.View(func(tx *bolt.Tx) (err error) {
			if err = verifyPages(tx, everyPage); err == nil {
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

// explain words a fault of the whole file as one line, with its fix.
func explain(path string, err error) error {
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
		return fmt.Errorf(`database %s: %w; correct the path, or restore the newest backup with "minesweeper restore"`, path, err)
	case errors.Is(err, ErrDamaged):
		return fmt.Errorf(`database %s: %w; restore the newest backup with "minesweeper restore"`, path, err)
	}
	return fmt.Errorf("database %s: %w", path, remedy.ForFile(path, err))
}
