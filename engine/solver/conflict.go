package solver

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/minesweeper/minesweeper/engine"
)

var errNoLayout = errors.New("no layout fits")

// ImpossibleError is a position that no layout fits. It is returned as a pointer.
type ImpossibleError struct {
	// Numbers cannot all be right, in reading order. It is empty when the
	// total of mines is wrong whatever the numbers say.
	Numbers []engine.Cell
	// MineCount is set when the conflict involves the total of mines.
	MineCount bool
}

func (e *ImpossibleError) Error() string {
	const mostNamed = 12
	var names []string
	for _, c := range e.Numbers[:min(len(e.Numbers), mostNamed)] {
		names = append(names, c.String())
	}
	where := strings.Join(names, ", ")
	if more := len(e.Numbers) - len(names); more > 0 {
		where += fmt.Sprintf(" and %d more", more)
	}
	var cause string
	switch {
	case len(names) == 0:
		cause = "the total of mines does not fit the covered cells and the mines shown"
	case len(names) == 1 && e.MineCount:
		cause = "the number at " + where + " does not fit the total of mines"
	case e.MineCount:
		cause = "the numbers at " + where + " do not fit the total of mines"
	case len(names) == 1:
		cause = "the number at " + where + " does not fit the cells around it"
	default:
		cause = "the numbers at " + where + " contradict each other"
	}
	return "impossible position: " + cause
}

// explainImpossible finds where a position that has no layout goes wrong.
func explainImpossible(v engine.View) error {
	var b board
	if err := b.load(v); err != nil {
		return err
	}
	numbers := slices.Collect(b.numbers.all())
	for _, s := range numbers {
		if b.need[s] < 0 || int(b.need[s]) > b.around[s].size() {
			return &ImpossibleError{Numbers: []engine.Cell{s.cell()}}
		}
	}
	c := newCounter(fullBudget)
	defer c.release()
	b.ignoreTotal = true
	b.ignoreTotal = c.conflicts(&b, numbers)
	return &ImpossibleError{cellsOf(slices.Values(c.narrowConflict(&b, numbers))), !b.ignoreTotal}
}

// conflicts reports whether the given numbers provably leave b no layout.
func (c *counter) conflicts(b *board, numbers []spot) bool {
	trial := *b
	trial.keepOnly(numbers)
	return c.spend(len(numbers)) && errors.Is(c.countLayouts(&trial), errNoLayout)
}

// narrowConflict drops numbers from a conflict, the last ones first, until
// each that is left is needed or the budget is spent. They come back in
// reading order.
func (c *counter) narrowConflict(b *board, numbers []spot) []spot {
	numbers = slices.Clone(numbers)
	var fewer []spot
	for run := len(numbers); run > 0; run /= 2 {
		for end := len(numbers); end > 0 && c.budget > 0; end -= run {
			fewer = append(append(fewer[:0], numbers[:max(end-run, 0)]...), numbers[end:]...)
			if c.conflicts(b, fewer) {
				numbers, fewer = fewer, numbers
			}
		}
	}
	slices.Sort(numbers)
	return numbers
}
