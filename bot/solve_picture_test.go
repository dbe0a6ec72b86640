package bot

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/draw"

	"github.com/minesweeper/minesweeper/internal/read"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/render"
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

// pictured is the position in the pictures below.
const pictured = "9x9\n0001.....\n00012....\n00001....\n000011...\n000001...\n110113...\nF101.....\n11012....\n00001...."

// drawnBoard has cells of 48 pixels, and coordinates above and to the left.
func drawnBoard(t testing.TB) image.Image {
	t.Helper()
	position, err := read.Text(pictured)
	if err != nil {
		t.Fatal(err)
	}
	data, err := render.PNG(render.Picture{View: position.View, Bare: true})
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// cutPicture ends in the middle of the last row.
func cutPicture(t testing.TB) []byte {
	board := drawnBoard(t)
	cut := image.NewRGBA(image.Rect(0, 0, board.Bounds().Dx(), board.Bounds().Dy()-36))
	draw.Draw(cut, cut.Bounds(), board, image.Point{}, draw.Src)
	return encoded(t, cut)
}

func TestEveryWayInReadsThePicture(t *testing.T) {
	everywhere(t, func(t *testing.T, w *world, alice player) {
		file := pictureFile(encoded(t, drawnBoard(t)))
		notes := discordsim.File{Name: "notes.txt", Data: []byte("notes")}
		answers := []message{
			alice.sendsPicture(file.Data),
			alice.do(discordsim.Submit(alice.do(discordsim.Slash("/solve")).Form).With(file)).Last(),
			alice.inDM().do(discordsim.Say("c4?").With(notes, file)).Last(),
		}
		posted := alice.posts("stuck", file)
		if alice.Place.Kind == discordsim.BotDM {
			w.turnEnds() // there the bot hears it
		}
		for i, answer := range append(answers, alice.findsSafeCell(posted)) {
			if w.shows(answer, "There is a safe cell"); answer.AltText() != pictured || answer.Private {
				t.Errorf("way %d gave\n%s", i, answer)
			}
		}
	})
}

func TestACutBoardStaysCutUntilTheAskerSaysOtherwise(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	answer := alice.sendsPicture(cutPicture(t))
	w.shows(answer, "Read as 9×8", "may go on at the bottom")
	answer = alice.amend(answer, "Add the total", "10")
	w.shows(answer, "10 mines", "may go on at the bottom")
	w.tells(w.join("Bob").click(answer, "This is the whole board"), "Only the person who asked")
	w.tells(alice.pick(answer, "Try a cell", "F8"), "could be a mine")

	answer = alice.click(answer, "This is the whole board")
	w.lacks(answer, "may go on", "whole board", "cut:")
	w.tells(alice.pick(answer, "Try a cell", "F8"), "must be a mine")
}

func TestAScreenshotOfARunningGameIsRefused(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	w.tells(alice.sendsPicture(alice.opened("display:image").Files[0].Data), ownGame)
}

// BenchmarkSolve times /solve from the command to the answer, with the download from the stand-in.
func BenchmarkSolve(b *testing.B) {
	w := prepareWorld(b, discordsim.Options{Light: true, StillAt: noon}).start()
	alice, board := w.join("Alice"), drawnBoard(b)
	for _, size := range []struct{ picture, board int }{{480, 480}, {4000, 1200}} {
		picture := image.NewRGBA(image.Rect(0, 0, size.picture, size.picture))
		draw.Draw(picture, picture.Bounds(), image.White, image.Point{}, draw.Src)
		draw.BiLinear.Scale(picture, image.Rect(0, 0, size.board, size.board), board, board.Bounds(), draw.Src, nil)
		data := encoded(b, picture)
		b.Run(fmt.Sprintf("%dx%[1]d", size.picture), func(b *testing.B) {
			for b.Loop() {
				w.shows(alice.sendsPicture(data), pictured)
			}
			b.ReportMetric(float64(len(data))/1000, "kB-sent")
		})
	}
}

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
