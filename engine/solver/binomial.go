package solver

import (
	"math"

	"github.com/minesweeper/minesweeper/engine"
)

// smallBinomials is Pascal's triangle as far as a group can need it.
var smallBinomials = func() (rows [9][9]float64) {
	for n := range rows {
		rows[n][0] = 1
		for k := 1; k <= n; k++ {
			rows[n][k] = rows[n-1][k-1] + rows[n-1][k]
		}
	}
	return rows
}()

// A factorial is fraction × 2^exponent, since 720! is far beyond a float64.
type factorial struct {
	fraction float64
	exponent int
}

var factorials = func() (table [engine.MaxColumns*engine.MaxRows + 1]factorial) {
	table[0].fraction = 1
	for n := 1; n < len(table); n++ {
		fraction, exponent := math.Frexp(table[n-1].fraction * float64(n))
		table[n] = factorial{fraction, table[n-1].exponent + exponent}
	}
	return table
}()

// binomial counts the ways to choose k cells of n.
func binomial(n, k int) float64 {
	if k < 0 || k > n {
		return 0
	}
	all, chosen, rest := factorials[n], factorials[k], factorials[n-k]
	return math.Round(math.Ldexp(all.fraction/(chosen.fraction*rest.fraction), all.exponent-chosen.exponent-rest.exponent))
}
