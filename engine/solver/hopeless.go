package solver

// isHopeless spots, without playing, many of the layouts that need a guess. It never condemns one that
// does not, provided that the first cell touches no mine.
//
// It looks for mines and gaps that could change places with no number outside them changing. Nothing
// can then prove which of those cells to open first. In these shapes, each # is a mine or off the board:
//
//	# . . #     # # #     # . . #
//	# a b #     . a .     . a b .
//	# . . #     . b .     . b a .
//	            # # #     # . . #
func (d *dealer) isHopeless() bool {
	var gaps bitRows
	mines := &d.mines.rows
	for row := margin; row < margin+d.spec.Rows; row++ {
		gaps[row] = (1<<d.spec.Columns - 1) &^ mines[row]
	}
	// Each shape is marked at its first a.
	besidePair := func(cells uint32) uint32 { return cells<<1 | cells>>2 }
	for row := margin; row < margin+d.spec.Rows; row++ {
		unlikeRight := mines[row]&(gaps[row]>>1) | gaps[row]&(mines[row]>>1)
		unlikeBelow := mines[row]&gaps[row+1] | gaps[row]&mines[row+1]
		aboveAndBelow := gaps[row-1] | gaps[row+2]

		across := unlikeRight &^ besidePair(gaps[row-1]|gaps[row]|gaps[row+1])
		down := unlikeBelow &^ widen(aboveAndBelow)
		square := unlikeRight & unlikeBelow & (unlikeBelow >> 1) &^ besidePair(aboveAndBelow)
		if across|down|square != 0 {
			return true
		}
	}
	return false
}
