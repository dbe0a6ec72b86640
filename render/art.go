package render

import "github.com/minesweeper/minesweeper/engine"

// All art is designed in a square of artSide.

func (p pen) flag(cloth, pole ink) {
	p.paint(cloth, polygon(point{12, 6}, point{25, 11.5}, point{12, 17}).grown(1.1))
	p.paint(pole, stroke(2.2, point{11, 5.5}, point{11, 24}), stroke(2.8, point{7.5, 24.6}, point{17.5, 24.6}))
}

func (p pen) mine(body, glint ink) {
	p.paint(body, disc(16, 16, 9),
		stroke(2.4, point{16, 4.2}, point{16, 27.8}), stroke(2.4, point{4.2, 16}, point{27.8, 16}),
		stroke(2.2, point{8.3, 8.3}, point{23.7, 23.7}), stroke(2.2, point{23.7, 8.3}, point{8.3, 23.7}))
	p.paint(glint, disc(12.8, 12.8, 2.4))
}

func (p pen) explosion() {
	p.paint(inkGold, star(16, 16, 15.5, 9, 10))
	p.icon(16, 16, 20).mine(inkBlack, inkWhite)
}

func (p pen) cross(width float64, colour ink) {
	p.paint(colour, stroke(width, point{7, 7}, point{25, 25}), stroke(width, point{25, 7}, point{7, 25}))
}

// claim is a duel's token: a disc for the first seat, a diamond for the second.
func (p pen) claim(seat int) {
	if seat == 0 {
		p.paint(inkFirstSeat, disc(16, 16, 14))
	} else {
		p.paint(inkSecondSeat, star(16, 16, 13.5, 9.55, 4).grown(1.4))
	}
	p.icon(16, 16, 21).mine(inkBlack, inkWhite)
}

func (p pen) stopwatch(colour ink) {
	p.paint(colour, disc(16, 18, 11).outline(2.8), stroke(2.8, point{13, 3.6}, point{19, 3.6}),
		stroke(2.6, point{16, 4}, point{16, 8}), stroke(2.6, point{16, 18}, point{20, 13.5}))
}

func (p pen) face(status engine.Status) {
	p.paint(inkBlack, disc(16, 16, 16))
	p.paint(inkGold, disc(16, 16, 15))
	switch status {
	case engine.Won:
		p.paint(inkBlack, stroke(1.6, point{3, 11}, point{29, 11}), box(6, 10.3, 14.8, 17, 3), box(17.2, 10.3, 26, 17, 3),
			polygon(curve(point{10, 20.5}, point{16, 31}, point{22, 20.5})...).grown(0.6))
	case engine.Lost:
		p.icon(11, 12.5, 8).cross(7, inkBlack)
		p.icon(21, 12.5, 8).cross(7, inkBlack)
		p.paint(inkBlack, stroke(2, curve(point{10.5, 24}, point{16, 17.5}, point{21.5, 24})...))
	default:
		p.paint(inkBlack, box(9.5, 9.5, 13, 15, 1.75), box(19, 9.5, 22.5, 15, 1.75),
			stroke(2, curve(point{9.5, 20}, point{16, 27}, point{22.5, 20})...))
	}
}

func (p pen) trophy(colour ink) {
	p.paint(colour,
		polygon(curve(point{9, 4}, point{8.5, 19}, point{16, 19}, point{23.5, 19}, point{23, 4})...).grown(0.6),
		stroke(2, curve(point{9, 7}, point{2, 6}, point{4.5, 11}, point{6, 14.5}, point{11, 15})...),
		stroke(2, curve(point{23, 7}, point{30, 6}, point{27.5, 11}, point{26, 14.5}, point{21, 15})...),
		stroke(3.4, point{16, 19}, point{16, 26}), box(9, 25, 23, 29, 1.5))
}

