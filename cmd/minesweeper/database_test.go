//go:build unix

package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/cmd/minesweeper/internal/backups"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// backups lists the scheduled backups, oldest first.
func (m *machine) backups() []string {
	m.t.Helper()
	names, err := fs.Glob(os.DirFS(m.dir), "backups/minesweeper-*.db")
	m.must(err)
	return names
}

func (m *machine) backUp(age time.Duration) (path string) {
	m.t.Helper()
	path = backups.Folder{Database: database, Dir: "backups"}.Path(backups.Scheduled, time.Now().Add(-age))
	m.must(os.MkdirAll(m.path("backups"), 0o700))
	m.write(path, m.read(database))
	return path
}

func TestWithOnlyATokenARuinedDatabaseIsRestoredAndTheGameGoesOn(t *testing.T) {
	t.Parallel()
	for name, ruin := range ruins {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newMachine(t, discordsim.Options{})
			bot := m.serve()
			m.newGame()
			m.alice.Slash("/flag a1")
			m.fail(exitFailure, "stop the bot first", "restore")
			bot.stop()
			good := m.backups()

			ruin(m)
			m.fail(exitFailure, `"minesweeper restore"`)
			if report := m.fail(exitFailure, "could not work", "doctor"); !strings.Contains(report, "minesweeper restore") || !slices.Equal(m.backups(), good) {
				t.Errorf("the backups are %q, and doctor says:\n%s", m.backups(), report)
			}
			if said := m.succeed("restore"); !strings.Contains(said, "every save up to the last") || strings.Contains(said, "old file is kept") == (name == "deleted" || name == "moved") {
				t.Errorf("restore says %q", said)
			}
			bot = m.serve()
			m.wantFlags(m.alice.Slash("/flag c1").Message, "F.F")
			bot.stop()
		})
	}
}

func TestRestoreSkipsARuinedBackupAndChangesNothingWhenItFails(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	m.createDatabase()
	m.fail(exitFailure, "holds no backup", "restore")
	older, newer := m.backUp(48*time.Hour), m.backUp(time.Hour)
	m.write(newer, m.read(newer)[:3*os.Getpagesize()])
	before := m.read(database)
	m.fail(exitFailure, "nothing was changed", "restore", newer)
	m.fail(exitFailure, "cannot take the place", "restore", database)
	if !bytes.Equal(before, m.read(database)) {
		t.Error("the database changed")
	}
	if said := m.succeed("restore"); !strings.Contains(said, "Skipped a newer backup") || !strings.Contains(said, older) || !strings.Contains(said, "is undone") {
		t.Errorf("restore says %q", said)
	}
	aside, _ := filepath.Glob(m.path("minesweeper-*-replaced"))
	if len(aside) != 1 || !bytes.Equal(before, m.read(filepath.Base(aside[0]))) {
		t.Errorf("the old file is kept as %q", aside)
	}
}

func TestBackupCommand(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	bot := m.serve()
	m.newGame()
	m.until("the first backup is made", func() bool { return len(m.backups()) > 0 })
	m.fail(exitFailure, "its newest backup is "+m.backups()[0], "backup")
	if report := m.succeed("check"); !strings.Contains(report, "in use by the running bot") || !strings.Contains(report, m.backups()[0]+" is sound") {
		t.Errorf("check says %q", report)
	}
	bot.stop()
	delete(m.env, "DISCORD_TOKEN")
	original := m.read(database)

	for target, want := range map[string]string{"copy.db": "copy.db\n", "new/folder/": "new/folder/minesweeper-2", ".": "minesweeper-2"} {
		made := m.succeed("backup", target)
		if report := m.succeed("check", strings.TrimSpace(made)); !strings.HasPrefix(made, want) || !strings.Contains(report, "games: 1 (1 running)") {
			t.Errorf("backup %s made %q, of which check says %q", target, made, report)
		}
	}
	m.fail(exitFailure, "already exists", "backup", database, "--db", "copy.db")
	if !bytes.Equal(original, m.read(database)) {
		t.Error("the database changed")
	}
}

func TestCheckFindsADamagedGame(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	bot := m.serve()
	m.newGame()
	bot.stop()
	m.alterDatabase(func(tx *bolt.Tx) error {
		games := tx.Bucket([]byte("games"))
		id, record := games.Cursor().First()
		return games.Put(slices.Clone(id), slices.Clone(record[:len(record)/2]))
	})
	before := m.read(database)
	if report := m.fail(exitFailure, "damaged", "check"); !strings.HasPrefix(report, "minesweeper.db is damaged: ") {
		t.Errorf("check reports %q", report)
	}
	if !bytes.Equal(before, m.read(database)) {
		t.Error("the database changed")
	}
}
