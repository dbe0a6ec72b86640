package render

import "github.com/minesweeper/minesweeper/engine"

// marks is the set of things that a picture says about one cell.
type marks uint16

const (
	markLast marks = 1 << iota
	markWindow
	markSafe
	markMine
	markClue
	markFirstSeat
	markSecondSeat
	markWon // on the flags of a won board
	markListed
	markQuiet
	markWrongFlag
	markExplained // on the cells that explain a loss
	markFresh
	markPencil
)

func (m marks) has(some marks) bool { return m&some != 0 }

// marks gives every cell's marks, in reading order.
func (p *Picture) marks() (all [engine.MaxColumns * engine.MaxRows]marks) {
	add := func(mark marks, cells ...engine.Cell) {
		for _, c := range cells {
			if p.View.Contains(c) {
				all[p.View.Index(c)] |= mark
			}
		}
	}
	add(markLast, p.Last...)
	add(markFresh, p.Fresh...)
	add(markPencil, p.Pencilled...)
	add(markListed, p.Listed...)
	add(markWrongFlag, p.WrongFlags...)
	add(markSafe, p.Safe...)
	add(markMine, p.Mines...)
	add(markClue, p.Clues...)
	add(markFirstSeat, p.Claims[0]...)
	add(markSecondSeat, p.Claims[1]...)
	for c := range overlap(p.Window, p.whole()).All() {
		add(markWindow, c)
	}
	for i, tile := range p.View.Tiles {
		all[i] = p.marksOn(tile, all[i])
	}
	return all
}

// marksOn drops the marks that mean nothing on tile, and adds those that follow from the whole picture.
func (p *Picture) marksOn(tile engine.Tile, m marks) marks {
	const hinted = markSafe | markMine | markClue
	if tile != engine.Covered {
		m &^= markListed | markPencil
	}
	if tile != engine.Flagged {
		m &^= markWrongFlag
	}
	switch {
	case tile == engine.Flagged && p.Status == engine.Won:
		return m | markWon
	case m.has(hinted) && p.explainsLoss():
		return m | markExplained
	case tile == engine.Mine && p.explainsLoss(),
		tile == engine.Covered && p.quiet() && !m.has(hinted|markListed|markWindow|markPencil):
		return m | markQuiet
	}
	return m
}
