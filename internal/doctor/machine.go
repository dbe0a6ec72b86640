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
	"time"

	"github.com/minesweeper/minesweeper/internal/backups"
	"github.com/minesweeper/minesweeper/internal/remedy"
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
		return found(Warning, subject, "the database could not be backed up before an upgrade: %v", err)
	}
	return found(Failure, subject, "%v", err)
}

func databaseInUse(path string) bool {
	store, err := storage.OpenReadOnly(path)
	if err == nil {
		_ = store.Close()
	}
	return errors.Is(err, storage.ErrInUse)
}

func checkDatabase(_ context.Context, s Setup) []Finding {
	const subject = "database"
	if s.Running {
		return found(OK, subject, "%s is in use, so it was not read; a running bot checked its pages when it started", s.Database)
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
		return found(Warning, subject, "the bot can run without the damaged records, but new backups will fail their check: %v", err)
	default:
		return found(Failure, subject, "%v", err)
	}
}

func checkBackups(_ context.Context, s Setup) []Finding {
	const subject = "backups"
	if s.BackupDir == "" {
		return found(Warning, subject, "none are made, so a damaged disk would lose every game; set MINESWEEPER_BACKUP_DIR to a folder")
	}
	if err := tryMaking(s.BackupDir); err != nil {
		return found(Failure, subject, "MINESWEEPER_BACKUP_DIR: %v", err)
	}
	now := time.Now()
	path, at := backups.Schedule{Database: s.Database, Dir: s.BackupDir}.Newest(now)
	const seeLog = `look for "backup failed" in the bot's log`
	switch {
	case path == "" && s.Running:
		return found(Warning, subject, "the running bot has made none in %s yet; %s", s.BackupDir, seeLog)
	case path == "":
		return found(OK, subject, "none yet; the bot makes the first in %s when it starts", s.BackupDir)
	}
	if _, err := backups.Check(path); err != nil {
		// The cause alone, since its advice is meant for a database in use.
		cause, _, _ := strings.Cut(err.Error(), "; restore")
		return found(Warning, subject, "the newest fails its check (%s); mend that, or delete it and restart the bot, which then makes another when one is due", cause)
	}
	age := now.Sub(at).Round(time.Minute)
	if s.Running && age > s.BackupEvery+time.Hour {
		return found(Warning, subject, "the newest, %s, is overdue at %v old; %s", path, age, seeLog)
	}
	return found(OK, subject, "the newest, %s, is sound and %v old", path, age)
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
