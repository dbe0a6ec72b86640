package bot

import (
	"bytes"
	"image/gif"
	"strings"
	"sync"
	"testing"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func TestAReplayIsAnAnimationOfTheGame(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.opened("")
	alice.slash("/flag " + strings.Join(w.mines(board)[:2], " "))
	won := alice.finish(board)
	replay := alice.click(won, "Replay")
	animation, err := gif.DecodeAll(bytes.NewReader(replay.Files[0].Data))
	if err != nil || replay.Private || len(animation.Image) < 4 {
		t.Fatalf("%v:\n%s", err, replay)
	}
	w.tells(w.join("Bob").click(won, "Replay"), "replay.gif")
}

func TestMovesDoNotWaitForAReplay(t *testing.T) {
	t.Parallel()
	w := prepareWorld(t, discordsim.Options{StillAt: noon})
	var drawing chan struct{}
	w.tune = func(b *Bot) { drawing = b.animating }
	alice := w.start().join("Alice")
	lost := alice.slash("/open " + w.mines(alice.opened("level:intermediate"))[0])
	drawing <- struct{}{}
	release := sync.OnceFunc(func() { <-drawing })
	defer release()
	replay := alice.Start(discordsim.Click(lost, "Replay"))
	replay.First()
	w.shows(alice.click(lost, "Undo"), "Assisted by an undo")
	release()
	w.shows(replay.Wait().Last(), "replay.gif")
}

func TestOnePlayersReplaysCannotStarveAnothers(t *testing.T) {
	t.Parallel()
	w := prepareWorld(t, discordsim.Options{StillAt: noon})
	var drawing chan struct{}
	w.tune = func(b *Bot) { drawing = b.animating }
	alice, bob := w.start().join("Alice"), w.join("Bob")
	won := alice.winsAGame()
	drawing <- struct{}{}
	release := sync.OnceFunc(func() { <-drawing })
	defer release()
	first := alice.Start(discordsim.Click(won, "Replay"))
	first.First()
	for range mostReplays {
		w.tells(alice.click(won, "Replay"), "still being drawn")
	}
	others := bob.Start(discordsim.Click(won, "Replay"))
	others.First()
	release()
	w.shows(first.Wait().Last(), "replay.gif")
	w.shows(others.Wait().Last(), "replay.gif")
}

func TestAReplayThatRunsOutOfTimeSaysSo(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	won := alice.winsAGame()
	for _, waitsItsTurn := range []bool{true, false} {
		w.tune = func(b *Bot) {
			if b.longestWork = 0; waitsItsTurn {
				b.animating <- struct{}{}
			}
		}
		w.life.Restart()
		w.tells(alice.click(won, "Replay"), "ran out of time")
	}
}
