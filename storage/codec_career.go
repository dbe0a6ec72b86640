package storage

import (
	"slices"

	"github.com/minesweeper/minesweeper/engine/match"
)

func careerFields(career *match.Career) func(*codec) {
	return func(c *codec) {
		c.ints(&career.Rung, new(int)) // the second is free since format 4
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
		c.optional(2, career.LastRanked != match.Class{}, func() {
			enum(c, &career.LastRanked.Level, levelCodes)
			enum(c, &career.LastRanked.Board, boardCodes)
			enum(c, &career.LastRanked.Input, inputCodes)
		})
		c.optional(3, slices.ContainsFunc(career.Tallies, func(t match.Tally) bool { return !t.LastWin.IsZero() }), func() {
			for i := range career.Tallies {
				c.timeOrZero(&career.Tallies[i].LastWin)
			}
		})
		c.optional(4, slices.ContainsFunc(career.Tallies, func(t match.Tally) bool { return len(t.Runs) > 0 || t.LostDay > 0 }), func() {
			for i := range career.Tallies {
				t := &career.Tallies[i]
				list(c, &t.Runs, func(r *match.Run) { c.ints((*int)(&r.First), (*int)(&r.Last)) })
				c.ints((*int)(&t.LostDay))
			}
		})
		c.optional(5, len(career.PuzzleRatings) > 0, func() { list(c, &career.PuzzleRatings, func(rating *int) { c.ints(rating) }) })
		c.optional(6, slices.ContainsFunc(career.Tallies, func(t match.Tally) bool { return len(t.Days)+len(t.TapDays) > 0 }), func() {
			day := func(d *match.Day) { c.ints((*int)(d)) }
			for i := range career.Tallies {
				list(c, &career.Tallies[i].Days, day)
				list(c, &career.Tallies[i].TapDays, day)
			}
		})
		c.optional(7, slices.ContainsFunc(career.Tallies, func(t match.Tally) bool { return len(t.Runs) > 0 }), func() {
			for _, t := range career.Tallies {
				for i := range t.Runs {
					c.ints(&t.Runs[i].Bridged)
					c.timeOrZero(&t.Runs[i].FirstClear)
					c.timeOrZero(&t.Runs[i].LastClear)
				}
			}
		})
		c.optional(8, len(career.Patterns) > 0, func() {
			list(c, (*[]match.PatternTally)(&career.Patterns), func(t *match.PatternTally) {
				c.text((*string)(&t.Pattern))
				c.ints(&t.Solved, &t.Missed, &t.Run)
				c.flags(&t.Mastered, &t.Drilled)
			})
		})
	}
}

func hasOptionalFields(t match.Tally) bool {
	return t.TapBest > 0 || t.TooFast > 0 || t.FirstPlaces > 0
}
