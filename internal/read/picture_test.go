package read

import (
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/render"
)

var drawnBoards = flag.Uint64("boards", 160, "how many boards TestDrawnBoardsAreReadOrRefused draws")

// A tally counts the pictures that were tried, and those that came out well.
type tally struct{ good, all int }

func (t tally) plus(isGood bool) tally {
	if t.all++; isGood {
		t.good++
	}
	return t
}

func (t tally) isUnder(share float64) bool { return float64(t.good) < share*float64(t.all) }

func TestDrawnBoardsAreReadOrRefused(t *testing.T) {
	var read, sides, finished tally
	byQuirk, seen := map[quirk]tally{}, map[engine.Tile]bool{}
	for seed := range *drawnBoards {
		file, want := randomScreenshot(t, seed)
		got, err := Picture(file)
		if err == nil && (got.Notation() != want.Notation() || want.Cut&^got.Cut != 0) {
			t.Errorf("seed %d (%s): read\n%s\ncut at %v; want\n%s\ncut at %v", seed, quirkOf(seed), got.Notation(), got.Cut.Names(), want.Notation(), want.Cut.Names())
		}
		if want.Count(engine.Mine)+want.Count(engine.Exploded) > 0 {
			finished = finished.plus(errors.Is(err, ErrFinished))
			continue
		}
		read, byQuirk[quirkOf(seed)] = read.plus(err == nil), byQuirk[quirkOf(seed)].plus(err == nil)
		if err != nil {
			t.Logf("seed %d (%s) is refused: %v", seed, quirkOf(seed), err)
			continue
		}
		sides = sides.plus(got.Cut == want.Cut)
		for _, tile := range got.Tiles {
			seen[tile] = true
		}
	}
	t.Logf("read %v, with just the right sides cut %v; told finished %v; by quirk %v", read, sides, finished, byQuirk)
	isNeglected := func(q quirk) bool { return byQuirk[q].isUnder(0.5) }
	if read.isUnder(0.85) || sides.isUnder(0.9) || finished.isUnder(0.8) || slices.ContainsFunc(quirks, isNeglected) || len(seen) != int(engine.Flagged)+1 {
		t.Errorf("too few were read, with the tiles %v", seen)
	}
}

func TestOurOwnPicturesAreRead(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, level := range engine.Levels() {
		for _, theme := range []render.Theme{render.Dark, render.Classic, render.Contrast} {
			v := randomGame(random, level.Spec().Size, false)
			file, err := render.PNG(render.Picture{View: v, Theme: theme, Compact: random.IntN(2) == 0})
			must(t, err)
			if p, err := Picture(file); err != nil || !slices.Equal(p.Tiles, v.Tiles) || p.Cut != 0 {
				t.Errorf("%s, %s: got %v, cut at %v, and %v; want\n%s", level, theme, p.Tiles, p.Cut.Names(), err, v.Text(""))
			}
		}
	}
}

func TestOurOwnMarksAreNeverMisread(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	var read tally
	for i := range 12 {
		v := randomGame(random, engine.Levels()[i%2].Spec().Size, false)
		shown := render.Picture{View: v, Theme: []render.Theme{render.Dark, render.Classic, render.Contrast}[i%3]}
		shown.Last = []engine.Cell{v.CellAt(slices.IndexFunc(v.Tiles, engine.Tile.IsOpen))}
		if step, err := (solver.Partial{View: v}).ProveSafe(); err == nil && i >= 6 {
			shown.Safe, shown.Mines, shown.Clues = step.Safe, step.Mines, step.Numbers
		}
		file, err := render.PNG(shown)
		must(t, err)
		p, err := Picture(file)
		if read = read.plus(err == nil); err == nil && !slices.Equal(p.Tiles, v.Tiles) {
			t.Errorf("picture %d: read\n%s\nwant\n%s", i, p.Notation(), v.Text(""))
		}
	}
	if read.isUnder(0.75) {
		t.Errorf("read only %v", read)
	}
}

