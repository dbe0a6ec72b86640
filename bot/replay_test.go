package bot

import (
	"bytes"
	"image/gif"
	"strings"
	"sync"
	"testing"

	"github.com/minesweeper/minesweeper/internal/discordsim"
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
	var drawing *sync.Mutex
	w.tune = func(b *Bot) { drawing = &b.animating }
	alice := w.start().join("Alice")
	lost := alice.slash("/open " + w.mines(alice.opened("level:intermediate"))[0])
	drawing.Lock()
	release := sync.OnceFunc(drawing.Unlock)
	defer release()
	replay := alice.Start(discordsim.Click(lost, "Replay"))
	replay.First()
	w.shows(alice.click(lost, "Undo"), "Assisted by an undo")
	release()
	w.shows(replay.Wait().Last(), "replay.gif")
}
