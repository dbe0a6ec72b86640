package render

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/minesweeper/minesweeper/engine"
)

// Artwork is one of our own emoji, for a chat service to host.
type Artwork struct {
	// Name is four lower-case letters or digits. The first two say what it shows, and the
	// others are a checksum of its pixels, so new art gets a new name. Every character
	// counts against a message's length, once for each cell.
	Name string
}

// Artworks lists every emoji that an [EmojiSet] needs. The first call draws them all, to name them.
func Artworks() []Artwork { return slices.Clone(artworks()) }

// PNG draws the emoji, 128 pixels square. It fails for a name that [Artworks] does not list.
func (a Artwork) PNG() ([]byte, error) {
	i := slices.Index(artworks(), a)
	if i < 0 {
		return nil, fmt.Errorf("draw emoji: none is named %q", a.Name)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, emojiDesigns[i].image()); err != nil {
		return nil, fmt.Errorf("draw emoji %s: %w", a.Name, err)
	}
	return file.Bytes(), nil
}

// artworks is in the order of emojiDesigns.
var artworks = sync.OnceValue(func() []Artwork {
	const base = 36
	list := make([]Artwork, len(emojiDesigns))
	for i, design := range emojiDesigns {
		sum := int64(crc32.ChecksumIEEE(design.image().Pix))
		list[i].Name = design.code + strconv.FormatInt(sum/base%base, base) + strconv.FormatInt(sum%base, base)
	}
	return list
})

const emojiSide = 128

// emojiDesign is how to draw one emoji. Each brings its own background, so that it reads on any other.
type emojiDesign struct {
	code    string // the start of its name
	outline shape  // all beyond it is transparent
	draw    func() *canvas
}

// The codes of the emoji that are not numbered.
const (
	codeCovered    = "tc"
	codeWindow     = "tw"
	codeFlag       = "tf"
	codeMine       = "tm"
	codeExploded   = "tx"
	codeWrongFlag  = "tn"
	codeSafe       = "hs"
	codeProvedMine = "hm"
	codeGuess      = "hg"
	codeCorner     = "lc"
)

func numberCode(t engine.Tile) string { return "n" + strconv.Itoa(int(t)) }
func clueCode(t engine.Tile) string   { return "k" + strconv.Itoa(int(t)) }
func columnCode(column int) string    { return "c" + strings.ToLower(engine.ColumnName(column)) }
func rowCode(row int) string          { return "r" + strconv.Itoa((row+1)%10) }

func claimCode(seat int) string {
	if seat == 0 {
		return "d0"
	}
	return "d1"
}

var emojiDesigns = listEmojiDesigns()

func listEmojiDesigns() []emojiDesign {
	designs := []emojiDesign{
		// The dark rim sets it apart from a blue button.
		tileDesign(codeCovered, engine.Covered, markListed).with(func(p pen) {
			p.canvas.pen().paint(inkShadow, slab(emojiSide, 0).grown(1).outline(8))
		}),
		tileDesign(codeFlag, engine.Flagged, 0),
		tileDesign(codeMine, engine.Mine, 0),
		tileDesign(codeExploded, engine.Exploded, 0),
		tileDesign(codeWrongFlag, engine.WrongFlag, 0),
		tileDesign(claimCode(0), engine.Mine, markFirstSeat),
		tileDesign(claimCode(1), engine.Mine, markSecondSeat),
		tileDesign(codeWindow, engine.Covered, markWindow).with(func(p pen) { p.raised(inkWindow) }),
		// In a picture these three carry the cell's name. Here a sign takes its place.
		tileDesign(codeSafe, engine.Covered, markSafe).with(func(p pen) {
			p.paint(inkBlack, stroke(4, point{8.5, 16.5}, point{13.5, 21.5}, point{23, 10.5}))
		}),
		tileDesign(codeProvedMine, engine.Covered, markMine).with(func(p pen) {
			p.icon(15.5, 15.5, 25).mine(inkWhite, inkDanger)
		}),
		tileDesign(codeGuess, engine.Covered, markClue).with(func(p pen) { writeOnEmoji(p.canvas, "?", 76, inkGold) }),
		{codeCorner, disc(emojiSide/2, emojiSide/2, 18), labelDesign(codeCorner, "").draw},
		tileDesign(numberCode(0), 0, 0),
	}
	for number := engine.Tile(1); number.IsOpen(); number++ {
		designs = append(designs,
			tileDesign(numberCode(number), 0, 0).with(func(p pen) {
				writeOnEmoji(p.canvas, strconv.Itoa(int(number)), 90, inkOne+ink(number)-1)
			}),
			tileDesign(clueCode(number), number, markClue|markExplained))
	}
	for column := range maxEmojiColumns {
		designs = append(designs, labelDesign(columnCode(column), engine.ColumnName(column)))
	}
	for row := range maxEmojiRows {
		designs = append(designs, labelDesign(rowCode(row), strconv.Itoa(row+1)))
	}
	return designs
}

func tileDesign(code string, tile engine.Tile, m marks) emojiDesign {
	return emojiDesign{code, slab(emojiSide, 0), func() *canvas {
		return drawTile(tileKey{palette: Dark.palette(), side: emojiSide, tile: tile, marks: m})
	}}
}

// labelDesign is round, grey and dark on light, where a number is square, coloured and light on dark.
func labelDesign(code, text string) emojiDesign {
	return emojiDesign{code, disc(emojiSide/2, emojiSide/2, 56), func() *canvas {
		c := newCanvas(Dark.palette(), emojiSide, emojiSide, inkRuler)
		writeOnEmoji(c, text, 64, inkPage)
		return c
	}}
}

// with adds to the drawing.
func (d emojiDesign) with(more func(pen)) emojiDesign {
	return emojiDesign{d.code, d.outline, func() *canvas {
		c := d.draw()
		more(pen{canvas: c, scale: emojiSide / artSide})
		return c
	}}
}

func writeOnEmoji(c *canvas, text string, height int, colour ink) {
	f := font{height: height, width: height * 3 / 4, weight: height * 21 / 10}
	c.write(text, centre(c.bounds()), alignCentre, f.fitted(text, 80), colour)
}

func (d emojiDesign) image() *image.NRGBA {
	c := d.draw()
	img := image.NewNRGBA(c.bounds())
	for y := range c.height {
		for x, index := range c.line(y) {
			if cover := coverage(d.outline.distance(point{float64(x) + 0.5, float64(y) + 0.5})); cover > 0 {
				pixel := c.palette.colours[index]
				img.SetNRGBA(x, y, color.NRGBA{pixel.R, pixel.G, pixel.B, cover * (0xff / solid)})
			}
		}
	}
	return img
}
