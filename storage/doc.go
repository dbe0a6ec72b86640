// Package storage keeps games, careers, leaderboards and preferences in one
// bbolt file. A write is on disk when its method returns, and happens whole or
// not at all, except that Expire finishes a Forget that a crash cut short.
// Times are kept to the millisecond.
//
// Start reading at Store.Save. The file's layout is in schema.go, and the bytes
// of its records in the files named codec. Each commit goes first to a journal,
// from which restore.go and repair.go bring a backup up to the present.
package storage

import (
	"errors"
	"time"
)

var (
	// ErrNotFound is a look-up of something that was never stored, or is gone.
	ErrNotFound = errors.New("not found")
	// ErrConflict is a save of a game that has changed since it was loaded, or
	// of a new game whose ID is in use.
	ErrConflict = errors.New("the game was changed meanwhile")
	// ErrDamaged is a record or a file that cannot be read.
	ErrDamaged = errors.New("damaged")
	// ErrDailyTaken is a second attempt at one day's daily.
	ErrDailyTaken = errors.New("this daily was already attempted")
)

const (
	// MaxRunning bounds the solo and co-op games that a player has started and not ended.
	MaxRunning = 10
	// idleLimit is how long a game may go untouched before Expire retires it.
	idleLimit = 30 * 24 * time.Hour
	// keepFinished is how long Expire leaves a game that has ended.
	keepFinished = 30 * 24 * time.Hour
)
