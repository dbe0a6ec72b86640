package storage

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

// withBackups reopens the store, which may then mend records from the files.
func (w *world) withBackups(log *strings.Builder, newestFirst ...string) {
	w.t.Helper()
	must(w.t, w.Close())
	store, err := Open(w.path, Options{Log: slog.New(slog.NewTextHandler(log, nil)), Backups: func() []string { return newestFirst }})
	must(w.t, err)
	w.Store, store.db.NoSync = store, true
}

func (w *world) flipOneOfEachKind() {
	for b := range recordKinds {
		var k key
		w.tamper(func(t *txn) { k = t.first(b, nil) })
		if k != nil {
			w.flipBit(b, k)
		}
	}
}

func TestEveryKindOfRecordIsMendedFromTheNewestBackupThatHasItWhole(t *testing.T) {
	w := newWorld(t)
	oldest := w.backedUp()
	w.everyKindOfGame()
	must(t, failure(w.PutDaily(match.DailyPuzzle, match.DayOf(w.now), Daily{Layout: layoutOf(engine.Mini.Spec()), Setup: match.Setup{Open: []engine.Cell{{}}}})))
	must(t, failure(w.ChangeServer(server, func(s *Server) { s.Schedule.Hour = 7 })))
	sound, backup := w.contents(), w.backedUp()
	w.flipOneOfEachKind()
	var log strings.Builder
	w.withBackups(&log, fileOf(t, []byte("ruined")), w.backedUp(), backup, oldest)
	must(t, w.Mend())
	same(t, "the file", w.contents(), sound)
	same(t, "lines logged", strings.Count(log.String(), "mended a damaged record from a backup"), len(recordKinds)-1) // there is no race
}

func TestDamageThatPlayMeetsFirstIsNotWrittenOver(t *testing.T) {
	w := newWorld(t)
	w.prefer(alice, Preferences{Private: true})
	for range 5 {
		w.win(alice, w.start(alice, mini), time.Second)
	}
	running := w.start(alice, mini)
	var log strings.Builder
	w.withBackups(&log, w.backedUp())
	w.flipBit(profilesBucket, idKey(alice.Player))
	w.flipBit(careersBucket, idKey(alice.Player))
	w.win(alice, running, time.Second)
	w.wantRecord(alice, match.Solo, 6, 6)
	w.wantProfile(alice, Profile{Name: alice.Name, Locale: alice.Locale, Preferences: Preferences{Private: true}})
	same(t, "lines logged", strings.Count(log.String(), fmt.Sprintf(` of player %d" backup=`, alice.Player)), 2)
}

func TestWithNoBackupEachLossTakesTheSafeSide(t *testing.T) {
	w := newWorld(t)
	w.win(alice, w.start(alice, mini), time.Second)
	layout, today := layoutOf(engine.Intermediate.Spec()), match.DayOf(w.now)
	must(t, failure(w.PutDaily(match.Daily, today, Daily{Layout: layout})))
	w.daily(bob)
	must(t, failure(w.PutDaily(match.DailyPuzzle, match.DayOf(w.now), Daily{Layout: layoutOf(engine.Mini.Spec()), Setup: match.Setup{Open: []engine.Cell{{}}}})))
	must(t, failure(w.ChangeServer(server, func(s *Server) { s.Schedule.Hour = 7 })))
	w.flipOneOfEachKind()
	var log strings.Builder
	w.withBackups(&log)
	must(t, w.Mend())
	w.wantProfile(alice, Profile{Preferences: Preferences{Private: true, HideName: true}, Lost: Loss{true, true}})
	same(t, "table", w.entries(miniTimes(0)), []row{{1, alice.Player, "", 1000}})
	setUp, err := w.Server(server)
	same(t, "solo games are private", err == nil && setUp.PrivateSolo, true)
	daily, err := w.Daily(match.Daily, today)
	must(t, err)
	same(t, "the daily's mines", daily.Layout.Mines(), layout.Mines())
	same(t, "lines logged", strings.Count(log.String(), "lost a damaged record"), len(recordKinds)-1)
}

func TestAGameThatHasEndedSinceItsBackupIsNotPlayedAgain(t *testing.T) {
	w := newWorld(t)
	g := w.start(alice, mini)
	w.withBackups(new(strings.Builder), w.backedUp())
	w.win(alice, g, time.Second)
	w.flipBit(gamesBucket, idKey(g.ID))
	must(t, w.Mend())
	refused(t, "the game", failure(w.Game(g.ID)), ErrNotFound)
	w.wantRecord(alice, match.Solo, 1, 1)
}

func TestAFlippedKeyIsPutBack(t *testing.T) {
	w := newWorld(t)
	w.prefer(alice, Preferences{Private: true})
	sound := w.contents()
	w.tamper(func(t *txn) {
		t.put(profilesBucket, idKey(alice.Player^4), key(t.get(profilesBucket, idKey(alice.Player))).add())
		t.delete(profilesBucket, idKey(alice.Player))
	})
	w.withBackups(new(strings.Builder))
	must(t, w.Mend())
	same(t, "the file", w.contents(), sound)
}

func TestWideDamageIsLeftForARestore(t *testing.T) {
	w := newWorld(t)
	w.damaged = true
	w.tamper(func(t *txn) {
		for p := range uint64(mostMended + 1) {
			t.put(careersBucket, idKey(p+1), []byte("garbled"))
		}
	})
	before := w.contents()
	refused(t, "mending", w.Mend(), ErrDamaged)
	same(t, "the file", w.contents(), before)
}
