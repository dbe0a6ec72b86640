package render

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

// Card is a player's statistics. The zero Card is that of a player with no games.
type Card struct {
	Theme       Theme
	Levels      []CardLevel     // at most five; those with nothing to show are left out
	Recent      []time.Duration // the times of recent wins, oldest first; the last 50 are charted
	RecentOf    engine.Spec     // the board of those wins
	RecentDates []time.Time     // of the last of those wins; it may be shorter than Recent
	RecentTrend []time.Duration // a line over the last of those wins, such as a rolling median; it too may be shorter

	// Each of these that has games gets a panel, and counts in the totals.
	Daily, Races, Duels, Coop CardTally
	Rating                    int // Elo, shown beside Duels; zero for none
}

// CardTally is a player's results in one way of playing.
type CardTally struct {
	Games, Wins        int
	Streak, BestStreak int // shown unless both are zero
}

// CardLevel is one row of a Card.
type CardLevel struct {
	Spec                            engine.Spec // zero for custom boards
	Games, Wins, Streak, BestStreak int
	Best                            time.Duration // in chat; zero for none
	BestTap                         time.Duration // on the tap board; zero for none
}

// A card is twice the width of a phone's chat, so its smallest text is cardSmall/2 there.
const (
	cardWidth     = 720
	cardPad       = 16
	cardGap       = 10
	cardTitle     = 96
	cardRow       = 92
	cardChart     = 240
	cardSmall     = 18
	cardLarge     = 30
	maxCardLevels = 5
)

// CardPNG draws the card: totals, then each level's best time, win rate and streaks,
// then the other ways of playing, then a chart of recent wins.
// It fails only on figures that cannot be.
func CardPNG(c Card) ([]byte, error) {
	if err := c.validate(); err != nil {
		return nil, err
	}
	modes, levels := c.playedModes(), c.shownLevels()
	height := cardTitle + (len(levels)+(len(modes)+1)/2)*(cardRow+cardGap) + 2*cardPad
	if len(c.Recent) > 0 {
		height += cardChart + cardGap
	}
	w := borrowWorkspace()
	defer w.giveBack()
	page := &w.canvas
	page.reset(c.Theme.palette(), cardWidth, height, inkPage)
	top := cardPad
	nextRow := func(height int) image.Rectangle {
		r := image.Rect(cardPad, top, cardWidth-cardPad, top+height)
		top += height + cardGap
		return r
	}
	nextPanel := func(height int) image.Rectangle {
		r := nextRow(height)
		page.panel(r)
		return r
	}
	drawTotals(page, nextPanel(cardTitle), levels, modes)
	hasTapTimes := slices.ContainsFunc(levels, func(l CardLevel) bool { return l.BestTap > 0 })
	for _, level := range levels {
		drawLevel(page, nextPanel(cardRow), level, hasTapTimes)
	}
	for pair := range slices.Chunk(modes, 2) {
		drawModes(page, nextRow(cardRow), pair)
	}
	if len(c.Recent) > 0 {
		drawChart(page, nextPanel(cardChart), c)
	}
	return w.encode(), nil
}

func (c Card) shownLevels() []CardLevel {
	return slices.DeleteFunc(slices.Clone(c.Levels), func(l CardLevel) bool { return l == CardLevel{Spec: l.Spec} })
}

func (c Card) validate() error {
	if len(c.Levels) > maxCardLevels {
		return fmt.Errorf("draw card: %d levels, but it has room for %d", len(c.Levels), maxCardLevels)
	}
	for i, l := range c.Levels {
		if min(l.Wins, l.Streak, l.BestStreak) < 0 || min(l.Best, l.BestTap) < 0 || l.Wins > l.Games {
			return fmt.Errorf("draw card: row %d has a negative figure, or more wins than games: %+v", i+1, l)
		}
	}
	for _, m := range c.modes() {
		if min(m.Wins, m.Streak, m.BestStreak) < 0 || m.Wins > m.Games {
			return fmt.Errorf("draw card: %s has a negative figure, or more wins than games: %+v", m.field, m.CardTally)
		}
	}
	for _, t := range c.Recent {
		if t < 0 {
			return fmt.Errorf("draw card: recent time %v is negative", t)
		}
	}
	return nil
}

// figure writes text from at, in at most room pixels, and gives an icon's pen just before it.
func figure(c *canvas, text string, at image.Point, height, room int, colour ink) pen {
	c.write(text, at, alignLeft, fontOf(height).fitted(text, room), colour)
	side := float64(height) * 1.35
	return c.pen().icon(float64(at.X)-side/2-6, float64(at.Y), side)
}

