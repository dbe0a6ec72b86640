package bot

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/read"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func solvePicture(data []byte) discordsim.Action {
	return discordsim.Slash("/solve image:board.png").With(pictureFile(data))
}

func pictureFile(data []byte) discordsim.File { return discordsim.File{Name: "board.png", Data: data} }

func (p player) sendsPicture(data []byte) message {
	p.w.t.Helper()
	return p.do(solvePicture(data)).Last()
}

func encoded(t testing.TB, picture image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func blankPicture(t testing.TB) []byte { return encoded(t, image.NewGray(image.Rect(0, 0, 200, 200))) }

func cutPicture(t testing.TB) []byte { return blankPicture(t) }

var _ engine.View

func TestAFileThatGetsNoAnswerIsToldWhy(t *testing.T) {
	w := newWorld(t)
	alice, blank := w.join("Alice"), blankPicture(t)
	w.tells(alice.sendsPicture(blank), "no board")
	w.tells(alice.sendsPicture(blank[:len(blank)/2]), "could not open")
	w.tells(alice.sendsPicture([]byte("no picture")), "could not open")
	w.tells(alice.do(discordsim.Slash("/solve image:board.png position:"+oneOne).With(pictureFile(blank))).Last(), "not both")
	w.shows(alice.inDM().do(discordsim.Say("").With(pictureFile(blank))).Last(), "no board")
	for _, fault := range []discordsim.Fault{{Status: 404}, {Status: 500}} {
		w.FailNext(discordsim.Download, fault)
		w.tells(alice.sendsPicture(blank), "could not fetch")
	}

	w.Intercept(func(r discordsim.Request) discordsim.Fault {
		if r.Route == discordsim.Download {
			t.Error("a file that is too large was fetched")
		}
		return discordsim.Fault{}
	})
	w.tells(alice.sendsPicture(append(blank, make([]byte, read.MaxBytes)...)), "too large")
	if log := w.log.String(); strings.Contains(log, "/attachments/") {
		t.Errorf("a picture's address was logged:\n%s", log)
	}
}

func TestAStalledPictureHoldsUpNoMoveAndEndsInPrivate(t *testing.T) {
	t.Parallel()
	w := prepareWorld(t, discordsim.Options{StillAt: noon})
	w.tune = func(b *Bot) { b.longestWork, b.deferAfter = 3*time.Second, 200*time.Millisecond }
	alice, blank := w.start().join("Alice"), blankPicture(t)
	board := alice.opened("")
	w.FailNext(discordsim.Download, discordsim.Fault{Hang: true})
	stalled := alice.Start(solvePicture(blank))
	if first := stalled.First(); first.Callback != discordsim.DeferredNew {
		t.Fatalf("a stalled picture got callback %d", first.Callback)
	}

	w.tells(alice.sendsPicture(blank), "still reading")
	w.tells(w.join("Bob").sendsPicture(blank), "no board")
	safe := w.safe(board)[0]
	if alice.slash("/open " + safe); !w.tile(board, safe).IsOpen() || !stalled.Reply().Message.Loading {
		t.Error("the move waited for the picture")
	}

	w.turnEnds()
	w.tells(stalled.Reply().Last(), "could not fetch")
	if _, stays := w.Current(stalled.Reply().Message); stays {
		t.Error("the public placeholder stayed")
	}
	w.tells(alice.sendsPicture(blank), "no board")
}
