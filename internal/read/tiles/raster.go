package tiles

import (
	"image"
	"image/draw"
)

// An axis indexes whatever comes in pairs, so that one piece of code serves columns and rows.
type axis int

const (
	across axis = iota
	down
)

var axes = [...]axis{across, down}

func (a axis) other() axis { return 1 - a }

// A raster is a picture with four bytes to a pixel: red, green, blue, and one that is not used.
type raster struct {
	pix  []uint8
	size [2]int
	step [2]int // bytes from a pixel to the next
}

func newRaster(picture image.Image) raster {
	size := [2]int{picture.Bounds().Dx(), picture.Bounds().Dy()}
	switch p := picture.(type) {
	case *image.RGBA:
		return raster{p.Pix, size, [2]int{4, p.Stride}}
	case *image.NRGBA:
		if p.Opaque() {
			return raster{p.Pix, size, [2]int{4, p.Stride}}
		}
	}
	copied := image.NewRGBA(image.Rect(0, 0, size[across], size[down]))
	draw.Draw(copied, copied.Rect, picture, picture.Bounds().Min, draw.Src)
	return newRaster(copied)
}

// offset is where the pixels at a place on an axis start. Beyond the picture, its edge repeats.
func (r raster) offset(a axis, place int) int { return min(max(place, 0), r.size[a]-1) * r.step[a] }

// Colour is a luma and two chromas. The chromas count for less, since JPEG and video smear them.
type Colour [3]float32

func colourOf(red, green, blue float32) Colour {
	luma := 0.3*red + 0.59*green + 0.11*blue
	return Colour{luma, 0.35 * (blue - luma), 0.45 * (red - luma)}
}

// Hue leaves out the luma.
func (c Colour) Hue() Colour { return Colour{0, c[1], c[2]} }

// Distance is 255 from black to white.
func (c Colour) Distance(other Colour) float32 {
	luma, blue, red := c[0]-other[0], c[1]-other[1], c[2]-other[2]
	return sqrt(luma*luma + blue*blue + red*red)
}
