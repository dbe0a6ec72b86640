package storage

import "github.com/minesweeper/minesweeper/engine/match"

func (p *Profile) fields(c *codec) {
	c.text(&p.Name)
	c.text(&p.Locale)
	enum(c, &p.Level, levelCodes)
	enum(c, &p.Board, boardCodes)
	enum(c, &p.Display, displayCodes)
	enum(c, &p.Controls, controlsCodes)
	c.flags(&p.PlainFlags, &p.Zoom, &p.HideName)
	c.text(&p.Theme)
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
	}
}
