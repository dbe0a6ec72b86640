package doctor

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/minesweeper/minesweeper/cmd/minesweeper/internal/backups"
	"github.com/minesweeper/minesweeper/internal/support/remedy"
	"github.com/minesweeper/minesweeper/storage"
)

func checkSettings(_ context.Context, s Setup) []Finding {
	if len(s.Unknown) > 0 {
		return found(Warning, "settings", "unknown, and so ignored: %s; compare the spelling with .env.example", strings.Join(s.Unknown, ", "))
	}
	return found(OK, "settings", "all are valid")
}

func checkDataFolder(_ context.Context, s Setup) []Finding {
	const subject = "data folder"
	folder, err := filepath.Abs(filepath.Dir(s.Database))
	if err == nil {
		err = remedy.TryWriting(folder)
	}
	if err == nil {
		return found(OK, subject, "%s can write in %s", remedy.User(), folder)
	}
	if _, missing := os.Stat(s.Database); missing == nil && errors.Is(err, fs.ErrPermission) {
		return found(Warning, subject, "a backup could not be restored here: %v", err)
	}
	return found(Failure, subject, "%v", err)
}

func (s Setup) folder() backups.Folder { return backups.Folder{Database: s.Database, Dir: s.BackupDir} }

func checkDatabase(_ context.Context, s Setup) []Finding {
	const subject = "database"
	if s.Running {
		return found(OK, subject, "%s is in use, so it was not read; a running bot checked its pages when it started", s.Database)
	}
	if err := s.folder().RefuseLostDatabase(); err != nil {
		return found(Failure, subject, "%v", err)
	}
	info, err := os.Stat(s.Database)
	if errors.Is(err, fs.ErrNotExist) {
		return found(OK, subject, "%s does not exist yet; the first start makes it", s.Database)
	}
	if err == nil && info.Mode().IsRegular() {
		file, err := os.OpenFile(s.Database, os.O_RDWR, 0)
		if err != nil {
			return found(Failure, subject, "%s: %v", s.Database, remedy.ForFile(s.Database, err))
		}
		_ = file.Close() // nothing was written
		if info.Size() == 0 {
			return found(OK, subject, "%s is empty; the first start fills it", s.Database)
		}
	}
	switch report, err := backups.Check(s.Database); {
	case err == nil:
		return found(OK, subject, "%s is sound (format %d, games: %d)", s.Database, report.Format, report.Games)
	case report.Faults > 0 && !report.PagesDamaged:
		return found(Warning, subject, `the next start mends damaged records from the backups; if this line is still here after that, run "minesweeper restore": %s`, backups.Cause(err))
	default:
		return found(Failure, subject, "%v", err)
	}
}

func checkBackups(_ context.Context, s Setup) []Finding {
	const subject = "backups"
	if s.BackupsOff {
		return found(Warning, subject, "are off, so a damaged disk would lose every game; remove MINESWEEPER_BACKUP_DIR, or set it to a folder")
	}
	if err := tryMaking(s.BackupDir); err != nil {
		return found(Failure, subject, "MINESWEEPER_BACKUP_DIR: %v", err)
	}
	copies := s.folder().List()
	const seeLog = `look for "backup failed" in the bot's log`
	switch {
	case len(copies) == 0 && s.Running:
		return found(Warning, subject, "the running bot has made none in %s yet; %s", s.BackupDir, seeLog)
	case len(copies) == 0:
		return found(OK, subject, "none yet; the bot makes the first in %s when it starts", s.BackupDir)
	}
	newest := copies[0]
	if _, err := backups.Check(newest.Path); err != nil {
		return found(Warning, subject, "the newest fails its check (%s); delete it and restart the bot, which then makes another", backups.Cause(err))
	}
	if s.Running && newest.Age() > s.BackupEvery+backups.RollEvery {
		return found(Warning, subject, "the newest, %s, is overdue at %v old; %s", newest.Path, newest.Age(), seeLog)
	}
	return found(OK, subject, "the newest, %s, is sound and %v old", newest.Path, newest.Age())
}

// checkLeftovers looks for copies that nothing will delete: the backups of
// a database that is gone, and the safety copies that earlier releases left.
func checkLeftovers(_ context.Context, s Setup) (findings []Finding) {
	for _, c := range s.folder().Strangers() {
		if _, err := os.Stat(c.Home); errors.Is(err, fs.ErrNotExist) || c.Home == storage.FullPath(s.Database) {
			findings = append(findings, found(Warning, "old copy", "%s is the newest backup of another database, which was at %s; "+
				"if that is gone for good, delete its backups and journal-%016x-*, which /forget does not reach", c.Path, c.Home, c.Database)...)
		}
	}
	entries, _ := os.ReadDir(filepath.Dir(s.Database)) // the check of the data folder reports a bad one
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, filepath.Base(s.Database)+".") && strings.HasSuffix(name, ".bak") {
			findings = append(findings, found(Warning, "old copy", "%s holds players' data that /forget does not reach; delete it once you no longer need it",
				filepath.Join(filepath.Dir(s.Database), name))...)
		}
	}
	return findings
}

// tryMaking finds whether a folder could be made and written in, without making it.
func tryMaking(folder string) error {
	for nearest := folder; ; nearest = filepath.Dir(nearest) {
		if _, err := os.Stat(nearest); !errors.Is(err, fs.ErrNotExist) || nearest == filepath.Dir(nearest) {
			err := remedy.TryWriting(nearest)
			if errors.Is(err, fs.ErrPermission) { // the fix is for this folder, not for one such as /var
				return remedy.ForFolder(folder, fs.ErrPermission)
			}
			return err
		}
	}
}

func checkMonitor(_ context.Context, s Setup) []Finding {
	return s.TryListening("health port", "MINESWEEPER_HTTP_ADDR", s.HTTPAddr)
}

// TryListening checks the address in a setting, unless it is empty.
func (s Setup) TryListening(subject, setting, address string) []Finding {
	if address == "" {
		return nil
	}
	listener, err := net.Listen("tcp", address)
	switch {
	case err == nil:
		_ = listener.Close()
		return found(OK, subject, "%s is free", address)
	case s.Running && errors.Is(err, syscall.EADDRINUSE):
		return found(OK, subject, "%s is taken, as it should be while the bot runs", address)
	}
	return found(Failure, subject, "%v", remedy.ForListen(setting, err))
}
