package storage

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

func (w *world) flipOneOfEachKind() {
	for b := range recordKinds {
		var k key
		w.rot(func(t *txn) { k = t.first(b, nil) })
		if k != nil {
			w.flipBit(b, k)
		}
	}
}

func TestEveryKindOfRecordIsMendedAsItWasLastSaved(t *testing.T) {
	w := newHosted(t)
	w.everyKindOfGame()
	w.backUp()
	w.win(alice, w.start(alice, mini), time.Second)
	must(t, failure(w.PutDaily(match.DailyPuzzle, match.DayOf(w.now), match.Preset{Layout: layoutOf(engine.Mini.Spec()), Setup: match.Setup{Open: []engine.Cell{{}}}})))
	must(t, failure(w.ChangeServer(server, func(s *Server) { s.Schedule.Hour = 7 })))
	w.prefer(alice, Preferences{Private: true})
	w.prefer(bob, Preferences{Private: true})
	sound := w.contents()
	w.flipOneOfEachKind()
	w.backups = slices.Insert(w.backups, 0, fileOf(t, []byte("ruined")))
	must(t, w.Mend())
	same(t, "the file", w.contents(), sound)
	same(t, "lines logged", strings.Count(w.log.String(), "mended a damaged record"), len(recordKinds)-1) // there is no race
}

func TestAFlippedBitAnywhereInAKeyOrAValueIsMended(t *testing.T) {
	w, random := newHosted(t), seeded(24)
	w.everyKindOfGame()
	must(t, w.Strike(server, bob.Player))
	w.backUp()
	must(t, w.Strike(0, alice.Player))
	w.daily(carol)
	sound := w.contents()
	for b := range bucketCount {
		for range 4 {
			w.rot(func(t *txn) {
				if keys := t.keys(b, nil); len(keys) > 0 {
					k := pick(random, keys...)
					both := k.add(t.get(b, k)...)
					both[random.IntN(len(both))] ^= 1 << random.IntN(8)
					t.delete(b, k)
					t.put(b, both[:len(k)], both[len(k):])
				}
			})
			must(t, w.Mend())
			same(t, "the file, after a flip in the "+bucketNames[b], w.contents(), sound)
		}
	}
}

func TestDamageThatPlayMeetsFirstIsMendedAtOnce(t *testing.T) {
	w := newHosted(t)
	w.prefer(alice, Preferences{Private: true})
	for range 5 {
		w.win(alice, w.start(alice, mini), time.Second)
	}
	running := w.start(alice, mini)
	w.flipBit(gamesBucket, idKey(running.ID))
	running = w.load(running.ID)
	w.flipBit(profilesBucket, idKey(alice.Player))
	w.flipBit(careersBucket, idKey(alice.Player))
	w.win(alice, running, time.Second)
	w.wantRecord(alice, match.Solo, 6, 6)
	w.wantProfile(alice, Profile{Name: alice.Name, Locale: alice.Locale, Preferences: Preferences{Private: true}})
	same(t, "lines logged", strings.Count(w.log.String(), fmt.Sprintf(` of player %d" backup=`, alice.Player)), 2)
}

func TestMendingBringsBackNothingThatWasErasedOrRevoked(t *testing.T) {
	w := newHosted(t)
	w.win(alice, w.start(alice, mini), time.Second)
	must(t, failure(w.ChangeProfile(alice, func(p *Profile) { p.SignInKey = "old" })))
	w.backUp()
	must(t, failure(w.Forget(alice.Player, w.now)))
	w.lose(alice, w.start(alice, mini))
	w.flipBit(profilesBucket, idKey(alice.Player))
	w.flipBit(careersBucket, idKey(alice.Player))
	w.wantProfile(alice, Profile{Name: alice.Name, Locale: alice.Locale})
	w.wantRecord(alice, match.Solo, 1, 0)
}

func TestWhatMayBeStaleIsNeverUsedToMend(t *testing.T) {
	for name, spoil := range map[string]func(*hosted){
		"no journal":        func(w *hosted) { must(w.t, os.Remove(w.journalFile())) },
		"a torn journal":    func(w *hosted) { must(w.t, os.Truncate(w.journalFile(), int64(len(readFile(w.t, w.journalFile()))-1))) },
		"a damaged journal": func(w *hosted) { flipFileBit(w.t, w.journalFile(), 20) },
		"a changed backup": func(w *hosted) {
			must(w.t, os.WriteFile(w.backups[0], edited(w.t, readFile(w.t, w.backups[0]), bolt.Options{}, func(tx *bolt.Tx) error {
				return tx.Bucket([]byte("strikes")).Put(strikeKey(server, bob.Player), nil)
			}), 0o600))
			refused(w.t, "its check", failure(checkFile(w.t, w.backups[0])), ErrDamaged)
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newHosted(t)
			g := w.start(alice, mini)
			w.backUp()
			w.win(alice, g, time.Second)
			w.prefer(alice, Preferences{Private: true})
			spoil(w)
			w.flipBit(gamesBucket, idKey(g.ID))
			w.flipBit(profilesBucket, idKey(alice.Player))
			must(t, w.Mend())
			refused(t, "the game", failure(w.Game(g.ID)), ErrNotFound)
			w.wantProfile(alice, Profile{Preferences: Preferences{Private: true, HideName: true}, Damaged: Damage{Profile: true}})
			w.wantRecord(alice, match.Solo, 1, 1)
			same(t, "a backup is wanted", len(w.BackupWanted()), 1)
		})
	}
}

