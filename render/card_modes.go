package render

import (
	"fmt"
	"image"
	"slices"
	"strconv"
)

// cardMode is the panel for one way of playing.
type cardMode struct {
	CardTally
	field  string // of Card, for errors
	icon   func(pen)
	rating int
}

func (c Card) modes() []cardMode {
	return []cardMode{
		{CardTally: c.Daily, field: "Daily", icon: pen.calendar},
		{CardTally: c.Races, field: "Races", icon: pen.chequeredFlag},
		{CardTally: c.Duels, field: "Duels", icon: pen.crossedSwords, rating: c.Rating},
		{CardTally: c.Coop, field: "Coop", icon: pen.twoPeople},
	}
}

func (c Card) playedModes() []cardMode {
	return slices.DeleteFunc(c.modes(), func(m cardMode) bool { return m.Games == 0 })
}

// drawModes shares a row among the panels of modes.
func drawModes(c *canvas, row image.Rectangle, modes []cardMode) {
	width := (row.Dx()+cardGap)/len(modes) - cardGap
	for i, m := range modes {
		left := row.Min.X + i*(width+cardGap)
		drawMode(c, image.Rect(left, row.Min.Y, left+width, row.Max.Y), m)
	}
}

func drawMode(c *canvas, r image.Rectangle, m cardMode) {
	const streakRoom, flameRoom = 52, 46
	c.panel(r)
	m.icon(c.pen().icon(float64(r.Min.X+44), float64(centre(r).Y), 60))
	at := image.Pt(r.Min.X+126, centre(r).Y)
	room := r.Max.X - 12 - at.X
	if m.Streak+m.BestStreak > 0 {
		drawStreaks(c, r, streakRoom, m.Streak, m.BestStreak)
		room -= streakRoom + flameRoom
	}
	if m.rating != 0 {
		at.Y = r.Min.Y + 27
		figure(c, strconv.Itoa(m.rating), image.Pt(at.X, r.Min.Y+66), 24, room, inkGold).ratingChart(inkGold)
	}
	figure(c, fmt.Sprintf("%d/%d", m.Wins, m.Games), at, 26, room, inkText).trophy(lit(m.Wins > 0, inkSafe))
}