func (p pen) flame(outer, core ink) {
	p.paint(outer, polygon(curve(point{15, 2}, point{17, 8}, point{22, 12}, point{26, 16}, point{26, 20},
		point{25.5, 29.5}, point{16, 29.5}, point{6.5, 29.5}, point{6, 20}, point{6, 15}, point{9.5, 11},
		point{10, 14}, point{12, 14.5}, point{11, 7}, point{15, 2})...))
	p.paint(core, polygon(curve(point{16.5, 16}, point{21, 21}, point{20.5, 24}, point{20, 27.5}, point{16, 27.5},
		point{12, 27.5}, point{11.7, 24}, point{12, 20.5}, point{16.5, 16})...))
}

func (p pen) crown(colour ink) {
	p.paint(colour, polygon(point{4, 9}, point{10.5, 16}, point{16, 6}, point{21.5, 16}, point{28, 9},
		point{25, 25}, point{7, 25}).grown(1))
}

// arrowShape points right for a direction of 1, and left for -1.
func arrowShape(direction float64) shape {
	return polygon(point{16 - 7*direction, 5}, point{16 + 9*direction, 16}, point{16 - 7*direction, 27}).grown(1.5)
}

func heartShape() shape {
	return polygon(curve(point{16, 9}, point{13, 3}, point{8, 4}, point{2, 5.5}, point{2, 12}, point{2, 19}, point{16, 29},
		point{30, 19}, point{30, 12}, point{30, 5.5}, point{24, 4}, point{19, 3}, point{16, 9})...)
}

func (p pen) speechBubble(colour ink) {
	p.paint(colour, box(2, 4, 30, 23, 6), polygon(point{8, 20}, point{17, 22}, point{7, 29.5}))
}

func (p pen) pointingFinger(colour ink) {
	p.paint(colour, stroke(5.5, point{13, 4}, point{13, 20}), box(10.3, 13, 28, 30, 5), stroke(5, point{5, 18}, point{13, 26}))
}

func (p pen) calendar() {
	p.paint(inkText, box(3, 5, 29, 29, 4))
	p.paint(inkFirstSeat, box(3, 5, 29, 13, 4), box(3, 9, 29, 13, 0))
	p.paint(inkText, stroke(2.6, point{10, 2.5}, point{10, 7}), stroke(2.6, point{22, 2.5}, point{22, 7}))
	for i := range 6 {
		x, y := 7+6.8*float64(i%3), 16+6*float64(i/3)
		p.paint(inkPanel, box(x, y, x+4.4, y+4, 1))
	}
}

func (p pen) chequeredFlag() {
	p.paint(inkText, stroke(2.4, point{4, 3}, point{4, 30}), box(4, 3, 30, 21.5, 1))
	for i := range 6 {
		row := i / 2
		x, y := 5.5+5.8*float64(2*(i%2)+row%2), 4.3+5.3*float64(row)
		p.paint(inkPanel, box(x, y, x+5.8, y+5.3, 0))
	}
}

func (p pen) crossedSwords() {
	for seat, colour := range [2]ink{inkFirstSeat, inkSecondSeat} {
		side := float64(1 - 2*seat)
		at := func(x, y float64) point { return point{16 + side*x, y} }
		p.paint(colour, polygon(at(13, 3), at(12, 8), at(-5, 24), at(-8, 21), at(8, 4)),
			stroke(2.6, at(-11, 18), at(-2, 27)), stroke(3, at(-7, 23), at(-12, 28)))
	}
}

func (p pen) twoPeople() {
	person := func(x float64, colour ink, margin float64) {
		p.paint(colour, disc(x, 10, 5.2).grown(margin), box(x-8.5, 17, x+8.5, 29, 5.5).grown(margin))
	}
	person(22, inkSecondSeat, 0)
	person(10, inkPanel, 1.4)
	person(10, inkSafe, 0)
}

// ratingChart is a line that climbs.
func (p pen) ratingChart(colour ink) {
	p.paint(colour, stroke(3.4, point{3, 25}, point{12, 15}, point{17, 20}, point{26, 10}),
		polygon(point{19, 6}, point{30, 5}, point{29.5, 16}))
}