func drawTotals(c *canvas, r image.Rectangle, levels []CardLevel, modes []cardMode) {
	var games, wins, streak int
	for _, l := range levels {
		games, wins, streak = games+l.Games, wins+l.Wins, max(streak, l.BestStreak)
	}
	for _, m := range modes {
		games, wins, streak = games+m.Games, wins+m.Wins, max(streak, m.BestStreak)
	}
	status := engine.Playing
	if wins > 0 {
		status = engine.Won
	}
	const height = 38
	y := centre(r).Y
	c.pen().icon(float64(r.Min.X+56), float64(y), 72).face(status)
	figure(c, fmt.Sprintf("%d/%d", wins, games), image.Pt(r.Min.X+182, y), height, 300, inkText).trophy(inkGold)
	figure(c, strconv.Itoa(streak), image.Pt(r.Min.X+578, y), height, 98, inkText).crown(inkGold)
}

// lit leaves grey what has not been earned yet.
func lit(earned bool, colour ink) ink {
	if earned {
		return colour
	}
	return inkMuted
}

func drawBestTime(c *canvas, best time.Duration, at image.Point, height int, icon func(pen, ink)) {
	text, colour := "-", lit(best > 0, inkGold)
	if best > 0 {
		text = lapTime(best)
	}
	icon(figure(c, text, at, height, 136, colour), colour)
}

// drawStreaks draws the present streak over the best one, in the right end of a panel.
func drawStreaks(c *canvas, r image.Rectangle, room, streak, best int) {
	x := r.Max.X - 12 - room
	figure(c, strconv.Itoa(streak), image.Pt(x, r.Min.Y+32), 26, room, lit(streak > 0, inkText)).
		flame(lit(streak > 0, inkFirstSeat), lit(streak > 0, inkGold))
	figure(c, strconv.Itoa(best), image.Pt(x-4, r.Min.Y+68), cardSmall, room, inkMuted).crown(inkMuted)
}

func drawLevel(c *canvas, r image.Rectangle, l CardLevel, hasTapTimes bool) {
	upper, lower := r.Min.Y+32, r.Min.Y+68
	x := r.Min.X + 16
	figure(c, sizeName(l.Spec), image.Pt(x, upper), 26, 108, inkText)
	mines := "?"
	if l.Spec != (engine.Spec{}) {
		mines = strconv.Itoa(l.Spec.Mines)
	}
	figure(c, mines, image.Pt(x+29, lower), cardSmall, 70, inkMuted).mine(inkMuted, inkPanel)

	if x = r.Min.X + 190; hasTapTimes {
		drawBestTime(c, l.Best, image.Pt(x, r.Min.Y+27), 24, pen.speechBubble)
		drawBestTime(c, l.BestTap, image.Pt(x, r.Min.Y+66), 24, pen.pointingFinger)
	} else {
		drawBestTime(c, l.Best, image.Pt(x, centre(r).Y), cardLarge, pen.stopwatch)
	}

	x = r.Min.X + 350
	const barWidth = 170
	rate, share := "-", 0.0
	if l.Games > 0 {
		share = float64(l.Wins) / float64(l.Games)
		rate = percent(share)
	}
	figure(c, rate, image.Pt(x+38, r.Min.Y+24), 24, barWidth-38, lit(l.Games > 0, inkText)).trophy(lit(l.Wins > 0, inkSafe))
	bar := func(share float64) shape {
		return box(float64(x), float64(r.Min.Y+45), float64(x)+max(barWidth*share, 8), float64(r.Min.Y+53), 4)
	}
	c.pen().paint(inkShadow, bar(1))
	if l.Wins > 0 {
		c.pen().paint(inkSafe, bar(share))
	}
	figure(c, fmt.Sprintf("%d/%d", l.Wins, l.Games), image.Pt(x, lower+3), cardSmall, barWidth, inkMuted)

	drawStreaks(c, r, 86, l.Streak, l.BestStreak)
}

func sizeName(spec engine.Spec) string {
	if spec == (engine.Spec{}) {
		return "?×?"
	}
	return fmt.Sprintf("%d×%d", spec.Columns, spec.Rows)
}

// lapTime gives hundredths under a minute, tenths under an hour, and then whole seconds.
func lapTime(t time.Duration) string {
	seconds, millis := int(t/time.Second), int(t%time.Second/time.Millisecond)
	switch {
	case t < time.Minute:
		return fmt.Sprintf("%d.%02d", seconds, millis/10)
	case t < time.Hour:
		return fmt.Sprintf("%s.%d", clock(seconds), millis/100)
	}
	return clock(seconds)
}
