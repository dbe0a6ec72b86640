package match

import "cmp"

// Contest is what a leaderboard ranks. Its text is in posted controls, so it never changes.
type Contest string

// The contests.
const (
	Times        Contest = "times"
	Dailies      Contest = "daily"
	Seasons      Contest = "season"
	Puzzles      Contest = "puzzles"
	DailyPuzzles Contest = "daily-puzzle"
	Duels        Contest = "duels"
	Streaks      Contest = "streak"
	Ladder       Contest = "ladder"
)

var contests = map[Contest]ContestRules{
	Times:        {Span: AllTime, Order: LowestFirst, Unit: Milliseconds, Keeps: Best, BySpan: true, ByLevel: true, ByInput: true, Replays: true, Placed: true},
	Dailies:      {Span: OneDay, Order: LowestFirst, Unit: Milliseconds, Keeps: Only, ByInput: true, Replays: true, Placed: true, EarnsPoints: true, EarnsBonus: true},
	Seasons:      {Span: Month, Order: HighestFirst, Unit: Points, Keeps: Sum, Crowns: true},
	Puzzles:      {Span: AllTime, Order: HighestFirst, Unit: RatingPoints, Keeps: Latest},
	DailyPuzzles: {Span: OneDay, Order: LowestFirst, Unit: MissesThenTime, Keeps: Only, Placed: true, EarnsPoints: true},
	Duels:        {Span: AllTime, Order: HighestFirst, Unit: RatingPoints, Keeps: Latest, ServerOnly: true},
	Streaks:      {Span: AllTime, Order: HighestFirst, Unit: Wins, Keeps: Best, ByLevel: true, Replays: true},
	Ladder:       {Span: AllTime, Order: HighestFirst, Unit: Rungs, Keeps: Best, Replays: true},
}

// ContestRules is all that sets one leaderboard apart from another.
type ContestRules struct {
	Span  Span
	Order Order
	Unit  Unit
	Keeps Keeping
	// ServerOnly contests have no global table. The others have one, and one in each server.
	ServerOnly bool
	// BySpan adds a table for each month and each week. ByLevel gives each level
	// and kind of board a table of its own, and ByInput each input.
	BySpan, ByLevel, ByInput bool
	// Replays lets an entry's game be watched.
	Replays bool
	// Placed tells a winner the rank that they have just earned.
	Placed bool
	// EarnsPoints gives each entry points in the season, and EarnsBonus the podium some more.
	EarnsPoints, EarnsBonus bool
	// Crowns makes champions of the leaders, so equal values share a rank.
	Crowns bool
}

// Rules is zero for an unknown contest.
func (c Contest) Rules() ContestRules { return contests[c] }

// Spans lists those of the contest's tables, the longest first.
func (r ContestRules) Spans() []Span {
	if r.BySpan {
		return []Span{r.Span, Month, Week}
	}
	return []Span{r.Span}
}

// SpanFor gives the span of the table that is meant. Only a contest that is BySpan offers a choice.
func (r ContestRules) SpanFor(chosen Span) Span {
	if r.BySpan {
		return cmp.Or(chosen, r.Span)
	}
	return r.Span
}

// Order says which end of a table is its top.
type Order uint8

// The orders. Of equal values, the earlier leads.
const (
	HighestFirst Order = iota
	LowestFirst
)

// Unit is what an entry's value counts.
type Unit uint8

// The units.
const (
	Milliseconds   Unit = iota
	MissesThenTime      // see SplitMark
	RatingPoints
	Points
	Wins
	Rungs
)

// Keeping says which of a player's marks stands on a table.
type Keeping uint8

// The ways of keeping.
const (
	Best Keeping = iota
	// Only is for a board at which everyone has one attempt. It counts in each server where that is shown.
	Only
	// Latest replaces a better mark too. Unless the contest is ServerOnly, a player has one value on all its tables.
	Latest
	// Sum is made up from the entries of the contests that earn points.
	Sum
)
