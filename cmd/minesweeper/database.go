package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/cmd/minesweeper/internal/backups"
	"github.com/minesweeper/minesweeper/cmd/minesweeper/internal/settings"
	"github.com/minesweeper/minesweeper/internal/support/cli"
	"github.com/minesweeper/minesweeper/internal/support/remedy"
	"github.com/minesweeper/minesweeper/storage"
)

const backupUsage = `Usage: minesweeper backup [--db FILE] [TARGET]

Copies the database of a stopped bot to TARGET, a new file or a folder, and
checks the copy. In a folder, by default this one, the copy is named for the
time. A running bot makes its own backups, and this then names the newest.
`

const checkUsage = `Usage: minesweeper check [FILE]

Reads all of a database and reports any damage, changing nothing. FILE is a
backup or a database; the default is MINESWEEPER_DB. A running bot's database
cannot be read, so its newest backup is checked instead.`

const restoreUsage = `Usage: minesweeper restore [FILE]

Puts the backup FILE, or else the newest sound backup, in place of a stopped
bot's database, and adds the saves that follow it in the journal. The old file
is kept beside it for 30 days.`

func (env environment) backup(ctx context.Context, args []string, streams cli.Streams) error {
	flags := flag.NewFlagSet("backup", flag.ContinueOnError)
	source := flags.String("db", "", "the `FILE` to copy (default MINESWEEPER_DB)")
	rest, err := cli.Parse(flags, backupUsage, args, 1, streams.Out)
	if err != nil {
		return err
	}
	folder, err := env.backupsOf(*source)
	if err != nil {
		return err
	}
	store, err := storage.OpenReadOnly(folder.Database)
	if copies := folder.List(); errors.Is(err, storage.ErrInUse) && len(copies) > 0 {
		return fmt.Errorf("the bot is running, and backs itself up; its newest backup is %s, which is %v old; "+
			"copy that file, or stop the bot and run this again", copies[0].Path, copies[0].Age())
	} else if err != nil {
		return cmp.Or(folder.RefuseLostDatabase(), err)
	}
	defer store.Close()
	target := append(rest, ".")[0]
	if info, err := os.Stat(target); err == nil && info.IsDir() || target == "" || os.IsPathSeparator(target[len(target)-1]) {
		target = backups.Folder{Database: folder.Database, Dir: target}.UnusedPath(backups.Scheduled, time.Now())
	}
	// Swapped arguments must not cost the host a database.
	if _, err := os.Lstat(target); err == nil {
		return fmt.Errorf("%s already exists; choose another name, or delete it first", target)
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return remedy.ForFile(target, err)
	}
	if err := store.Backup(ctx, target); err != nil {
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
	folder, err := env.backupsOf(append(rest, "")[0])
	if err != nil {
		return err
	}
	path := folder.Database
	report, err := backups.Check(path)
	if copies := folder.List(); errors.Is(err, storage.ErrInUse) && len(copies) > 0 {
		fmt.Fprintf(streams.Out, "%s is in use by the running bot, so this checks its newest backup, which is %v old.\n", path, copies[0].Age())
		path = copies[0].Path
		report, err = backups.Check(path)
	}
	if err != nil && report.Faults == 0 {
		return cmp.Or(folder.RefuseLostDatabase(), err)
	}
	verdict := "sound"
	if err != nil {
		verdict = "damaged"
	}
	_, printing := fmt.Fprintf(streams.Out, "%s is %s: %s\n", path, verdict, report)
	return errors.Join(err, printing)
}

func (env environment) restore(ctx context.Context, args []string, streams cli.Streams) error {
	rest, err := cli.Parse(flag.NewFlagSet("restore", flag.ContinueOnError), restoreUsage, args, 1, streams.Out)
	if err != nil {
		return err
	}
	folder, err := env.backupsOf("")
	if err != nil {
		return err
	}
	done, err := folder.Restore(ctx, append(rest, "")[0])
	if err != nil {
		return err
	}
	_, err = fmt.Fprint(streams.Out, describeRestore(folder.Database, done))
	return err
}

func describeRestore(database string, done backups.Restored) string {
	var said strings.Builder
	for _, fault := range done.Skipped {
		fmt.Fprintf(&said, "Skipped a newer backup: %s.\n", fault)
	}
	fmt.Fprintf(&said, "Restored %s from %s.\n", database, done.From.Path)
	if done.Replayed > 0 {
		fmt.Fprintf(&said, "Saves added from the journal: %d.\n", done.Replayed)
	}
	reached := cmp.Or(done.Reached.At, done.From.At)
	when := fmt.Sprintf("%s UTC, %v ago", reached.UTC().Format(time.DateTime), max(0, time.Since(reached).Round(time.Minute)))
	switch {
	case done.WentBack, done.Replayed == 0 && len(done.Skipped) > 0:
		fmt.Fprintf(&said, "It has gone back to %s. Whatever happened since is undone, including any use of /forget.\n", when)
	case done.Replayed == 0:
		fmt.Fprintf(&said, "It holds every save up to %s. No journal follows it, so if the bot ran after that, those saves are lost.\n", when)
	default:
		fmt.Fprintf(&said, "It holds every save up to the last in the journal, at %s.\n", when)
	}
	if done.Fault != "" {
		fmt.Fprintf(&said, "It fails its check: %s. To go back to the backup alone, move the journal's files out of the backups folder, and restore again.\n", done.Fault)
	}
	if done.Aside != "" {
		fmt.Fprintf(&said, "The old file is kept for 30 days, as %s.\n", done.Aside)
	}
	return said.String()
}

// backupsOf finds the backups of a database; with no path, of the one in the settings.
func (env environment) backupsOf(path string) (backups.Folder, error) {
	s, err := settings.LoadFiles(env, dotEnv, path)
	return backups.Folder{Database: s.Database, Dir: s.BackupDir}, err
}
