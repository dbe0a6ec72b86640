//go:build linux && !race

package main

import (
	"testing"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// The race detector needs far more addresses than this limit allows.
func TestAGameIsWonUnderALowAddressLimit(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	m.launcher = []string{"/bin/sh", "-c", `ulimit -v 4000000 && exec "$0" "$@"`}
	// The test binary may link C's allocator, which reserves addresses for each thread.
	m.env["MINESWEEPER_BACKUP_DIR"], m.env["MALLOC_ARENA_MAX"] = "backups", "1"
	bot := m.serve()
	m.winAGameAs(m.alice)
	m.until("a backup is made", func() bool { return len(m.backups()) == 1 })
	bot.stop()
}