func TestShownMinesMeanALossOnlyIfOneWentOff(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	l, v := randomLook(random), randomGame(random, engine.Size{Columns: 12, Rows: 12}, true)
	if _, err := Picture(asPNG(t, l.window(v).picture)); !errors.Is(err, ErrLost) {
		t.Errorf("with a mine that went off: got %v", err)
	}
	v.Tiles[slices.Index(v.Tiles, engine.Exploded)] = engine.Mine
	if _, err := Picture(asPNG(t, l.window(v).picture)); !errors.Is(err, ErrFinished) || errors.Is(err, ErrLost) {
		t.Errorf("with none: got %v", err)
	}
}

// plainScene draws a game in a look that is easy to read.
func plainScene(size engine.Size) scene {
	random := rand.New(rand.NewPCG(3, 0))
	l := randomLook(random)
	l.style, l.side, l.typeface = bevelled, 24, typefaces()[2]
	return l.window(randomGame(random, size, false))
}

func TestAnUprightBoardIsTurned(t *testing.T) {
	s := plainScene(engine.Size{Columns: 16, Rows: 30})
	withoutTop := s.picture.Rect
	withoutTop.Min.Y = s.board.Min.Y
	p, err := Picture(asPNG(t, s.picture.SubImage(withoutTop)))
	must(t, err)
	if !p.Turned || p.Size != engine.Expert.Spec().Size || p.Cut != solver.Left {
		t.Fatalf("got %v, turned: %t, cut at %v", p.Size, p.Turned, p.Cut.Names())
	}
	for i, tile := range s.Tiles {
		if c := s.CellAt(i); p.At(engine.Cell{Column: c.Row, Row: s.Columns - 1 - c.Column}) != tile {
			t.Fatalf("%v is misread", c)
		}
	}
}

func TestAHiddenNumberIsRefusedByName(t *testing.T) {
	s := plainScene(engine.Size{Columns: 9, Rows: 9})
	cell, side := s.CellAt(slices.Index(s.Tiles, 2)), s.board.Dx()/s.Columns
	blot := image.Rect(side/4, side/3, side*3/4, side*2/3).Add(s.board.Min).Add(image.Pt(cell.Column, cell.Row).Mul(side))
	fill(s.picture, blot, color.RGBA{255, 0, 255, 255})
	_, err := Picture(asPNG(t, s.picture))
	if unread, ok := errors.AsType[*CellError](err); !ok || unread.Cell != cell {
		t.Errorf("got %v; want the cell %v", err, cell)
	}
}

func TestNumbersThatConflictInAPicture(t *testing.T) {
	p, err := Text("0000../0011../001.../0071../0000..")
	must(t, err)
	_, err = Picture(asPNG(t, randomLook(rand.New(rand.NewPCG(3, 0))).window(p.View).picture))
	if _, ok := errors.AsType[*solver.ImpossibleError](err); !ok {
		t.Errorf("got %v", err)
	}
}

// claimingSize gives a tiny PNG whose header states another size.
func claimingSize(t testing.TB, width, height uint32) []byte {
	const headerStart, headerEnd = 12, 29
	file := asPNG(t, image.NewGray(image.Rect(0, 0, 1, 1)))
	binary.BigEndian.PutUint32(file[headerStart+4:], width)
	binary.BigEndian.PutUint32(file[headerStart+8:], height)
	binary.BigEndian.PutUint32(file[headerEnd:], crc32.ChecksumIEEE(file[headerStart:headerEnd]))
	return file
}

func TestAHugeSizeIsRefusedBeforeDecoding(t *testing.T) {
	var photo bytes.Buffer
	must(t, jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 8, 8)), nil))
	copy(photo.Bytes()[bytes.Index(photo.Bytes(), []byte("\xff\xc0"))+5:], "\xff\xff\xff\xff")
	const losslessWebP = "RIFF\x12\x00\x00\x00WEBPVP8L\x05\x00\x00\x00\x2f\xff\xff\xff\x0f\x00"
	// Here the outer header says 8x8, and only the frame inside it is huge.
	const disguisedWebP = "RIFF\x24\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00\x00\x00\x00\x00\x07\x00\x00\x07\x00\x00VP8L\x05\x00\x00\x00\x2f\xff\xff\xff\x0f\x00"
	for i, test := range []struct {
		file []byte
		want error
	}{
		{claimingSize(t, 100_000, 100_000), ErrFileTooLarge}, {claimingSize(t, 4001, 4000), ErrFileTooLarge},
		{photo.Bytes(), ErrFileTooLarge}, {[]byte(losslessWebP), ErrFileTooLarge}, {[]byte(disguisedWebP), ErrNotPicture},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Picture(test.file)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, test.want) || used > 1<<20 {
			t.Errorf("file %d gave %v, and took %d bytes", i, err, used)
		}
	}
}

