package read

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"testing"

	"golang.org/x/image/draw"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// randomGame gives a game under way, with some flags wrong. One number of 5 to 8 is planted in it.
func randomGame(random *rand.Rand, size engine.Size, isLost bool) engine.View {
	v := engine.View{Spec: engine.Spec{Size: size}, Tiles: make([]engine.Tile, size.Cells())}
	isMine, density := map[engine.Cell]bool{}, between(random, 0.1, 0.22)
	for i := range v.Tiles {
		v.Tiles[i], isMine[v.CellAt(i)] = engine.Covered, random.Float64() < density
	}
	planted, left := engine.Cell{Column: 1 + random.IntN(size.Columns-2), Row: 1 + random.IntN(size.Rows-2)}, 5+random.IntN(4)
	for n := range v.Neighbours(planted) {
		isMine[n], left = left > 0, left-1
	}
	isMine[planted] = false
	var open func(engine.Cell)
	open = func(c engine.Cell) {
		if isMine[c] || v.At(c).IsOpen() {
			return
		}
		var number engine.Tile
		for n := range v.Neighbours(c) {
			if isMine[n] {
				number++
			}
		}
		v.Tiles[v.Index(c)] = number
		for n := range v.Neighbours(c) {
			if number == 0 {
				open(n)
			}
		}
	}
	open(planted)
	for share := between(random, 0.2, 0.6); float64(v.Opened()) < share*float64(v.Cells()); {
		if c := v.CellAt(random.IntN(v.Cells())); v.TouchesANumber(c) || random.IntN(6) == 0 {
			open(c)
		}
	}
	flagged, shown := pick(random, 0, 0.4, 0.9), engine.Exploded
	for i, tile := range v.Tiles {
		c := v.CellAt(i)
		isFlagged := !tile.IsOpen() && v.TouchesANumber(c) && random.Float64() < flagged && (isMine[c] || random.IntN(15) == 0)
		switch {
		case isFlagged && isLost && !isMine[c]:
			v.Tiles[i] = engine.WrongFlag
		case isLost && isMine[c] && (!isFlagged || shown == engine.Exploded):
			v.Tiles[i], shown = shown, engine.Mine
		case isFlagged:
			v.Tiles[i] = engine.Flagged
		}
	}
	return v
}

// A scene is a picture, and the position that it shows.
type scene struct {
	picture *image.RGBA
	board   image.Rectangle
	Position
}

// window draws the board in a frame, under a counter and a clock.
func (l look) window(v engine.View) scene {
	margin, header := l.side*2/3, 2*l.side
	board := image.Rect(0, 0, v.Columns*l.side, v.Rows*l.side).Add(image.Pt(margin, header))
	picture := image.NewRGBA(image.Rectangle{Max: board.Max.Add(image.Pt(margin, margin))})
	fill(picture, picture.Rect, l.page)
	if l.style <= glossy {
		fill(picture, board.Inset(-1), l.lines)
	}
	l.write(picture, "010", image.Pt(2*l.side, l.side), l.cloth)
	l.write(picture, "1:23", image.Pt(board.Max.X-l.side, l.side), l.cloth)
	drawn := map[[2]int]*image.RGBA{}
	for i, tile := range v.Tiles {
		c := v.CellAt(i)
		key := [2]int{int(tile), (c.Column + c.Row) % 2}
		if drawn[key] == nil {
			drawn[key] = l.tile(tile, key[1] == 1)
		}
		draw.Copy(picture, board.Min.Add(image.Pt(c.Column, c.Row).Mul(l.side)), drawn[key], drawn[key].Rect, draw.Src, nil)
	}
	return scene{picture, board, Position{Partial: solver.Partial{View: v}}}
}

