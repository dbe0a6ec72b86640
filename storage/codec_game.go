package storage

import (
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

// heading starts a game's record. It is all that the indexes need, and is read
// without replaying the game.
type heading struct {
	revision   uint64
	mode       match.Mode
	state      match.State
	touched    time.Time
	channel    uint64
	againstBot bool
	players    []match.Player
}

func (g *Game) heading() heading {
	r := g.Match.Record()
	return heading{g.revision, r.Mode, g.Match.State(), r.Touched, g.Channel, r.AgainstBot, r.Players}
}

func (h *heading) fields(c *codec) {
	c.ids(&h.revision)
	enum(c, &h.mode, modeCodes)
	enum(c, &h.state, stateCodes)
	c.time(&h.touched, time.UnixMilli(0))
	c.ids(&h.channel)
	c.flags(&h.againstBot)
	list(c, &h.players, func(p *match.Player) { c.ids((*uint64)(p)) })
}

// fields writes the game. decodeGame reads it.
func (g *Game) fields(c *codec) {
	h, r := g.heading(), g.Match.Record()
	gameFields(c, &h, g, &r)
}

// gameFields lists a game's record. The heading holds the fields of g and r that are not named here.
func gameFields(c *codec, h *heading, g *Game, r *match.Record) {
	h.fields(c)

	c.ids(&g.Guild, &g.Sequel)
	c.flags(&g.Private, &g.Look.Zoom, &g.Look.Flagging, &g.Honours.PersonalBest)
	enum(c, &g.Look.Display, displayCodes)
	enum(c, &g.Look.Controls, controlsCodes)
	c.cell(&g.Look.Window)
	c.cell(&g.Look.Zoomed)
	honours := &g.Honours
	c.ints(&honours.GlobalRank, &honours.ServerRank, &honours.Streak, &honours.Elo[0], &honours.Elo[1], &honours.Stake)
	previous := g.ID
	list(c, &g.Recent, func(id *uint64) {
		previous += uint64(c.varint(int64(*id - previous)))
		set(c, id, previous)
	})

	dealt, classicInstead := len(r.Mines) > 0, r.Substitute == match.Classic
	c.flags(&dealt, &r.Narrow, &r.Ladder, &r.Counted, &classicInstead)
	if classicInstead {
		set(c, &r.Substitute, match.Classic)
	}
	enum(c, &r.Level, levelCodes)
	enum(c, &r.Board, boardCodes)
	enum(c, &r.Halt, stateCodes)
	enum(c, &r.Aid, aidCodes)
	c.ints(&r.Rung, &r.Starter, &r.Quitter)
	c.cell(&r.Opening)
	c.time(&r.Created, h.touched)
	if c.spec(&r.Spec); c.err != nil {
		return
	}
	if dealt {
		c.mines(&r.Mines, r.Spec)
	}
	c.steps(&r.Steps, r)
	optionalGameFields(c, g, r)
}

func optionalGameFields(c *codec, g *Game, r *match.Record) {
	c.optional(1, r.SpareLives > 0, func() { c.ints(&r.SpareLives) })
	c.optional(2, len(r.Uncounted) > 0, func() { list(c, &r.Uncounted, func(seat *int) { c.ints(seat) }) })
	c.optional(3, r.Input != match.Chat, func() { enum(c, &r.Input, inputCodes) })
	c.optional(4, r.Unseen || r.Revealed || g.ForNewcomer, func() { c.flags(&r.Unseen, &r.Revealed, &g.ForNewcomer) })
	c.optional(5, !r.Shown.IsZero(), func() { c.time(&r.Shown, r.Created) })
	c.optional(6, !r.Deadline.IsZero(), func() { c.time(&r.Deadline, r.Created) })
	c.optional(7, g.Heat != 0, func() { c.ids(&g.Heat) })
	c.optional(8, len(g.Used) > 0, func() { list(c, &g.Used, func(at *time.Time) { c.time(at, r.Created) }) })
	c.optional(9, len(g.KnownSafe)+len(g.KnownMines) > 0, func() {
		c.cells(&g.KnownSafe, r.Spec.Size)
		c.cells(&g.KnownMines, r.Spec.Size)
	})
	c.optional(10, len(g.Streams) > 0, func() { list(c, &g.Streams, func(s *MoveStream) { c.ids(&s.ID, &s.Played) }) })
	c.optional(11, g.Rerun != 0, func() { c.ids(&g.Rerun) })
	c.optional(12, g.Defaults != Preferences{}, func() { g.Defaults.gameFields(c) })
	c.optional(13, g.Announced, func() { c.flags(&g.Announced, &g.ResultPosted) })
	c.optional(14, g.Prequel != 0, func() { c.ids(&g.Prequel) })
	c.optional(15, r.Substitute != "" && r.Substitute != match.Classic, func() { enum(c, &r.Substitute, boardCodes) })
	c.optional(16, len(r.Setup.Open) > 0, func() { c.setup(&r.Setup, r.Spec.Size) })
	c.optional(17, len(r.Misses) > 0, func() {
		list(c, &r.Misses, func(miss *match.Miss) {
			c.ints(&miss.Steps)
			c.cell(&miss.Cell)
			c.flags(&miss.Proof)
		})
	})
	c.optional(18, len(r.Downtime) > 0, func() {
		list(c, (*[]match.Outage)(&r.Downtime), func(outage *match.Outage) {
			c.time(&outage.From, r.Created)
			c.time(&outage.To, outage.From)
		})
	})
	c.optional(19, len(g.SharedIn) > 0, func() { list(c, &g.SharedIn, func(channel *uint64) { c.ids(channel) }) })
	c.optional(20, len(r.Undone) > 0, func() {
		list(c, &r.Undone, func(undo *match.Undone) {
			c.ints(&undo.Kept)
			c.steps(&undo.Steps, r)
		})
	})
	rated := &g.Honours.PuzzleRating
	c.optional(21, *rated != match.RatingChange{}, func() { c.ints(&rated.Rating, &rated.By) })
	c.optional(22, r.Setup.Pattern != "", func() {
		c.text((*string)(&r.Setup.Pattern))
		c.flags(&r.Setup.Teaches)
	})
	c.optional(23, len(r.Pencilled) > 0, func() { c.cells(&r.Pencilled, r.Spec.Size) })
	c.optional(24, g.Honours.Mastered != "", func() { c.text((*string)(&g.Honours.Mastered)) })
}

func (c *codec) steps(steps *[]match.Step, of *match.Record) {
	last := &match.Step{At: of.Created}
	list(c, steps, func(step *match.Step) {
		stepFields(c, step, last, of.Spec.Size)
		last = step
	})
}

// stepFields packs a step into one number: its cell, two bits of action, and a
// bit each for a new seat and a new turn. The seat follows if new, then the time.
func stepFields(c *codec, step, last *match.Step, size engine.Size) {
	action := uint64(slices.Index(actionCodes, step.Move.Action))
	packed := c.uvarint(uint64(size.Index(step.Move.Cell))<<4 | action<<2 | bit(step.Seat != last.Seat)<<1 | bit(step.StartsTurn))
	if c.reading {
		step.Move = engine.Move{Action: actionCodes[packed>>2&3], Cell: size.CellAt(int(packed >> 4))}
		step.Seat, step.StartsTurn = last.Seat, packed&1 != 0
	}
	if packed&2 != 0 {
		c.ints(&step.Seat)
	}
	c.time(&step.At, last.At)
}

func (c *codec) setup(s *match.Setup, size engine.Size) {
	for _, cells := range []*[]engine.Cell{&s.Open, &s.Flags, &s.Clues, &s.Goal} {
		c.cells(cells, size)
	}
	c.ints(&s.Rating)
	c.text((*string)(&s.Topic))
}
