//go:build unix

package main

import (
	"bytes"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/internal/discordsim"
)

// backups lists the scheduled backups, oldest first.
func (m *machine) backups() []string {
	m.t.Helper()
	names, err := fs.Glob(os.DirFS(m.dir), "backups/minesweeper-*.db")
	m.must(err)
	return names
}

func TestRestoreAScheduledBackupAndPlayOn(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	m.env["MINESWEEPER_BACKUP_DIR"], m.env["MINESWEEPER_BACKUP_EVERY"], m.env["MINESWEEPER_BACKUP_KEEP"] = "backups", "1s", "1"
	bot := m.serve()
	m.newGame()
	m.alice.Slash("/flag a1")
	// The next backup may have begun before the move, but the one after it cannot.
	made := func() int { return strings.Count(bot.log.String(), "backup made") }
	enough := made() + 2
	m.until("the move is backed up", func() bool { return made() >= enough })
	bot.stop()
	kept := m.backups()
	if len(kept) != 1 {
		t.Fatalf("the folder holds %q, want one backup", kept)
	}

	delete(m.env, "MINESWEEPER_BACKUP_DIR")
	bot = m.serve()
	board := m.alice.Slash("/flag b1").Message
	m.wantFlags(board, "FF.")
	bot.stop()

	m.succeed("check", kept[0])
	m.write(database, m.read(kept[0]))
	bot = m.serve()
	board = m.alice.Click(board, "C3").Message
	if _, rows, _ := strings.Cut(board.AltText(), "\n"); strings.Split(rows, "\n")[2][2] != '0' || rows[0] != 'F' || rows[1] == 'F' {
		t.Errorf("want C3 open, and the flag on A1 alone:\n%v", board)
	}
	bot.stop()
}

func TestBackupCommand(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	bot := m.serve()
	m.newGame()
	m.fail(exitFailure, "is the bot already running?", "backup")
	m.fail(exitFailure, "is the bot already running?", "check")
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
