//go:build unix

package load

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
	"github.com/minesweeper/minesweeper/storage"
)

const killsVariable = "MINESWEEPER_KILLS"

// TestKillLosesNothing kills the real binary with presses in hand, again and
// again on one file. A player whose press went unanswered repeats it afterwards.
// The kernel outlives a kill, so this proves the order of save and reply, not the disk's sync.
func TestKillLosesNothing(t *testing.T) {
	kills, err := strconv.Atoi(cmp.Or(os.Getenv(killsVariable), "5"))
	if err != nil || kills < 1 {
		t.Fatalf("%s must be a whole number, 1 or more", killsVariable)
	}
	d := simtest.New(t, discordsim.Options{Light: true})
	d.Tolerate(discordsim.Unanswered, discordsim.UnknownInteraction) // a dead bot answers late or never
	bot := newProgram(t, realBinary)
	// Classic boards need guesses, so some games are lost.
	players := newPlayers(d.Sim, 20, buttonGame, buttonGame+" board:classic", buttonGame, expertGame+" board:classic")
	var shown []*shownGames
	for _, p := range players {
		shown = append(shown, newShownGames(p))
	}

	random := rand.New(rand.NewPCG(9, 9))
	var cutOff, ended int
	for kill := 1; kill <= kills; kill++ {
		child := bot.start(t, d)
		if err := playTogether(child.life, players, 50+random.IntN(250)); err != nil {
			t.Fatalf("before kill %d: %v", kill, err)
		}
		killAmidPlay(t, d, child, players, time.Duration(random.Int64N(int64(30*time.Millisecond))))
		for _, w := range shown {
			if w.catchUp() {
				cutOff++
			}
		}
		if out, err := bot.command(t, d, "check").CombinedOutput(); err != nil {
			t.Fatalf("check, after kill %d: %v\n%s", kill, err, out)
		}
		if ended = audit(t, bot.database, shown); t.Failed() {
			t.Fatalf("after kill %d", kill)
		}
	}
	t.Logf("%d kills cut off %d turns; %d games ended", kills, cutOff, ended)
	if cutOff == 0 || ended == 0 {
		t.Error("the kills met no real load")
	}
}

// killAmidPlay returns once nothing more of the process can reach the stand-in.
func killAmidPlay(t *testing.T, d *simtest.Discord, child *process, players []*player, after time.Duration) {
	t.Helper()
	time.AfterFunc(after, func() { child.end(syscall.SIGKILL) })
	err := playTogether(child.life, players, math.MaxInt)
	if death := context.Cause(child.life); !errors.Is(err, death) {
		t.Fatal(err)
	}
	if status := child.cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGKILL {
		t.Fatalf("the bot did not wait to be killed: %v", err)
	}
	d.Until("the bot has left the gateway", func() bool { return d.Gateway().Sockets == 0 })
	d.Settle()
	d.Advance(5 * time.Second) // Discord's least gap between identifies, and past every answer's deadline
}

// shownGames remembers the last that a player was shown of each game.
type shownGames struct {
	*player
	games map[uint64]sight
}

// sight is zero for a game that was asked for and never shown.
type sight struct {
	view engine.View
	over bool
}

func newShownGames(p *player) *shownGames {
	w := &shownGames{p, map[uint64]sight{}}
	p.shown = func(game uint64, view engine.View, over bool) { w.games[game] = sight{view, over} }
	return w
}

// catchUp takes in an answer that came with the bot's last breath, and reports whether a turn got none.
func (w *shownGames) catchUp() (cutOff bool) {
	if w.unanswered == nil || w.see() {
		return false
	}
	if w.game == 0 {
		w.games[uint64(w.unanswered.ID)] = sight{}
	}
	w.unanswered, w.repeating = nil, true
	return true
}

// audit holds the database to what the players saw, and gives the number of games with a result.
func audit(t *testing.T, database string, shown []*shownGames) (ended int) {
	t.Helper()
	store, err := storage.OpenReadOnly(database)
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	for _, w := range shown {
		games, wins := w.auditGames(t, store)
		career, err := store.Career(match.Player(w.user.ID))
		if err != nil {
			t.Fatal(err)
		}
		var counted match.Tally
		for _, tally := range career.Tallies {
			counted.Games += tally.Games
			counted.Wins += tally.Wins
		}
		if counted.Games != games || counted.Wins != wins {
			t.Errorf("%s won %d of %d games, but their career says %d of %d", w.user.Name, wins, games, counted.Wins, counted.Games)
		}
		ended += games
	}
	return ended
}

func (w *shownGames) auditGames(t *testing.T, store *storage.Store) (ended, won int) {
	t.Helper()
	for id, saw := range w.games {
		game, err := store.Game(id)
		if errors.Is(err, storage.ErrNotFound) && saw.view.Tiles == nil {
			continue
		} else if err != nil {
			t.Errorf("%s was shown a game that cannot be loaded: %v", w.user.Name, err)
			continue
		}
		m := game.Match
		// Only a press that was cut off may have been saved and not shown.
		mayBeAhead := id == w.game && w.repeating
		if stored := m.View(); saw.view.Tiles != nil && !holds(stored, saw.view, mayBeAhead) || saw.over && !m.Over() {
			t.Errorf("%s was shown\n%s\nbut the database has\n%s", w.user.Name, saw.view.Text(""), stored.Text(string(m.State())))
		}
		if _, begun := m.Began(); begun && m.Over() {
			ended++
		}
		if m.State() == match.Won {
			won++
		}
	}
	return ended, won
}

func holds(stored, shown engine.View, mayBeAhead bool) bool {
	return slices.EqualFunc(stored.Tiles, shown.Tiles, func(kept, seen engine.Tile) bool {
		return kept == seen || mayBeAhead && seen == engine.Covered
	})
}
