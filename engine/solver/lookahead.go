package solver

import (
	"cmp"
	"errors"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
)

// These were tuned on Expert games. The win rate is not sensitive to them.
const (
	candidateMargin = 0.9  // a candidate is at least this safe, relative to the safest
	mostCandidates  = 24   // in all
	mostRemote      = 8    // candidates away from the frontier
	secondBestShare = 0.2  // the weight of the next move's second safest cell
	progressBonus   = 0.03 // for a guess that proves some cell safe
)

// rounding is the most by which two equal chances may differ as floats.
const rounding = 1e-9

// A guesser chooses a cell in a position where none is safe.
type guesser struct {
	*board
	view  engine.View
	odds  *counter // holds the position's own count
	trial *counter // counts suppositions
}

// chooseGuess takes v as a board that c has counted and settled.
func chooseGuess(v engine.View, b *board, c *counter) choice {
	g := guesser{board: b, view: v, odds: c, trial: newCounter(fullBudget)}
	defer g.trial.release()
	best, merit := g.choose()
	safest := best
	for s := range b.undecided.all() {
		if gain := c.risk[safest] - c.risk[s]; gain > rounding || gain > -rounding && safest != best && g.isFlagged(safest) {
			safest = s
		}
	}
	if safest == best {
		merit = LowestRisk
	}
	return choice{Guess{best.cell(), c.risk[best]}, Guess{safest.cell(), c.risk[safest]}, merit}
}

func (g *guesser) choose() (spot, Merit) {
	if g.odds.count(g.board) != nil { // again, so that the graph leaves out the settled mines
		return g.bySafety()[0], LowestRisk
	}
	if s, found := g.searchEndgame(); found {
		return s, WinsMost
	}
	if s, found := g.forcedGuess(); found {
		return s, Unavoidable
	}
	return g.lookAhead(), RevealsMore
}

func (g *guesser) isFlagged(s spot) bool { return g.view.At(s.cell()) == engine.Flagged }

// unflaggedEqual gives best, unless it is flagged and an unflagged cell is as good.
func (g *guesser) unflaggedEqual(best spot, isAsGood func(spot) bool) spot {
	if !g.isFlagged(best) {
		return best
	}
	others := slices.DeleteFunc(g.bySafety(), g.isFlagged)
	if i := slices.IndexFunc(others[:min(len(others), endgameCells)], isAsGood); i >= 0 {
		return others[i]
	}
	return best
}

func (g *guesser) safety(s spot) float64 { return 1 - g.odds.risk[s] }

// bySafety lists the undecided cells, safest first. Of equals, those with
// fewer undecided neighbours lead, since their numbers prove more.
func (g *guesser) bySafety() []spot {
	var crowding [gridSpots]int8
	spots := make([]spot, 0, g.undecided.size())
	for s := range g.undecided.all() {
		spots, crowding[s] = append(spots, s), int8(g.touching(s, undecided))
	}
	slices.SortFunc(spots, func(a, b spot) int {
		if g.odds.risk[a] != g.odds.risk[b] {
			return cmp.Compare(g.odds.risk[a], g.odds.risk[b])
		}
		return cmp.Or(cmp.Compare(crowding[a], crowding[b]), cmp.Compare(a, b))
	})
	return spots
}

// lookAhead picks, among the nearly safest cells, the one with the best chance
// of surviving both this guess and the next.
func (g *guesser) lookAhead() spot {
	spots := g.bySafety()
	best, bestScore, floor := spots[0], 0.0, 0.0
	tried, remote := 0, 0
	for _, s := range spots {
		if g.safety(s) < floor || g.safety(s)*(1+progressBonus) <= bestScore || tried >= mostCandidates {
			break
		}
		if g.odds.interior.has(s) && !g.nearFrontier(s) {
			if remote++; remote > mostRemote {
				continue
			}
		}
		score, err := g.score(s, bestScore)
		if err != nil {
			break
		}
		if score > 0 && floor == 0 {
			floor = candidateMargin * g.safety(s)
		}
		if score > bestScore {
			best, bestScore = s, score
		}
		tried++
	}
	return g.unflaggedEqual(best, func(s spot) bool { return g.matches(s, best, bestScore) })
}

// matches reports whether s is as safe as best, and scores as well.
func (g *guesser) matches(s, best spot, bestScore float64) bool {
	if g.safety(s) < g.safety(best)-rounding {
		return false
	}
	score, err := g.score(s, bestScore-rounding)
	return err == nil && score >= bestScore-rounding
}

func (g *guesser) nearFrontier(s spot) bool {
	for _, step := range &steps {
		if g.facts[s+step] == undecided && !g.odds.interior.has(s+step) {
			return true
		}
	}
	return false
}

// score tries each number that s could show. It gives 0 for a cell that can
// show only one, which teaches nothing, and for one that cannot beat toBeat.
func (g *guesser) score(s spot, toBeat float64) (float64, error) {
	survival, progress, untried := 0.0, 0.0, g.safety(s)
	least := g.touching(s, mined)
	for number := least; number <= least+g.touching(s, undecided) && untried > rounding; number++ {
		next := *g.board
		next.decide(s, safe)
		next.open(s, int8(number))
		switch err := g.trial.count(&next); {
		case errors.Is(err, errNoLayout):
			continue
		case err != nil:
			return 0, err
		}
		chance := g.trial.layouts / g.odds.layouts
		if chance > g.safety(s)*(1-rounding) {
			return 0, nil
		}
		safety := g.trial.nextSafety(&next)
		survival += chance * safety
		if safety == 1 {
			progress += chance
		}
		untried -= chance
		if (survival+untried)*(1+progressBonus*(progress+untried)) < toBeat {
			return 0, nil
		}
	}
	return survival * (1 + progressBonus*progress), nil
}

// nextSafety rates a counted position by its two safest cells: 1 if either is safe.
func (c *counter) nextSafety(b *board) float64 {
	if !b.safe.empty() {
		return 1
	}
	least, second := 1.0, 1.0
	for s := range b.undecided.all() {
		if risk := c.risk[s]; risk < second {
			least, second = min(least, risk), max(least, risk)
		}
	}
	switch {
	case least == 0:
		return 1
	case least == 1:
		return 0.5
	case second == 1:
		second = least
	}
	return 1 - (1-secondBestShare)*least - secondBestShare*second
}
