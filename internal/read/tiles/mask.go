package tiles

import (
	"image"
	"slices"
)

// A mask has a word for each row of samples, and a bit for each column.
type mask [patchSide]uint32

func (m *mask) has(x, y int) bool { return m[y]>>x&1 != 0 }

// near gives the samples of a row that are set, or are next to one that is.
func (m *mask) near(y int) uint32 {
	row := m[max(y-1, 0)] | m[y] | m[min(y+1, patchSide-1)]
	return row<<1 | row | row>>1
}

// hasGap reports whether a clear column parts the ink, with most of its height on either side.
func (m *mask) hasGap(bounds image.Rectangle) bool {
	for x := bounds.Min.X + 1; x < bounds.Max.X-1; x++ {
		left, on, right := 0, 0, 0
		for _, row := range m {
			left, on, right = left+int(min(row&(1<<x-1), 1)), on+int(row>>x&1), right+int(min(row>>(x+1), 1))
		}
		if on == 0 && 4*min(left, right) >= 3*bounds.Dy() {
			return true
		}
	}
	return false
}

func (m *mask) hasLoop() bool {
	const wholeRow = 1<<patchSide - 1
	outside := mask{0: wholeRow, patchSide - 1: wholeRow}
	for before := (mask{}); outside != before; {
		before = outside
		for y := 1; y < patchSide-1; y++ {
			outside[y] = (outside[y-1] | outside[y+1] | outside[y]<<1 | outside[y]>>1 | outside[y]) & wholeRow &^ m[y]
		}
	}
	for y := range m {
		if outside[y]|m[y] != wholeRow {
			return true
		}
	}
	return false
}

// hasTwoLines reports whether a clear row parts the ink near its middle.
func (m *mask) hasTwoLines(bounds image.Rectangle) bool {
	return slices.Contains(m[bounds.Min.Y+bounds.Dy()/3:bounds.Max.Y-bounds.Dy()/3], 0)
}
