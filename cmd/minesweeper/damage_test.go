//go:build unix

package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
	"github.com/minesweeper/minesweeper/storage"
)

// createBusyDatabase holds enough games that its indexes span several pages.
func (m *machine) createBusyDatabase() {
	m.t.Helper()
	store, err := storage.Open(m.path(database), storage.Options{})
	m.must(err)
	var games []*storage.Game
	for id := range uint64(200) {
		game, err := match.New(match.Settings{Mode: match.Solo, Level: engine.Mini, Spec: engine.Mini.Spec(), Board: match.Classic}, match.Player(1+id), time.Now())
		m.must(err)
		games = append(games, &storage.Game{ID: 1 + id, Match: game, Channel: 1})
	}
	_, err = store.Save(storage.Actor{Player: 1, Channel: 1}, games...)
	m.must(err)
	m.must(store.Close())
}

// damageRoot changes the top page of a bucket in place, even under a running bot.
func (m *machine) damageRoot(bucket string, damage func(id uint64, page []byte)) {
	m.t.Helper()
	data := m.read(database)
	m.write("unlocked.db", data)
	db, err := bolt.Open(m.path("unlocked.db"), 0o600, &bolt.Options{ReadOnly: true})
	m.must(err)
	defer db.Close()
	var id int
	m.must(db.View(func(tx *bolt.Tx) error { id = int(tx.Bucket([]byte(bucket)).Root()); return nil }))
	page := data[id*os.Getpagesize():][:os.Getpagesize()]
	damage(uint64(id), page)
	file, err := os.OpenFile(m.path(database), os.O_WRONLY, 0)
	m.must(err)
	defer file.Close()
	_, err = file.WriteAt(page, int64(id*len(page)))
	m.must(err)
}

func zeroPage(_ uint64, page []byte) { clear(page) }

// winAGameAs plays a guess-free board from what it shows, slowly enough to rank.
func (m *machine) winAGameAs(p simtest.Client) {
	m.t.Helper()
	p.Slash("/minesweeper level:beginner board:no-guess display:image")
	for cells := "e5"; ; m.sim.Advance(4 * time.Second) {
		board := p.Slash("/open " + cells).Message
		view, err := engine.ParsePosition(board.AltText())
		m.must(err)
		if view.Opened() == view.Cells()-view.Mines {
			return
		}
		analysis, err := solver.Analyze(view)
		m.must(err)
		cells = strings.Trim(fmt.Sprint(analysis.Safe), "[]")
	}
}

const restoreAdvice = "restore the newest backup"

func TestPageDamageStopsTheStartAndARestorePlaysOn(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	m.env["MINESWEEPER_BACKUP_DIR"], m.env["MINESWEEPER_BACKUP_KEEP"] = "backups", "1"
	m.createBusyDatabase()
	sound := m.read(database)
	m.backUp(48 * time.Hour)
	m.backUp(72 * time.Hour)
	good := m.backups()
	for bucket, damage := range map[string]func(uint64, []byte){
		"games": zeroPage,
		"seats": func(_ uint64, page []byte) { page[20] ^= 2 },
		"due":   func(id uint64, page []byte) { binary.NativeEndian.PutUint64(page[24:], id) },
	} {
		m.write(database, sound)
		m.damageRoot(bucket, damage)
		damaged := m.read(database)
		m.fail(exitFailure, restoreAdvice)
		m.fail(exitFailure, restoreAdvice, "backup", "copy.db")
		if !bytes.Equal(m.read(database), damaged) || !slices.Equal(m.backups(), good) {
			t.Fatalf("with %s damaged, the database or the backups changed: %q", bucket, m.backups())
		}
	}
	if requests := m.sim.Requests(); len(requests) > 0 {
		t.Errorf("Discord was asked %v", requests)
	}

	m.succeed("restore")
	bot := m.serve()
	m.winAGameAs(m.alice)
	bot.stop()
}

func TestPageDamageDuringPlayEndsTheBot(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	m.createBusyDatabase()
	bot := m.serve()
	m.damageRoot("games", zeroPage)
	m.sim.Tolerate(discordsim.Unanswered) // the bot's first backup or upkeep may meet the page, and stop it, before the command arrives
	m.alice.Start(discordsim.Slash("/minesweeper"))
	status, log := bot.status(), strings.Split(strings.TrimSpace(bot.log.String()), "\n")
	if last := log[len(log)-1]; status != exitFailure || !strings.HasPrefix(last, "minesweeper: database minesweeper.db: damaged") || !strings.Contains(last, restoreAdvice) {
		t.Errorf("the bot exits %d and says %q", status, last)
	}
	m.fail(exitFailure, restoreAdvice)
}

