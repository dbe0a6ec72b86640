package render

import (
	"image"
	"slices"
	"time"
)

const maxCharted = 50

// drawChart draws one bar a win, from zero, with the fastest in gold, under a line for the trend. The card has at least one.
func drawChart(c *canvas, r image.Rectangle, card Card) {
	times, dates, trend := card.Recent[max(0, len(card.Recent)-maxCharted):], card.RecentDates, card.RecentTrend
	fastest := slices.Min(times)
	figure(c, sizeName(card.RecentOf), image.Pt(r.Min.X+16, r.Min.Y+30), 26, 108, inkText)
	figure(c, lapTime(fastest), image.Pt(r.Min.X+190, r.Min.Y+30), 24, 136, inkGold).stopwatch(inkGold)

	plot := image.Rect(r.Min.X+96, r.Min.Y+72, r.Max.X-16, r.Max.Y-42)
	ceiling := chartCeiling(times)
	for half := range 3 {
		y := plot.Max.Y - half*plot.Dy()/2
		c.fill(image.Rect(plot.Min.X, y, plot.Max.X, y+2), inkShadow)
		label := clock(int(ceiling/time.Second) * half / 2)
		c.write(label, image.Pt(plot.Min.X-10, y), alignRight, fontOf(cardSmall).fitted(label, 76), inkMuted)
	}
	step := min(plot.Dx()/len(times), 56)
	heightOf := func(t time.Duration) int {
		return max(3, int(float64(plot.Dy())*float64(min(t, ceiling))/float64(ceiling)))
	}
	var line []point
	dateRoom := r.Min.X
	for i, t := range times {
		left := plot.Min.X + (plot.Dx()-step*len(times))/2 + i*step + step/8
		right := left + step*3/4
		top := plot.Max.Y - heightOf(t)
		if n := i - len(times) + len(trend); n >= 0 {
			line = append(line, point{float64(left+right) / 2, float64(plot.Max.Y - heightOf(trend[n]))})
		}
		// A date stands under the first win of its day that leaves it room.
		const dateWidth = 84
		if d := i - len(times) + len(dates); d >= 0 && left >= dateRoom && (d == 0 || !dates[d].Equal(dates[d-1])) {
			at := image.Pt(min(left, r.Max.X-dateWidth), plot.Max.Y+22)
			if at.X >= dateRoom {
				c.write(dates[d].Format("01-02"), at, alignLeft, fontOf(cardSmall), inkMuted)
				dateRoom = at.X + dateWidth
			}
		}
		colour := inkSecondSeat
		if t == fastest {
			colour = inkGold
		}
		c.fill(image.Rect(left, top, right, plot.Max.Y), colour)
		if t > ceiling {
			y := float64(top - 3)
			c.pen().paint(colour, polygon(point{float64(left), y}, point{float64(left+right) / 2, y - 10}, point{float64(right), y}))
		}
	}
	for i := 1; i < len(line); i++ {
		c.pen().paint(inkText, stroke(4, line[i-1], line[i]))
	}
}

// chartCeiling gives a round time for the top of the chart. One game left open overnight
// must not flatten the rest, so times far above the median run off the top.
func chartCeiling(times []time.Duration) time.Duration {
	sorted := slices.Sorted(slices.Values(times))
	const longest = 96 * time.Hour
	highest := min(sorted[len(sorted)-1], 3*min(sorted[(len(sorted)-1)/2], longest), longest)
	step := time.Hour
	for _, finer := range []time.Duration{10 * time.Minute, time.Minute, 10 * time.Second, 2 * time.Second} {
		if highest < 2*step {
			step = finer
		}
	}
	return max((highest+step-1)/step*step, step)
}
