package storage

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

// playHistory stores won solo games, won dailies, running duels and running solo games in equal parts.
func (w *world) playHistory(games int) {
	templates := newWorld(w.t)
	records := []match.Record{
		templates.win(alice, templates.start(alice, mini), time.Minute).Match.Record(),
		templates.win(alice, templates.daily(alice), time.Minute).Match.Record(),
		templates.duel(alice, bob).Match.Record(),
		templates.start(alice, settings(match.Solo, engine.Expert)).Match.Record(),
	}
	w.fill(games, func(t *txn, n int) {
		by, r := actorOf(uint64(n)), records[n%len(records)]
		r.Players = append([]match.Player{by.Player}, r.Players[1:]...)
		won := r.Counted
		if won { // it is won anew, at a time of its own
			r.Counted, r.Steps = false, r.Steps[:len(r.Steps)-len(r.Mines)]
		}
		m, err := match.Restore(r)
		must(w.t, err)
		g := Game{ID: uint64(n), Match: m, Guild: server + uint64(n%50), Channel: by.Channel}
		if won {
			w.now = r.Touched.Add(time.Duration(n*7919%600_000) * time.Millisecond)
			w.move(by, &g, engine.Flag, r.Mines...)
		}
		must(w.t, failure(t.saveAll(by, []Game{g})))
	})
}

// digest sums up each bucket, however large.
func (w *world) digest() map[string]string {
	sums, err := read(w.Store, func(t *txn) (map[string]string, error) {
		sums := map[string]string{}
		for b := range bucketCount {
			sum, keys := sha256.New(), 0
			for k, value := range t.scan(b, nil) {
				sum.Write(k.add(value...))
				keys++
			}
			sums[bucketNames[b]] = fmt.Sprintf("%d keys, %.6x", keys, sum.Sum(nil))
		}
		return sums, nil
	})
	must(w.t, err)
	return sums
}

// downgrade takes out all that format 2 added, and closes the file.
func (w *world) downgrade() {
	stripEntry := func(t *txn, k key) error {
		if table, held := parseEntryKey(k); table.contest() == match.Seasons {
			t.withdraw(table, held)
		} else if t.winOf(table, held) != (win{}) {
			t.putEntry(k, win{})
		}
		return nil
	}
	stripRole := func(t *txn, k key) error {
		if k[idSize] == rolePlaying {
			t.removeEntry(k.lastID(), indexEntry{seatsBucket, k})
			t.addEntry(k.lastID(), seatEntry(match.Player(number(k[:idSize])), roleOther, k.lastID()), nil)
		}
		return nil
	}
	for more := true; more; {
		must(w.t, w.db.Update(func(tx *bolt.Tx) error {
			err := runPasses(tx, 20_000, pass{entriesBucket, stripEntry}, pass{seatsBucket, stripRole})
			more = upgradeBegun(tx)
			return err
		}))
	}
	must(w.t, w.db.Update(func(tx *bolt.Tx) (err error) {
		for _, name := range bucketNames[strikesBucket:] {
			err = errors.Join(err, tx.DeleteBucket([]byte(name)))
		}
		return errors.Join(err, tx.Bucket(formatBucket).Put(formatKey, key{}.id(1)))
	}))
	must(w.t, w.Close())
}

// madeUpFormat1 gives a closed format 1 file, and the digest of the same history played today.
func madeUpFormat1(t testing.TB, games, ranked int) (path string, want map[string]string) {
	w := newWorld(t)
	w.fillRanking(Table{Contest: match.Times, Level: engine.Expert, Board: match.NoGuess}, ranked)
	w.playHistory(games)
	want = w.digest()
	w.downgrade()
	return w.path, want
}

const doomedUpgrade = "MINESWEEPER_DOOMED_UPGRADE"

// upgradeUntilKilled upgrades the file in another process, which is killed in the
// middle of a transaction unless it finishes before that one.
func upgradeUntilKilled(t testing.TB, path string, batch, transaction int) (killed bool) {
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestAnUpgradeSurvivesKills$")
	child.Env = append(os.Environ(), fmt.Sprintf("%s=%q %d %d", doomedUpgrade, path, batch, transaction))
	output, err := child.CombinedOutput()
	if killed = bytes.HasSuffix(output, []byte("dying\n")); !killed && err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return killed
}

