package bot

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

var keepAs = flag.String("keep-release", "", "add this release's database and controls to "+releasedDir+" under this name")

// TestKeepRelease also proves that what it would keep covers every control.
func TestKeepRelease(t *testing.T) {
	w := newWorld(t)
	w.join("Carol").opened("") // where the bot is a member, it stores the board's message too
	w.server = w.NewServerWithoutBot()
	kept := release{Guild: w.server.GuildID, Positions: map[uint64]string{}}
	kept.Presses = playEveryMode(w)
	for verb := range controlRoutes {
		if verb != screen.TapLesson && !slices.ContainsFunc(kept.Presses, func(p keptPress) bool { return pathOf(p).Verb == verb }) {
			t.Errorf("no message offered %q", verb)
		}
	}
	if *keepAs == "" {
		return
	}

	w.life.Stop()
	database, err := os.ReadFile(w.path)
	if err != nil {
		t.Fatal(err)
	}
	w.life.Start()
	kept.At = w.Now()
	w.server = w.NewServerWithoutBot() // later releases press in another channel, where nothing has been shared
	w.server.GuildID = kept.Guild
	for i, p := range kept.Presses {
		w.restore(database)
		id := pathOf(p).Game
		game, err := w.store.Load().Game(id)
		if err == nil {
			kept.Positions[id] = w.position(id)
		}
		if kept.Presses[i].Outcome, p.Position = w.repeat(p); err == nil && game.Match.Dealt() {
			kept.Presses[i].Position = p.Position
		}
	}
	if err := writeRelease(filepath.Join(releasedDir, *keepAs), kept, database); err != nil {
		t.Fatal(err)
	}
}

func pathOf(p keptPress) screen.Path {
	path, _ := screen.ParsePath(p.CustomID)
	return path
}

// playEveryMode leaves games of each mode, running and over. It gives one control of each kind on each.
func playEveryMode(w *world) (presses []keptPress) {
	alice, bob := w.join("Alice"), w.join("Bob")
	alice.ManageServer = true
	note := func(by player, m message) message {
		for _, control := range controlsOf(m) {
			p := keptPress{By: by.ID, CustomID: control.CustomID}
			if values := listed(control); len(values) > 0 {
				p.Values = values[:1]
			}
			alike := func(q keptPress) bool {
				a, b := pathOf(p), pathOf(q)
				return a.Verb == b.Verb && a.Game == b.Game && (a.Arg == b.Arg || !slices.Contains([]screen.Verb{screen.ShowPane, screen.Set, screen.Hint, screen.Odds}, a.Verb))
			}
			if !control.Disabled && !slices.ContainsFunc(presses, alike) {
				presses = append(presses, p)
			}
		}
		return m
	}

	note(alice, alice.winIn(10))
	bob.winIn(20)
	note(alice, alice.click(note(alice, alice.opened("controls:buttons")), "Switch to flag"))
	note(alice, alice.click(note(alice, alice.click(alice.Last(), "More…")), "Resign"))
	note(alice, alice.slash("/hint"))
	note(alice, alice.click(alice.click(alice.Last(), "Back"), "Switch to dig"))
	note(alice, alice.slash("/open "+w.mines(alice.opened("level:mini"))[0]))

	alice.opened("coop:true level:expert")
	bob.slash("/board")
	coop := note(bob, bob.slash("/flag a10:ad13"))
	note(bob, bob.click(bob.click(coop, "More…"), "Any cell"))
	note(bob, bob.click(bob.click(coop, "More…"), "Unflag"))
	bob.slash("/open " + w.safe(coop)[50] + " " + w.safe(coop)[100] + " " + w.safe(coop)[150])
	note(bob, bob.Last())

	alice.slash("/daily")
	note(bob, bob.click(note(bob, bob.finish(bob.slash("/daily"))), "Share"))

	duel := bob.accept(alice.slash("/duel level:mini"))
	mover, _ := w.byTurn(duel, alice, bob)
	for w.game(duel).Match.State() == match.Running {
		duel = mover.click(duel, w.mines(duel)[0])
	}
	note(alice, duel)
	duel = bob.accept(alice.slash("/duel"))
	mover, _ = w.byTurn(duel, alice, bob)
	note(mover, duel)
	note(bob, alice.slash("/duel opponent:Bob"))
	note(alice, alice.slash("/duel"))

	note(alice, alice.pick(alice.slash("/settings"), "/set/0/level", "intermediate"))
	question := note(alice, alice.click(note(alice, alice.slash("/leaderboard level:beginner")), "Strike a player"))
	note(alice, alice.pick(question, "Pick a player", "2. Bob"))
	note(alice, alice.slash("/forget"))
	busy := w.join("Dave")
	for range storage.MaxRunning {
		busy.slash("/minesweeper coop:true")
	}
	note(busy, busy.slash("/minesweeper"))
	w.offerBoardControls(note)
	w.offerTablesControls(note)
	w.offerRaceControls(note)
	w.offerPuzzleControls(note)
	w.offerReviewControls(note)
	w.offerSolveControls(note)
	w.offerTapBoardControls(note)
	withoutBot := w.server
	w.server = w.NewServer() // the daily post needs the bot to be a member
	w.offerSetupControls(note)
	w.server = withoutBot
	return presses
}

func writeRelease(folder string, kept release, database []byte) error {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, packErr := packer.Write(database)
	text, textErr := json.MarshalIndent(kept, "", "\t")
	// Mkdir refuses a release that is already kept.
	if err := errors.Join(packErr, packer.Close(), textErr, os.Mkdir(folder, 0o755)); err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(folder, "minesweeper.db.gz"), packed.Bytes(), 0o644),
		os.WriteFile(filepath.Join(folder, "controls.json"), append(text, '\n'), 0o644))
}