func TestABackupThatFailsItsCheckReplacesNone(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	m.env["MINESWEEPER_BACKUP_DIR"], m.env["MINESWEEPER_BACKUP_KEEP"], m.env["MINESWEEPER_HTTP_ADDR"] = "backups", "1", "127.0.0.1:0"
	m.createBusyDatabase()
	good := m.backUp(48 * time.Hour)
	m.alterDatabase(func(tx *bolt.Tx) error {
		return tx.Bucket([]byte("seats")).Put([]byte("a stray key"), nil)
	})
	bot := m.serve()
	m.until("a backup is tried", func() bool { return strings.Contains(bot.log.String(), `msg="backup `) })
	if log := bot.log.String(); !strings.Contains(log, `msg="backup failed"`) || !slices.Equal(m.backups(), []string{good}) {
		t.Fatalf("the backups are %q", m.backups())
	}
	m.until("it is counted", func() bool { return strings.Contains(bot.get("/metrics"), "\nminesweeper_backup_failures_total 1\n") })
	bot.stop()
	m.fail(exitFailure, "but it is damaged", "backup", "copy.db")
}

func TestAFlippedBitInAProfileAndACareerCostsNothing(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	bot := m.serve()
	m.winAGameAs(m.alice)
	m.alice.Do(discordsim.Pick(m.alice.Slash("/settings").Message, "/set/0/private", "on"))
	bot.stop()
	flip := func() {
		m.alterDatabase(func(tx *bolt.Tx) (err error) {
			for _, name := range []string{"profiles", "careers"} {
				k, record := tx.Bucket([]byte(name)).Cursor().First()
				record = slices.Clone(record)
				record[2] ^= 1
				err = errors.Join(err, tx.Bucket([]byte(name)).Put(slices.Clone(k), record))
			}
			return err
		})
	}
	flip()
	bot = m.serve()
	stats := m.alice.Slash("/stats").Message.String()
	if !m.newGame().Private || !strings.Contains(stats, "1 of 1 won") || strings.Count(bot.log.String(), "mended a damaged record") != 2 {
		t.Errorf("the game is public, or the statistics are %s", stats)
	}
	bot.stop()

	m.must(os.RemoveAll(m.path("backups")))
	flip()
	bot = m.serve()
	if first, second := m.newGame(), m.newGame(); !first.Private || !second.Private {
		t.Error("with no backup, a game is public")
	}
	bot.stop()
	if told := strings.Count(fmt.Sprint(m.alice.Messages()), "no backup had them"); told != 1 {
		t.Errorf("the player was told %d times", told)
	}
}

func TestHealthIsFalseWhileSavesFail(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	m.env["MINESWEEPER_HTTP_ADDR"], m.env[fullWhileExists] = "127.0.0.1:0", "full"
	bot := m.serve()
	m.write("full", nil)
	for range 3 {
		m.alice.Slash("/minesweeper")
	}
	if got := bot.get("/healthz"); !strings.HasPrefix(got, "503 saves are failing") {
		t.Errorf("with a full disk, health is %q", got)
	}
	m.must(os.Remove(m.path("full")))
	m.newGame()
	if got := bot.get("/healthz"); got != "200 ok\n" {
		t.Errorf("with room again, health is %q", got)
	}
	bot.stop()
}

func TestSIGTERMEndsAProcessThatIsStuck(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	m.env[shortStop] = "1"
	// Reading a pipe that nobody writes to blocks as a dead disk would.
	m.must(syscall.Mkfifo(m.path(dotEnv), 0o600))
	bot := m.start()
	pipe, err := os.OpenFile(m.path(dotEnv), os.O_WRONLY, 0)
	m.must(err)
	defer pipe.Close()
	bot.signal(syscall.SIGTERM)
	if status := bot.status(); status != exitFailure || !strings.Contains(bot.log.String(), "did not stop within") {
		t.Errorf("the bot exits %d", status)
	}
}
