package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/minesweeper/minesweeper/internal/backups"
	"github.com/minesweeper/minesweeper/internal/cli"
	"github.com/minesweeper/minesweeper/internal/remedy"
	"github.com/minesweeper/minesweeper/internal/settings"
	"github.com/minesweeper/minesweeper/storage"
)

const backupUsage = `Usage: minesweeper backup [--db FILE] [TARGET]

Copies the database of a stopped bot to TARGET, a new file or a folder, and
checks the copy. In a folder, by default this one, the copy is named for the
time. To back up a running bot, set MINESWEEPER_BACKUP_DIR.
`

const checkUsage = `Usage: minesweeper check [FILE]

Reads all of a database and reports any damage, changing nothing. FILE is a
backup or a stopped bot's database; the default is MINESWEEPER_DB.`

func (env environment) backup(_ context.Context, args []string, streams cli.Streams) error {
	flags := flag.NewFlagSet("backup", flag.ContinueOnError)
	source := flags.String("db", "", "the `FILE` to copy (default MINESWEEPER_DB)")
	rest, err := cli.Parse(flags, backupUsage, args, 1, streams.Out)
	if err != nil {
		return err
	}
	store, path, err := env.openStopped(*source)
	if err != nil {
		return err
	}
	defer store.Close()
	target := append(rest, ".")[0]
	if info, err := os.Stat(target); err == nil && info.IsDir() || target == "" || os.IsPathSeparator(target[len(target)-1]) {
		target = filepath.Join(target, backups.Name(path, time.Now()))
	}
	// Swapped arguments must not cost the host a database.
	if _, err := os.Lstat(target); err == nil {
		return fmt.Errorf("%s already exists; choose another name, or delete it first", target)
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return remedy.ForFile(target, err)
	}
	if err := store.Backup(target); err != nil {
		return err
	}
	if _, err := backups.Check(target); errors.Is(err, storage.ErrDamaged) {
		return fmt.Errorf("the copy was made, but it is damaged, so keep your older backups: %w", err)
	} else if err != nil {
		return fmt.Errorf("the copy was made, but not checked: %w", err)
	}
	_, err = fmt.Fprintln(streams.Out, target)
	return err
}

func (env environment) check(_ context.Context, args []string, streams cli.Streams) error {
	rest, err := cli.Parse(flag.NewFlagSet("check", flag.ContinueOnError), checkUsage, args, 1, streams.Out)
	if err != nil {
		return err
	}
	store, path, err := env.openStopped(append(rest, "")[0])
	if err != nil {
		return err
	}
	defer store.Close()
	report, err := store.Check()
	if err != nil && report.Faults == 0 {
		return err
	}
	verdict := "sound"
	if err != nil {
		verdict = "damaged"
	}
	_, printing := fmt.Fprintf(streams.Out, "%s is %s: %s\n", path, verdict, report)
	return errors.Join(err, printing)
}

// openStopped opens a database for reading; with no path, the one in the settings.
func (env environment) openStopped(path string) (*storage.Store, string, error) {
	if path == "" {
		var err error
		if path, err = settings.Database(env, dotEnv); err != nil {
			return nil, "", err
		}
	}
	store, err := storage.OpenReadOnly(path)
	return store, path, err
}
