// Package diskfault lets tests and benchmarks put a slow or failing disk under
// a storage.Store, before or after it is opened.
package diskfault

import (
	"path/filepath"
	"sync"
	"syscall"
	"time"
	_ "unsafe" // for go:linkname
)

// beforeCommit is storage's variable of that name. Linking to it keeps this
// package out of the product, and the hook out of storage's public API.
//
//go:linkname beforeCommit github.com/minesweeper/minesweeper/storage.beforeCommit
var beforeCommit func(path string) error

func init() { beforeCommit = runHook }

var hooks sync.Map // a database's path to its func() error

// Set runs hook before each commit to the database at path, until undo is
// called. An error from the hook fails the commit.
func Set(path string, hook func() error) (undo func()) {
	path = filepath.Clean(path)
	hooks.Store(path, hook)
	return func() { hooks.Delete(path) }
}

// Full fails every commit as a full disk does.
func Full(path string) (undo func()) {
	return Set(path, func() error { return syscall.ENOSPC })
}

// SlowSync adds a delay for each of a commit's two syncs, the data's and the header's.
func SlowSync(path string, delay time.Duration) (undo func()) {
	return Set(path, func() error {
		time.Sleep(2 * delay)
		return nil
	})
}

// runHook runs the hook set for a clean path, if there is one.
func runHook(path string) error {
	if hook, set := hooks.Load(path); set {
		return hook.(func() error)()
	}
	return nil
}
