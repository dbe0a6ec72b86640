package solver

import (
	"math/rand/v2"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
)

// hopelessDeals scatters layouts and counts those that isHopeless condemns. None of them may clear.
func hopelessDeals(t *testing.T, r *rand.Rand, spec engine.Spec, deals int) (hopeless int) {
	t.Helper()
	first := spec.CellAt(r.IntN(spec.Cells()))
	d := dealer{counter: newCounter(0), random: r, spec: spec, first: spotOf(first)}
	defer d.release()
	for range deals {
		d.scatter()
		if !d.isHopeless() {
			continue
		}
		hopeless++
		if d.clears() {
			t.Fatalf("%v clears from %v, but was condemned: %v", spec, first, cellsOf(d.mines.all()))
		}
	}
	return hopeless
}

func TestNoHopelessLayoutClears(t *testing.T) {
	t.Parallel()
	r, hopeless := rand.New(rand.NewPCG(1, 0)), 0
	for range 500 {
		for _, level := range engine.Levels() {
			hopeless += hopelessDeals(t, r, level.Spec(), 20)
		}
		size := engine.Size{Columns: 4 + r.IntN(engine.MaxColumns-3), Rows: 3 + r.IntN(engine.MaxRows-2)}
		hopeless += hopelessDeals(t, r, engine.Spec{Size: size, Mines: 1 + r.IntN(size.Cells()/4)}, 20)
	}
	if hopeless < 5000 {
		t.Errorf("only %d layouts were condemned", hopeless)
	}
}

func TestTwoInFiveExpertLayoutsAreHopeless(t *testing.T) {
	t.Parallel()
	const deals = 4000
	if got := hopelessDeals(t, rand.New(rand.NewPCG(2, 0)), engine.Expert.Spec(), deals); got < deals*2/5 {
		t.Errorf("only %d of %d were condemned", got, deals)
	}
}
