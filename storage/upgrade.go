package storage

import (
	"cmp"
	"fmt"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/engine/match"
)

// pass visits each key of a bucket once, in order.
type pass struct {
	bucket bucket
	visit  func(*txn, key) error
}

// migrations[n] takes a file from format n to n+1. Format 0 is an empty file.
// One that leaves progressKey set is called again, in a new transaction.
// A released migration never changes.
var migrations = []func(*bolt.Tx) error{
	func(tx *bolt.Tx) error { return createBuckets(tx, gamesBucket, entriesBucket) },
	func(tx *bolt.Tx) error { return upgradeToFormat2(tx, upgradeBatch) },
	func(tx *bolt.Tx) error { return createBuckets(tx, puzzlesBucket, puzzleGuildsBucket) },
	upgradeToFormat4,
}

func upgradeToFormat2(tx *bolt.Tx, limit int) error {
	if !upgradeBegun(tx) {
		if err := createBuckets(tx, strikesBucket, serversBucket); err != nil {
			return err
		}
	}
	return runPasses(tx, limit,
		pass{gamesBucket, (*txn).upgradeGame}, pass{entriesBucket, (*txn).upgradeEntry}, pass{profilesBucket, (*txn).upgradeProfile})
}

func upgradeToFormat4(tx *bolt.Tx) error {
	if !upgradeBegun(tx) {
		if err := moveUptime(tx); err != nil {
			return err
		}
	}
	return runPasses(tx, upgradeBatch, pass{strikesBucket, (*txn).upgradeStrike})
}

// moveUptime takes the uptime out of the format's bucket, which the journal does not cover.
func moveUptime(tx *bolt.Tx) error {
	if err := createBuckets(tx, uptimeBucket, uptimeBucket); err != nil {
		return err
	}
	t, state := &txn{tx: tx}, tx.Bucket(formatBucket)
	if record := state.Get(uptimeKey); record != nil {
		t.put(uptimeBucket, uptimeKey, slices.Clone(record))
	}
	return cmp.Or(t.err, state.Delete(uptimeKey))
}

// progressKey is in the format's bucket while a migration has keys left to
// visit. Its value is the number of a pass, then the key at which to go on.
var progressKey = []byte("upgrade")

// upgradeBatch bounds the keys that one transaction visits, and so the memory of an upgrade.
const upgradeBatch = 2000

// upgradeBegun reports whether an upgrade was cut short. Such a file already
// bears the new format's number, so that an older release refuses it.
func upgradeBegun(tx *bolt.Tx) bool {
	b := tx.Bucket(formatBucket)
	return b != nil && b.Get(progressKey) != nil
}

// migrate brings the file up to date under a label, or finishes an upgrade that was cut short.
func migrate(db *bolt.DB, from int, label Label) error {
	for format := from; format < len(migrations); {
		err := db.Update(func(tx *bolt.Tx) error {
			state, err := tx.CreateBucketIfNotExists(formatBucket)
			if err != nil {
				return err
			}
			if err := label.put(tx); err != nil {
				return err
			}
			for ; format < len(migrations); format++ {
				err := cmp.Or(migrations[format](tx), state.Put(formatKey, idKey(uint64(format+1))))
				if err != nil || upgradeBegun(tx) {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return fmt.Errorf("upgrade from format %d: %w", from, err)
		}
	}
	return nil
}

func createBuckets(tx *bolt.Tx, first, last bucket) error {
	for _, name := range bucketNames[first : last+1] {
		if _, err := tx.CreateBucket([]byte(name)); err != nil {
			return err
		}
	}
	return nil
}

// runPasses goes on from the stored progress, for at most limit keys.
func runPasses(tx *bolt.Tx, limit int, passes ...pass) error {
	t, state := &txn{tx: tx}, tx.Bucket(formatBucket)
	progress := key{0}
	if upgradeBegun(tx) {
		progress = key(state.Get(progressKey)).add()
	}
	for index, next := progress[0], progress[1:]; int(index) < len(passes); index, next = index+1, nil {
		p := passes[index]
		for k := t.firstFrom(p.bucket, next); k != nil; k = t.firstFrom(p.bucket, k.add(0)) {
			if limit--; limit < 0 {
				return state.Put(progressKey, key{index}.add(k...))
			}
			if err := cmp.Or(p.visit(t, k), t.err); err != nil {
				return err
			}
		}
	}
	return state.Delete(progressKey)
}

// firstFrom copies the first key that is not before start, or gives nil.
func (t *txn) firstFrom(b bucket, start key) key {
	for k := range t.scanFrom(b, nil, start) {
		return k.add()
	}
	return nil
}

// upgradeGame gives a format 1 game's seats their roles, and names the game in
// the entries that it earned. Those are its player's entries of the same instant.
func (t *txn) upgradeGame(k key) error {
	game := number(k)
	h, err := t.heading(game)
	if err != nil {
		return nil //nolint:nilerr // a damaged game stays as it is, and costs nothing else
	}
	t.upgradeSeats(game, h)
	if h.state != match.Won || !h.mode.Rules().Ranked {
		return nil
	}
	earned := slices.DeleteFunc(t.keys(entriesBucket, idKey(h.players[0])), func(entry key) bool {
		if len(entry) != entryKeySize {
			return true // damaged
		}
		table, held := parseEntryKey(entry)
		return table.contest() == Duels || !held.time().Equal(h.touched)
	})
	if len(earned) == 0 {
		return nil
	}
	if g, err := t.game(game); err == nil {
		for _, entry := range earned {
			t.putEntry(entry, win{game, g.Match.Score().ThreeBV})
		}
	}
	return nil
}

// upgradeEntry gives a format 1 daily entry its points, so that it counts in the first season.
func (t *txn) upgradeEntry(k key) error {
	if len(k) != entryKeySize {
		return nil // damaged
	}
	if table, held := parseEntryKey(k); table.contest() == Dailies {
		rank := 1 + slices.Index(t.podium(table), held.player())
		t.addPoints(table.season(), held.player(), match.ClearPoints+match.RankBonus(rank), held.time())
	}
	return nil
}

// upgradeProfile keeps the look of a player who chose menus and no display.
// That was an emoji board in format 1, and would now be a picture.
func (t *txn) upgradeProfile(k key) error {
	p := match.Player(number(k))
	if stored := t.profile(p); stored.Controls != Menus || stored.Display != "" {
		return nil
	}
	_, err := t.changeProfile(Actor{Player: p}, func(profile *Profile) { profile.Display = Emoji })
	return err
}

// upgradeStrike notes which seasons were final before a format 3 strike. A line that
// was struck earlier has lost its bonuses, so any points but those of clears give it away.
func (t *txn) upgradeStrike(k key) error {
	if len(k) != 2*idSize {
		return nil // damaged
	}
	seasons, _ := t.entriesIn(number(k[:idSize]), match.Player(k.lastID()))
	var final match.Day
	for _, entry := range seasons {
		if table, held := parseEntryKey(entry); table.value(held)%match.ClearPoints != 0 {
			final = max(final, table.lastDay())
		}
	}
	t.putStrike(k, final)
	return nil
}
