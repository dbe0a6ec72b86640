package bot

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// Each folder here holds a database that a release wrote, and the controls that
// it had posted. They never change: every later release must honour them all.
const releasedDir = "testdata/released"

// release is a folder's controls.json.
type release struct {
	At    time.Time
	Guild discordsim.ID
	// Positions are the stored games', by ID.
	Positions map[uint64]string
	Presses   []keptPress
}

// keptPress is a control, and what it did to the database as the release left it.
type keptPress struct {
	By       discordsim.ID
	CustomID string
	Values   []string `json:",omitempty"`
	Outcome  string
	// Position is empty where chance has a say.
	Position string `json:",omitempty"`
}

func TestEveryReleasesDataAndControlsStillWork(t *testing.T) {
	t.Parallel()
	folders, err := os.ReadDir(releasedDir)
	if err != nil || len(folders) == 0 {
		t.Fatalf("no release is kept: %v", err)
	}
	for _, folder := range folders {
		t.Run(folder.Name(), func(t *testing.T) {
			t.Parallel()
			kept, database := readRelease(t, filepath.Join(releasedDir, folder.Name()))
			w := prepareWorld(t, discordsim.Options{StillAt: kept.At})
			w.Tolerate(discordsim.UnknownChannel) // the stored games name the release's channels, and their boards are followed there
			w.server = w.NewServerWithoutBot()
			w.server.GuildID = kept.Guild
			w.start().restore(database)
			for id, want := range kept.Positions {
				if got := w.position(id); got != want {
					t.Errorf("game %d is\n%s\nwant\n%s", id, got, want)
				}
			}
			alice := w.join("Alice")
			alice.ID = kept.Presses[0].By
			w.shows(alice.slash("/leaderboard level:beginner"), "🥇 Alice · **10.00 s**", "🥈 Bob · **20.00 s**")
			w.shows(alice.table("Duel ratings"), "1016 Elo")
			w.shows(alice.table("Daily board today"), "🥇 Bob")
			w.shows(alice.slash("/stats"), "best 10.00 s")
			w.shows(alice.slash("/minesweeper"), "Intermediate")

			for _, p := range kept.Presses {
				w.restore(database)
				outcome, position := w.repeat(p)
				if outcome != p.Outcome || p.Position != "" && position != p.Position {
					t.Errorf("%s %v is %s and gives\n%s\nwant %s and\n%s", p.CustomID, p.Values, outcome, position, p.Outcome, p.Position)
				}
			}
		})
	}
}

func readRelease(t *testing.T, folder string) (kept release, database []byte) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(folder, "controls.json"))
	if err == nil {
		err = json.Unmarshal(text, &kept)
	}
	if err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(filepath.Join(folder, "minesweeper.db.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err == nil {
		database, err = io.ReadAll(unpacked)
	}
	if err != nil {
		t.Fatal(err)
	}
	return kept, database
}

func (w *world) restore(database []byte) {
	w.t.Helper()
	w.life.Stop()
	if err := os.WriteFile(w.path, database, 0o600); err != nil {
		w.t.Fatal(err)
	}
	w.life.Start()
}

// position is a stored game's position text, with its state, or "" if there is no such game.
func (w *world) position(id uint64) string {
	game, err := w.store.Load().Game(id)
	if err != nil {
		return ""
	}
	return game.Match.View().Text(string(game.Match.State()))
}

// repeat sends a control from a message that need not offer it.
func (w *world) repeat(p keptPress) (outcome, position string) {
	w.t.Helper()
	presser := w.join("Presser")
	presser.ID, presser.ManageServer = p.By, true
	presser.Start(discordsim.Raw(presser.slash("/leaderboard"), p.CustomID, p.Values...))
	path, _ := screen.ParsePath(p.CustomID)
	return w.turnEnds().Outcome, w.position(path.Game)
}
