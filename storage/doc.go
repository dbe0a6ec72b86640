// Package storage keeps games, careers, leaderboards and preferences in one
// bbolt file. A write is on disk when its method returns, and happens whole or
// not at all, except that Expire finishes a Forget that a crash cut short.
// Times are kept to the millisecond.
//
// Start reading at Store.Save. It writes what match decides, and holds no rule of a mode.
//
// # Where things are
//
//	Subject                   Files
//	the file's layout         schema.go, and those named codec for the bytes of a record
//	transactions              txn.go, commit.go, change.go
//	games and their indexes   save.go, game.go, index.go, current.go, history.go
//	results and tables        results.go, table.go, ranking.go, leaderboard.go, season.go, strike.go
//	other records             player.go, daily.go, race.go, server.go, uptime.go
//	work that falls due       jobs.go
//	deleting                  expiry.go, forget.go
//	opening and upgrading     open.go, pages.go, and those named upgrade
//	backups and the journal   backup.go, journal.go, label.go, restore.go
//	finding and curing damage check.go, repair.go, mend.go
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
