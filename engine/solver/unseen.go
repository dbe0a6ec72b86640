package solver

import (
	"errors"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
)

// Sides is a set of a board's sides.
type Sides uint8

// The sides, clockwise.
const (
	Top Sides = 1 << iota
	Right
	Bottom
	Left
)

// Names lists the sides as "top", "right", "bottom" and "left", in that order. It is never nil.
func (s Sides) Names() []string {
	names := []string{}
	for i, name := range []string{"top", "right", "bottom", "left"} {
		if s&(Top<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// count is 1 if s holds side, and otherwise 0.
func (s Sides) count(side Sides) int { return int(s & side / side) }

// noTotal is the Mines of a surrounded view, which is solved from its numbers alone.
const noTotal = -1 << 20

// surrounded adds a line of covered cells beyond each cut side. That can make it two cells
// wider and higher than any board. The grid's margin has room, since no number stands there.
func (p Partial) surrounded() engine.View {
	size := engine.Size{
		Columns: p.Columns + p.Cut.count(Left) + p.Cut.count(Right),
		Rows:    p.Rows + p.Cut.count(Top) + p.Cut.count(Bottom),
	}
	v := engine.View{Spec: engine.Spec{Size: size, Mines: noTotal}, Tiles: slices.Repeat([]engine.Tile{engine.Covered}, size.Cells())}
	for i, tile := range p.Tiles {
		v.Tiles[v.Index(p.surroundedCell(p.CellAt(i)))] = tile
	}
	return v
}

// reasonsBeyondTwo are the arguments to try where one and two numbers prove nothing.
func (h *hinter) reasonsBeyondTwo() []Reason {
	if h.view.Mines == noTotal {
		return []Reason{SeveralNumbers}
	}
	return []Reason{SeveralNumbers, MineCount}
}

func (p Partial) surroundedCell(c engine.Cell) engine.Cell {
	return engine.Cell{Column: c.Column + p.Cut.count(Left), Row: c.Row + p.Cut.count(Top)}
}

// seenCells turns cells of the surrounded view into p's own, and drops the unseen.
func (p Partial) seenCells(cells []engine.Cell) []engine.Cell {
	var seen []engine.Cell
	for _, c := range cells {
		if c = (engine.Cell{Column: c.Column - p.Cut.count(Left), Row: c.Row - p.Cut.count(Top)}); p.Contains(c) {
			seen = append(seen, c)
		}
	}
	return seen
}

func (p Partial) seenError(err error) error {
	if conflict, ok := errors.AsType[*ImpossibleError](err); ok {
		return &ImpossibleError{Numbers: p.seenCells(conflict.Numbers)}
	}
	return err
}

// seenStep turns a step on the surrounded view into one on p. An argument that turns on
// unseen cells cannot name them, so it becomes "every way to satisfy these numbers".
func (p Partial) seenStep(step Step) Step {
	provesUnseenMine := len(p.seenCells(step.Mines)) < len(step.Mines)
	sharesUnseen := len(p.seenCells(step.Shared)) < len(step.Shared)
	for _, cells := range []*[]engine.Cell{&step.Numbers, &step.Known, &step.Shared, &step.Safe, &step.Mines} {
		*cells = p.seenCells(*cells)
	}
	if step.Reason == TwoNumbers && (provesUnseenMine || sharesUnseen) {
		step.Reason, step.Shared = SeveralNumbers, nil
		if spotOf(step.Numbers[0]) > spotOf(step.Numbers[1]) {
			slices.Reverse(step.Numbers)
			slices.Reverse(step.Needs)
		}
	}
	if step.Walk != nil {
		step.Walk = p.seenWalk(*step.Walk)
	}
	step.Inferences = p.seenInferences(step.Inferences)
	return step
}

// seenInferences gives nil for inferences that pass through an unseen cell.
func (p Partial) seenInferences(inferences []Inference) []Inference {
	allSeen := true
	seen := func(cells ...engine.Cell) []engine.Cell {
		kept := p.seenCells(cells)
		allSeen = allSeen && len(kept) == len(cells)
		return kept
	}
	var told []Inference
	for _, inference := range inferences {
		inference.Subject.Cell, inference.Safe, inference.Mines = seen(inference.Subject.Cell)[0], seen(inference.Safe...), seen(inference.Mines...)
		inference.Shares = slices.Clone(inference.Shares)
		for i, share := range inference.Shares {
			inference.Shares[i].Cell, inference.Shares[i].Cells = seen(share.Cell)[0], seen(share.Cells...)
		}
		told = append(told, inference)
	}
	if !allSeen {
		return nil
	}
	return told
}

// seenWalk gives nil for a walk that passes through an unseen cell.
func (p Partial) seenWalk(walk Walk) *Walk {
	links := make([]Link, len(walk.Links))
	for i, link := range walk.Links {
		links[i] = Link{Numbers: p.seenCells(link.Numbers), Safe: p.seenCells(link.Safe), Mines: p.seenCells(link.Mines)}
		if len(links[i].Safe)+len(links[i].Mines) < len(link.Safe)+len(link.Mines) {
			return nil
		}
	}
	walk.Cell, walk.Links, walk.Clash.Numbers = p.seenCells([]engine.Cell{walk.Cell})[0], links, p.seenCells(walk.Clash.Numbers)
	return &walk
}