func TestPicturesWithNothingToRead(t *testing.T) {
	noise := image.NewGray(image.Rect(0, 0, 300, 200))
	_, err := rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	must(t, err)
	board := asPNG(t, plainScene(engine.Size{Columns: 9, Rows: 9}).picture)
	for name, test := range map[string]struct {
		file []byte
		want error
	}{
		"empty":     {nil, ErrNotPicture},
		"text":      {[]byte("11?/???"), ErrNotPicture},
		"cut short": {board[:len(board)/2], ErrNotPicture},
		"padded":    {append(slices.Clone(board), make([]byte, MaxBytes)...), ErrFileTooLarge},
		"one pixel": {asPNG(t, image.NewGray(image.Rect(0, 0, 1, 1))), ErrNoBoard},
		"a ribbon":  {asPNG(t, image.NewGray(image.Rect(0, 0, 5000, 31))), ErrNoBoard},
		"noise":     {asPNG(t, noise), ErrNoBoard},
		"too wide":  {asPNG(t, plainScene(engine.Size{Columns: 31, Rows: 10}).picture), ErrBoardTooLarge},
		"too large": {asPNG(t, plainScene(engine.Size{Columns: 25, Rows: 25}).picture), ErrBoardTooLarge},
	} {
		if _, err := Picture(test.file); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v; want %v", name, err, test.want)
		}
	}
}

func wantRefusedOrPossible(t *testing.T, file []byte) {
	if p, err := Picture(file); err == nil {
		if _, err := p.Analyze(); err != nil && !errors.Is(err, solver.ErrTooHard) {
			t.Errorf("read\n%s\nbut %v", p.Notation(), err)
		}
	}
}

func FuzzPictureFile(f *testing.F) {
	file, _ := randomScreenshot(f, 1)
	f.Add(file)
	f.Add(claimingSize(f, 40, 40))
	f.Fuzz(wantRefusedOrPossible)
}

// FuzzPicturePixels gets past the decoders: it crops a board, and paints five bytes at a time over it as boxes.
func FuzzPicturePixels(f *testing.F) {
	f.Add(uint8(0), uint8(0), uint8(0), uint8(0), []byte{})
	f.Add(uint8(30), uint8(70), uint8(20), uint8(5), []byte{90, 90, 40, 3, 200, 10, 120, 2, 90, 0})
	board := plainScene(engine.Size{Columns: 9, Rows: 8}).picture
	f.Fuzz(func(t *testing.T, left, top, right, bottom uint8, boxes []byte) {
		picture := &image.RGBA{Pix: slices.Clone(board.Pix), Stride: board.Stride, Rect: board.Rect}
		for ; len(boxes) >= 5; boxes = boxes[5:] {
			box := image.Rect(0, 0, int(boxes[2]), int(boxes[3])).Add(image.Pt(int(boxes[0]), int(boxes[1])))
			fill(picture, box, color.RGBA{boxes[4], boxes[4] * 3, boxes[4] * 7, 255})
		}
		kept := picture.SubImage(image.Rect(int(left), int(top), board.Rect.Dx()-int(right), board.Rect.Dy()-int(bottom)))
		if !kept.Bounds().Empty() {
			wantRefusedOrPossible(t, asPNG(t, kept))
		}
	})
}

func TestARefusalOfAnUprightBoardNamesThePicturesOwnCells(t *testing.T) {
	// A quarter turn to the left takes the top right cell to the top left, and the bottom left to the bottom right.
	turned := engine.Expert.Spec().Size
	unread, conflict := &CellError{}, &solver.ImpossibleError{Numbers: []engine.Cell{{Column: 29, Row: 15}}}
	turnBack(unread, turned)
	turnBack(conflict, turned)
	if unread.Cell.String() != "P1" || conflict.Numbers[0].String() != "A30" {
		t.Errorf("the cells are %v and %v", unread.Cell, conflict.Numbers)
	}
}
