package tiles

import "math/bits"

// Tile is what one cell looks like.
type Tile struct {
	Face Face
	// Mark is what is drawn on the face, or nil.
	Mark *Mark
	// Stray is the colour inside the rim that is least like the ground.
	Stray     Colour
	thumbnail *thumbnail // nil where Mark is
}

// Face is a tile apart from its mark.
type Face struct {
	Ground Colour
	// rim is how much lighter than the ground each side is, which tells a bevel from a grid line.
	rim [4]float32
	// outer has a bit for each side that is on the board's edge, where the frame tints the rim.
	outer uint8
}

// Distance is on the scale of Colour.Distance.
func (f Face) Distance(other Face) float32 {
	var rims, compared float32
	skipped := f.outer | other.outer
	if bits.OnesCount8(skipped) > 2 { // too little would be left to compare
		skipped = 0
	}
	for side := range f.rim {
		if skipped&(1<<side) == 0 {
			rims, compared = rims+abs(f.rim[side]-other.rim[side]), compared+1
		}
	}
	return f.Ground.Distance(other.Ground) + rims/compared
}

// describe gives the tile that lies between two corners of the picture. It uses p as its workspace.
func (p *patch) describe(r raster, from, to [2]float64) Tile {
	const plainly, fairly, lead = 0.93, 0.9, 0.02
	p.sample(r, from, to)
	grounds := p.grounds()
	ground, mark := grounds[0], p.mark(grounds[0])
	if mark != nil && len(grounds) > 1 && mark.clarity() < plainly {
		if other := p.mark(grounds[1]); other != nil && other.clarity() > max(mark.clarity()+lead, fairly) {
			ground, mark = grounds[1], other
		}
	}
	tile := Tile{Face: p.face(ground), Stray: p.stray(ground)}
	if mark != nil {
		tile.thumbnail = p.thumbnail()
		tile.Mark = p.closerLook(r, from, to, ground, mark)
	}
	return tile
}

// closerLook samples a small mark again, where the picture has more of it than a patch holds.
func (p *patch) closerLook(r raster, from, to [2]float64, ground Colour, mark *Mark) *Mark {
	const small, leastPixels, share = 10, 34, 0.6
	if size := mark.Bounds.Size(); size.Y == 0 || max(size.X, size.Y) > small || to[down]-from[down] < leastPixels {
		return mark
	}
	twiceCentre := mark.Bounds.Min.Add(mark.Bounds.Max)
	for a, twice := range [2]int{twiceCentre.X, twiceCentre.Y} {
		length := to[a] - from[a]
		centre := from[a] + length*float64(twice)/(2*patchSide)
		from[a], to[a] = centre-length*share/2, centre+length*share/2
	}
	p.sample(r, from, to)
	closer := p.mark(ground)
	if closer == nil {
		return mark
	}
	closer.Bounds = mark.Bounds
	return closer
}

func (p *patch) face(ground Colour) Face {
	const rimDepth, corner = 3, 5
	face := Face{Ground: ground}
	for side := range face.rim {
		for depth := range rimDepth {
			for along := corner; along < patchSide-corner; along++ {
				y, x := inset(side, depth, along)
				face.rim[side] += (p[y][x][0] - ground[0]) / (rimDepth * (patchSide - 2*corner))
			}
		}
	}
	return face
}

func (p *patch) stray(ground Colour) Colour {
	const rim = 5
	stray, farthest := ground, float32(0)
	for y := rim; y < patchSide-rim; y++ {
		for _, c := range p[y][rim : patchSide-rim] {
			if distance := c.Distance(ground); distance > farthest {
				stray, farthest = c, distance
			}
		}
	}
	return stray
}