// onDesktop puts the window over a shaded wallpaper and other windows.
func (s scene) onDesktop(random *rand.Rand, l look) scene {
	desktop := image.NewRGBA(image.Rectangle{Max: s.picture.Rect.Max.Add(image.Pt(400, 250))})
	wallpaper, size := shade(random, 110, 30), desktop.Rect.Max
	for y := range size.Y {
		fill(desktop, image.Rect(0, y, size.X, y+1), lighter(wallpaper, 60*float64(y)/float64(size.Y)))
	}
	for range 3 {
		corner := image.Pt(random.IntN(size.X-200), random.IntN(size.Y-150))
		fill(desktop, image.Rect(0, 0, 330, 240).Add(corner), shade(random, between(random, 170, 250), 5))
		for line := range 5 {
			l.write(desktop, pick(random, "Open 12 files", "Edit View Help", "23 new mails"), corner.Add(image.Pt(160, 25+line*31)), l.inks[1])
		}
	}
	at := image.Pt(random.IntN(400), random.IntN(250))
	draw.Copy(desktop, at, s.picture, s.picture.Rect, draw.Src, nil)
	return scene{desktop, s.board.Add(at), s.Position}
}

// cropped cuts through the cells of some sides.
func (s scene) cropped(random *rand.Rand) scene {
	side, kept := s.board.Dx()/s.Columns, s.picture.Rect
	s.Cut = solver.Sides(1 + random.IntN(15))
	var lost [4]int // rows or columns, by side
	for i, edge := range []*int{&kept.Min.Y, &kept.Max.X, &kept.Max.Y, &kept.Min.X} {
		if s.Cut&(solver.Top<<i) != 0 {
			lost[i] = 1 + random.IntN(2)
			depth := int((float64(lost[i]) - between(random, 0, 0.8)) * float64(side))
			*edge = []int{s.board.Min.Y + depth, s.board.Max.X - depth, s.board.Max.Y - depth, s.board.Min.X + depth}[i]
		}
	}
	area := engine.Area{Origin: engine.Cell{Column: lost[3], Row: lost[0]}, Columns: s.Columns - lost[1] - lost[3], Rows: s.Rows - lost[0] - lost[2]}
	seen := engine.View{Spec: engine.Spec{Size: engine.Size{Columns: area.Columns, Rows: area.Rows}}}
	for c := range area.All() {
		seen.Tiles = append(seen.Tiles, s.At(c))
	}
	s.View, s.picture = seen, s.picture.SubImage(kept).(*image.RGBA)
	return s
}

func scaled(picture *image.RGBA, by float64) *image.RGBA { return stretched(picture, by, by) }

func stretched(picture *image.RGBA, across, down float64) *image.RGBA {
	result := image.NewRGBA(image.Rect(0, 0, int(across*float64(picture.Rect.Dx())), int(down*float64(picture.Rect.Dy()))))
	draw.BiLinear.Scale(result, result.Rect, picture, picture.Rect, draw.Src, nil)
	return result
}

func asPNG(t testing.TB, picture image.Image) []byte {
	var file bytes.Buffer
	must(t, (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, picture))
	return file.Bytes()
}

func quirkOf(seed uint64) quirk { return quirks[seed/8%uint64(len(quirks))] }

// randomScreenshot gives a file, and what it shows. One game in eight is lost.
func randomScreenshot(t testing.TB, seed uint64) ([]byte, Position) {
	random := rand.New(rand.NewPCG(seed, 0))
	l := randomLook(random)
	q := quirkOf(seed)
	s := l.quirkyWindow(random, randomGame(random, engine.Size{Columns: 8 + random.IntN(10), Rows: 8 + random.IntN(6)}, seed%8 == 7), q)
	switch setting := random.IntN(5); {
	case q == "scrolled":
		s = s.scrolled(random)
	case setting == 0:
		s = s.onDesktop(random, l)
	case setting == 1:
		s = s.cropped(random)
	}
	if q == "oblong cells" {
		s.picture = stretched(s.picture, between(random, 1, 1.45), between(random, 1, 1.45))
	}
	if random.IntN(3) == 0 {
		s.picture = scaled(s.picture, between(random, 0.75, 1.4))
	}
	if random.IntN(3) > 0 {
		return asPNG(t, s.picture), s.Position
	}
	var file bytes.Buffer
	must(t, jpeg.Encode(&file, s.picture, &jpeg.Options{Quality: 65 + random.IntN(30)}))
	return file.Bytes(), s.Position
}