func dieUpgrading(t *testing.T, order string) {
	var path string
	var batch, transactions int
	must(t, failure(fmt.Sscanf(order, "%q %d %d", &path, &batch, &transactions)))
	migrations[1] = func(tx *bolt.Tx) error {
		err := upgradeToFormat2(tx, batch)
		if transactions--; transactions == 0 {
			fmt.Println("dying")
			self, err := os.FindProcess(os.Getpid())
			must(t, err)
			must(t, self.Kill())
			time.Sleep(time.Minute)
		}
		return err
	}
	must(t, failure(openWithSafetyCopy(path)))
}

func TestAnUpgradeSurvivesKills(t *testing.T) {
	if order := os.Getenv(doomedUpgrade); order != "" {
		dieUpgrading(t, order)
		return
	}
	path, want := madeUpFormat1(t, 120, 200)
	kills := 0
	for ; upgradeUntilKilled(t, path, 50, 3); kills++ {
		if kills > 30 {
			t.Fatal("the upgrade makes no progress")
		}
		edited(t, readFile(t, path), bolt.Options{}, func(tx *bolt.Tx) error {
			same(t, "the format that an older release would see", number(tx.Bucket(formatBucket).Get(formatKey)), 2)
			return nil
		})
	}
	if kills < 5 {
		t.Errorf("only %d kills fell within the upgrade", kills)
	}
	same(t, "contents", worldAt(t, path).digest(), want)
	same(t, "the backup, once upgraded", worldAt(t, path+".bak").digest(), want)
}

func TestAnUpgradePassesOverDamagedGamesAndEntries(t *testing.T) {
	w := newWorld(t)
	lost, sound := w.win(alice, w.start(alice, mini), time.Minute), w.win(bob, w.start(bob, mini), time.Hour)
	w.flipBit(gamesBucket, idKey(lost.ID))
	w.downgrade()
	w.damaged = true
	w.open(fileOf(t, edited(t, readFile(t, w.path), bolt.Options{}, func(tx *bolt.Tx) error {
		return (&txn{tx: tx}).bucket(entriesBucket).Put(idKey(bob.Player).add(1), nil)
	})))
	page := w.page(miniTimes(0), 0)
	same(t, "games of the entries", []uint64{page.Entries[0].Game, page.Entries[1].Game}, []uint64{0, sound.ID})
}

func TestAnUpgradeKeepsTheLookOfStoredPreferences(t *testing.T) {
	w := newWorld(t)
	w.prefer(alice, Preferences{Controls: Menus, Theme: "classic"})
	w.prefer(bob, Preferences{Controls: Menus, Display: Image})
	w.prefer(carol, Preferences{Level: engine.Expert})
	w.downgrade()
	w.open(w.path)
	for by, want := range map[Actor]Preferences{
		alice: {Controls: Menus, Display: Emoji, Theme: "classic"},
		bob:   {Controls: Menus, Display: Image},
		carol: {Level: engine.Expert},
	} {
		w.wantProfile(by, Profile{Name: by.Name, Locale: by.Locale, Preferences: want})
	}
}

// BenchmarkUpgrade opens a format 1 file of 100,000 games and 1,000,000 ranked
// players, which checks its pages, backs it up and upgrades it. Then it upgrades
// the backup, with a kill midway. Both must equal the same history played today.
func BenchmarkUpgrade(b *testing.B) {
	for b.Loop() {
		path, want := madeUpFormat1(b, 100_000, 1_000_000)
		before, err := os.Stat(path)
		must(b, err)
		took, peak := timeAndPeakHeap(func() { must(b, failure(openWithSafetyCopy(path))) })
		same(b, "contents", worldAt(b, path).digest(), want)
		backup := path + ".bak"
		same(b, "killed midway", upgradeUntilKilled(b, backup, upgradeBatch, 100), true)
		same(b, "contents after a kill", worldAt(b, backup).digest(), want)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(took.Seconds(), "s/upgrade")
		b.ReportMetric(float64(peak)/1e6, "MB-peak-heap")
		b.ReportMetric(float64(before.Size())/1e6, "MB-file")
	}
}

// timeAndPeakHeap samples the heap in use, garbage included, every 5 ms.
func timeAndPeakHeap(work func()) (took time.Duration, peak uint64) {
	runtime.GC()
	runtime.GC() // the second empties the pools
	done, result := make(chan struct{}), make(chan uint64)
	go func() {
		var stats runtime.MemStats
		for most := uint64(0); ; {
			select {
			case <-done:
				result <- most
				return
			case <-time.After(5 * time.Millisecond):
				runtime.ReadMemStats(&stats)
				most = max(most, stats.HeapInuse)
			}
		}
	}()
	began := time.Now()
	work()
	took = time.Since(began)
	close(done)
	return took, <-result
}
