package bot

import (
	"bytes"
	"image/gif"
	"strings"
	"testing"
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
