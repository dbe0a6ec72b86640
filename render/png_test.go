package render

import (
	"bytes"
	"encoding/binary"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
)

func TestEveryTileReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	// The extremes, and each side of every change in the size of a cell.
	sizes := [][2]int{{2, 2}, {30, 2}, {2, 24}, {6, 6}, {7, 3}, {12, 12}, {13, 5}, {18, 18}, {19, 4}, {30, 24}}
	for _, theme := range allThemes {
		for _, size := range sizes {
			checkTiles(t, Picture{View: noise(random, specOf(size[0], size[1], 1)), Theme: theme})
		}
	}
}

func TestEverySizeIsLaidOutWithinItsPicture(t *testing.T) {
	for columns := 1; columns <= engine.MaxColumns; columns++ {
		for rows := 1; rows <= engine.MaxRows; rows++ {
			for _, compact := range []bool{false, true} {
				checkLayout(t, geometryOf(&Picture{View: engine.View{Spec: specOf(30, 24, 1)}, Zoom: area(0, 0, columns, rows), Compact: compact}))
			}
		}
	}
}

func checkLayout(t *testing.T, g geometry) {
	t.Helper()
	board := g.area(g.shown)
	if room := image.Rect(g.ruler, g.header, g.width, g.height); g.side < 32 || !board.In(room) {
		t.Fatalf("%v: cells of %d px at %v, with room %v", g.shown, g.side, board, room)
	}
	for _, key := range []headerKey{{}, {duel: true}, {zoomed: true}, {duel: true, zoomed: true}, {hearts: mostHearts, zoomed: true}} {
		key.width, key.height = g.width, g.header
		at := key.places()
		edges := []int{0, at.left.Min.X, at.left.Max.X, at.middle.Min.X, at.middle.Max.X, at.locator.Max.X, at.right.Min.X, at.right.Max.X, g.width}
		if !slices.IsSorted(edges) {
			t.Fatalf("%v: the header's parts overlap: %+v", g.shown, at)
		}
	}
}

func TestExpertStaysUnder40kB(t *testing.T) {
	game, _ := playedGame(t, engine.Expert.Spec(), 2)
	for _, theme := range allThemes {
		for _, p := range spread(game, 4) {
			for _, zoom := range []engine.Area{{}, area(13, 0, 17, 16)} {
				p.Theme, p.Zoom = theme, zoom
				if file, err := PNG(p); err != nil || len(file) >= 40_000 {
					t.Errorf("%s, %d cells open, zoom %v: %d bytes, %v", theme, p.View.Opened(), zoom, len(file), err)
				}
			}
		}
	}
}

// The memory that drew a lost game's mines goes on to draw other players' boards.
func TestAFileCarriesNothingButItsOwnPicture(t *testing.T) {
	p := Picture{View: covered(engine.Beginner.Spec())}
	encode := func(w *workspace, p Picture) []byte {
		drawBoard(&w.canvas, &p)
		return w.encode()
	}
	used := workspaces.New().(*workspace)
	earlier := encode(used, Picture{View: noise(rand.New(rand.NewPCG(1, 1)), engine.Expert.Spec()), Theme: Classic})
	kept := bytes.Clone(earlier)
	file := encode(used, p)
	if !bytes.Equal(file, encode(workspaces.New().(*workspace), p)) {
		t.Error("the file depends on what was drawn before it")
	}
	if !bytes.Equal(earlier, kept) {
		t.Error("drawing changed a file that had been handed out")
	}
	var chunks []string
	for rest := file[8:]; len(rest) > 0; rest = rest[12+binary.BigEndian.Uint32(rest):] {
		chunks = append(chunks, string(rest[4:8]))
	}
	if want := []string{"IHDR", "PLTE", "IDAT", "IEND"}; !slices.Equal(chunks, want) {
		t.Errorf("chunks %v, want %v", chunks, want)
	}
}

func TestMalformedPicturesAreRefused(t *testing.T) {
	good := covered(specOf(3, 3, 1))
	for cause, p := range map[string]Picture{
		"0x0 board: board size":  {},
		"31x2 board: board size": {View: covered(specOf(31, 2, 1))},
		"2x25 board: board size": {View: covered(specOf(2, 25, 1))},
		"8 tiles for 9 cells":    {View: engine.View{Spec: good.Spec, Tiles: good.Tiles[1:]}},
		"unknown tile 14":        {View: engine.View{Spec: good.Spec, Tiles: append(make([]engine.Tile, 8), engine.WrongFlag+1)}},
		"2 odds for 9 cells":     {View: good, Odds: []float64{0, 1}},
		"zoom":                   {View: good, Zoom: area(3, 0, 2, 2)},
	} {
		if _, err := PNG(p); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error naming %q", err, cause)
		}
	}
}

func TestConcurrentDrawingMatchesDrawingAlone(t *testing.T) {
	boards := galleryBoards(t)
	var jobs []func() ([]byte, error)
	for _, theme := range allThemes {
		for _, name := range []string{"duel", "odds", "hint"} {
			p := boards[name]
			p.Theme = theme
			jobs = append(jobs, func() ([]byte, error) { return PNG(p) })
		}
	}
	jobs = append(jobs,
		func() ([]byte, error) { return CardPNG(galleryCards()["novice"]) },
		func() ([]byte, error) {
			return GIF(t.Context(), slices.Values([]Picture{boards["playing"], boards["won"]}), uploadLimit)
		})
	want := make([][]byte, len(jobs))
	for i, job := range jobs {
		want[i], _ = job()
	}
	// Emptied, the caches are written to as well as read.
	tiles.drawings, masks.drawings, headers.drawings = nil, nil, nil
	var workers sync.WaitGroup
	for worker := range 4 {
		workers.Go(func() {
			for turn := range jobs {
				i := (turn + worker) % len(jobs)
				if got, err := jobs[i](); err != nil || !bytes.Equal(got, want[i]) {
					t.Errorf("job %d came out differently: %v", i, err)
				}
			}
		})
	}
	workers.Wait()
}
