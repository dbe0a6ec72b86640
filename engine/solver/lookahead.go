package solver

func chooseGuess(b *board, c *counter) spot {
	var best spot
	for s := range b.undecided.all() {
		if best == 0 || c.risk[s] < c.risk[best] {
			best = s
		}
	}
	return best
}
