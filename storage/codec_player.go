package storage

import (
	"slices"

	"github.com/minesweeper/minesweeper/engine/match"
)

func (p *Profile) fields(c *codec) {
	c.text(&p.Name)
	c.text(&p.Locale)
	p.gameFields(c)
	c.flags(&p.PlainFlags, &p.Zoom, &p.HideName)
	c.text(&p.Theme)
	c.optional(1, p.Whole || p.Private, func() { c.flags(&p.Whole, &p.Private) })
	c.optional(2, p.SignInKey != "", func() { c.text(&p.SignInKey) })
	c.optional(3, p.Lessons != "", func() { c.text(&p.Lessons) })
}

// gameFields lists the preferences that shape a new game.
func (p *Preferences) gameFields(c *codec) {
	enum(c, &p.Level, levelCodes)
	enum(c, &p.Board, boardCodes)
	enum(c, &p.Display, displayCodes)
	enum(c, &p.Controls, controlsCodes)
}

func careerFields(career *match.Career) func(*codec) {
	return func(c *codec) {
		c.ints(&career.Rung, (*int)(&career.LastDaily))
		list(c, &career.Tallies, func(t *match.Tally) {
			enum(c, &t.Mode, modeCodes)
			enum(c, &t.Level, levelCodes)
			enum(c, &t.Board, boardCodes)
			c.ints(&t.Games, &t.Wins, &t.Streak, &t.BestStreak)
			c.duration(&t.Best)
			list(c, &t.Recent, c.duration)
		})
		c.optional(1, slices.ContainsFunc(career.Tallies, hasOptionalFields), func() {
			for i := range career.Tallies {
				t := &career.Tallies[i]
				c.duration(&t.TapBest)
				list(c, &t.TapRecent, c.duration)
				c.duration(&t.TooFast)
				c.ints(&t.FirstPlaces)
			}
		})
	}
}

func hasOptionalFields(t match.Tally) bool {
	return t.TapBest > 0 || t.TooFast > 0 || t.FirstPlaces > 0
}
