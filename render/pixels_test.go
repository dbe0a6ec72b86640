package render

import (
	"image"
	"slices"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
)

// crop gives the palette indices within r, line by line.
func crop(img *image.Paletted, r image.Rectangle) []uint8 {
	pixels := make([]uint8, 0, r.Dx()*r.Dy())
	for y := r.Min.Y; y < r.Max.Y; y++ {
		pixels = append(pixels, img.Pix[img.PixOffset(r.Min.X, y):][:r.Dx()]...)
	}
	return pixels
}

func inksIn(img *image.Paletted, r image.Rectangle) (counts [256]int) {
	for _, index := range crop(img, r) {
		counts[index]++
	}
	return counts
}

func cellRect(p Picture, c engine.Cell) image.Rectangle {
	return geometryOf(&p).area(area(c.Column, c.Row, 1, 1))
}

func samePicture(a, b *image.Paletted) bool { return a.Rect == b.Rect && slices.Equal(a.Pix, b.Pix) }

// readTile tells an unmarked cell by the inks on it.
func readTile(img *image.Paletted, r image.Rectangle) engine.Tile {
	counts := inksIn(img, r)
	has := func(colour ink) bool { return counts[colour] > r.Dx()*r.Dy()/50 }
	switch {
	case has(inkName):
		return engine.Covered
	case has(inkFlag):
		return engine.Flagged
	case has(inkMineTile):
		return engine.Mine
	case has(inkDanger) && counts[inkGold] > 2*counts[inkDanger]:
		return engine.WrongFlag
	case has(inkDanger):
		return engine.Exploded
	}
	for number := range ink(8) {
		if has(inkOne + number) {
			return engine.Tile(number + 1)
		}
	}
	return 0
}

// checkTiles reads every cell that p shows back from its file.
func checkTiles(t *testing.T, p Picture) {
	t.Helper()
	img := drawn(t, p)
	for c := range p.shown().All() {
		if got, want := readTile(img, cellRect(p, c)), p.View.At(c); got != want {
			t.Fatalf("%s %v, zoom %v: %v reads as tile %d, want %d", p.Theme, p.View.Spec, p.Zoom, c, got, want)
		}
	}
}

// changedCells lists the cells that look different in a and b.
func changedCells(t *testing.T, a, b Picture) (changed []engine.Cell) {
	t.Helper()
	before, after := drawn(t, a), drawn(t, b)
	for c := range a.shown().All() {
		if r := cellRect(a, c); !slices.Equal(crop(before, r), crop(after, r)) {
			changed = append(changed, c)
		}
	}
	return changed
}

// hasText reports whether text, in this font and ink, is written somewhere in r.
func hasText(img *image.Paletted, r image.Rectangle, text string, f font, colour ink) bool {
	sample := newCanvas(Dark.palette(), f.measure(text), f.height, inkBlack)
	sample.write(text, image.Pt(0, f.height/2), alignLeft, f, inkWhite)
	matches := func(left, top int) bool {
		for y := range sample.height {
			for x, pixel := range sample.line(y) {
				if inked := img.ColorIndexAt(left+x, top+y) == colour; pixel == inkWhite && !inked || pixel == inkBlack && inked {
					return false
				}
			}
		}
		return true
	}
	for top := r.Min.Y; top+sample.height <= r.Max.Y; top++ {
		for left := r.Min.X; left+sample.width <= r.Max.X; left++ {
			if matches(left, top) {
				return true
			}
		}
	}
	return false
}