func TestMendingDuringPlayUndoesNoMove(t *testing.T) {
	w := newHosted(t)
	w.playHistory(400)
	w.lastID = 400
	w.backUp()
	done := make(chan struct{})
	go func() {
		defer close(done)
		for range 60 {
			w.win(alice, w.start(alice, mini), time.Second)
		}
	}()
	for playing := true; playing; {
		select {
		case <-done:
			playing = false
		default:
			must(t, w.Mend())
		}
	}
	w.wantRecord(alice, match.Solo, 60, 60)
	same(t, "the log", w.log.String(), "")
}

func TestWithNoBackupEachLossTakesTheSafeSide(t *testing.T) {
	w := newWorld(t)
	w.win(alice, w.start(alice, mini), time.Second)
	layout, today := layoutOf(engine.Intermediate.Spec()), match.DayOf(w.now)
	must(t, failure(w.PutDaily(match.Daily, today, match.Preset{Layout: layout})))
	w.daily(bob)
	must(t, failure(w.PutDaily(match.DailyPuzzle, match.DayOf(w.now), match.Preset{Layout: layoutOf(engine.Mini.Spec()), Setup: match.Setup{Open: []engine.Cell{{}}}})))
	must(t, failure(w.ChangeServer(server, func(s *Server) { s.Schedule.Hour = 7 })))
	w.flipOneOfEachKind()
	var log strings.Builder
	w.options.Log = slog.New(slog.NewTextHandler(&log, nil))
	must(t, w.Mend())
	w.wantProfile(alice, Profile{Preferences: Preferences{Private: true, HideName: true}, Damaged: Damage{true, true}})
	same(t, "table", w.entries(miniTimes(0)), []row{{1, alice.Player, "", 1000}})
	setUp, err := w.Server(server)
	same(t, "solo games are private", err == nil && setUp.PrivateSolo, true)
	daily, err := w.Daily(match.Daily, today)
	must(t, err)
	same(t, "the daily's mines", daily.Layout.Mines(), layout.Mines())
	same(t, "lines logged", strings.Count(log.String(), "lost a damaged record"), len(recordKinds)-1)
}

func (w *world) flipKey(b bucket, p match.Player) {
	w.rot(func(t *txn) {
		t.put(b, idKey(p^4), key(t.get(b, idKey(p))).add())
		t.delete(b, idKey(p))
	})
}

func TestARecordUnderAFlippedKeyIsNeitherMissedNorBroughtBack(t *testing.T) {
	for _, w := range []*world{newWorld(t), newHosted(t).world} {
		w.prefer(alice, Preferences{Private: true})
		w.win(alice, w.start(alice, mini), time.Second)
		sound := w.contents()
		w.flipKey(profilesBucket, alice.Player)
		w.wantProfile(alice, Profile{Name: alice.Name, Locale: alice.Locale, Preferences: Preferences{Private: true}})
		same(t, "the file", w.contents(), sound)

		w.flipKey(careersBucket, alice.Player)
		must(t, failure(w.Forget(alice.Player, w.now)))
		must(t, w.Mend())
		w.wantRecord(alice, match.Solo, 0, 0)
	}
}

func TestWideDamageIsLeftForARestore(t *testing.T) {
	for _, w := range []*world{newWorld(t), newHosted(t).world} {
		w.damaged = true
		w.rot(func(t *txn) {
			for p := range uint64(mostMended + 1) {
				t.put(careersBucket, idKey(p+1), []byte("garbled"))
			}
		})
		before := readFile(t, w.path)
		refused(t, "mending", w.Mend(), ErrDamaged)
		same(t, "the file is unchanged", bytes.Equal(readFile(t, w.path), before), true)
		same(t, "the store has stopped", w.failure() != nil, w.journal != nil)
	}
}

func TestAWinWhileAStrikesKeyWasDamagedLeavesTheTableOnceThatIsMended(t *testing.T) {
	w := newHosted(t)
	must(t, w.Strike(server, alice.Player))
	w.rot(func(t *txn) {
		t.delete(strikesBucket, strikeKey(server, alice.Player))
		t.put(strikesBucket, strikeKey(server, alice.Player^4), nil)
	})
	w.win(alice, w.start(alice, mini), time.Second)
	must(t, w.Mend())
	same(t, "the table", w.entries(miniTimes(server)), nil)
}

func TestWhatForgetMissedUnderAFlippedKeyIsErasedOnceThatIsMended(t *testing.T) {
	for _, b := range []bucket{entriesBucket, seatsBucket} {
		w := newHosted(t)
		w.win(alice, w.start(alice, mini), time.Second)
		w.rot(func(t *txn) {
			k := t.first(b, idKey(alice.Player))
			flipped, value := k.add(), slices.Clone(t.get(b, k))
			flipped[0] ^= 0x40
			t.delete(b, k)
			t.put(b, flipped, value)
		})
		must(t, failure(w.Forget(alice.Player, w.now)))
		must(t, w.Mend())
		for _, erased := range []bucket{entriesBucket, ranksBucket, seatsBucket, gamesBucket} {
			same(t, "the "+bucketNames[erased]+" after a flip in the "+bucketNames[b], len(w.contents()[bucketNames[erased]]), 0)
		}
	}
}
