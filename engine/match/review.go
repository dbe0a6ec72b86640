package match

import (
	"cmp"
	"context"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// Review is the judgement of a match that is over. It holds nothing that its final View does not tell.
type Review struct {
	// Moves counts the steps after the first open.
	Moves                                                int
	Cruxes, Slips, NeedlessGuesses, WrongFlags, Unjudged int
	// ForcedRisks holds the risk of each forced guess.
	ForcedRisks []float64
	// Moments are the key ones, in order. A fatal move is the last.
	Moments []Moment
	// LongestWait is an index into Moments, or -1.
	LongestWait int
}

// Review judges each move by the numbers that were open. Once ctx is done, it leaves all but the obvious ones unjudged.
func (m *Match) Review(ctx context.Context) Review {
	const mostMoments, mostFlags = 7, 2
	review := Review{LongestWait: -1}
	var faults []Moment
	var longest Moment
	for moment := range m.Moments(ctx) {
		review.count(moment)
		if moment.Wait > longest.Wait {
			longest = moment
		}
		if moment.Staked { // it tells of its flag too
			faults = slices.DeleteFunc(faults, func(other Moment) bool { return other.Move == engine.Move{Action: engine.Flag, Cell: moment.Cell} })
		}
		isExtraFlag := moment.Verdict == WrongFlag && review.WrongFlags > mostFlags
		if moment.Verdict > Proved && !isExtraFlag || moment.Hit {
			faults = append(faults, moment)
		}
	}
	if longest.Wait > 0 && !slices.ContainsFunc(faults, func(other Moment) bool { return other.Step == longest.Step }) {
		faults = append(faults, longest)
	}
	weight := func(moment Moment) float64 {
		switch {
		case moment.Hit:
			return 100 + float64(moment.Step) // the last must stay, however many were undone
		case moment.Step == longest.Step && longest.Wait > 0:
			return 50
		}
		return float64(moment.Verdict) + moment.Risk/2
	}
	slices.SortStableFunc(faults, func(a, b Moment) int { return cmp.Compare(weight(b), weight(a)) })
	review.Moments = faults[:min(mostMoments, len(faults))]
	slices.SortFunc(review.Moments, func(a, b Moment) int { return a.Step - b.Step })
	for i := range review.Moments {
		review.Moments[i].explain()
		if review.Moments[i].Step == longest.Step && longest.Wait > 0 {
			review.LongestWait = i
		}
	}
	return review
}

// CostlyPattern names the proof that would have saved the game at its last fatal move, or is empty.
func (r Review) CostlyPattern() solver.Pattern {
	for _, moment := range slices.Backward(r.Moments) {
		if moment.Hit && moment.Proof != nil {
			return moment.Proof.Pattern
		}
	}
	return ""
}

func (r *Review) count(moment Moment) {
	r.Moves++
	switch moment.Verdict {
	case Unjudged:
		r.Unjudged++
	case Slip:
		r.Slips++
	case NeedlessGuess:
		r.NeedlessGuesses++
	case WrongFlag:
		if !moment.Staked { // the step that set it has counted
			r.WrongFlags++
		}
	case ForcedGuess:
		r.ForcedRisks = append(r.ForcedRisks, moment.Risk)
	case Proved:
		if moment.crux {
			r.Cruxes++
		}
	}
}

// explain looks for a proof about the move's cell, then about a flag that misled a chord, and then for the nearest safe open.
func (moment *Moment) explain() {
	view := moment.Before
	next, _, _ := solver.NextCells(view) // a position that is too hard has none
	moment.CanTry = len(next) > 0
	cells := []engine.Cell{moment.Cell}
	if moment.Move.Action == engine.Chord && moment.Verdict != Proved && !moment.Staked {
		odds, _ := solver.Analyze(view)
		cells = append(cells, slices.DeleteFunc(slices.Collect(view.Neighbours(moment.Move.Cell)), func(c engine.Cell) bool {
			return view.At(c) != engine.Flagged || !slices.Contains(odds.Safe, c)
		})...)
	}
	if moment.CanTry && (opens(moment.Move) || moment.Staked) {
		cells = append(cells, moment.Cell.Nearest(next))
	}
	for _, c := range cells {
		proof, err := solver.Prove(view, c)
		if err != nil {
			continue
		}
		// A player who sets few flags knows the obvious mines all the same.
		if shorter, err := solver.Prove(withObviousFlags(view), c); err == nil && shorter.Reason < proof.Reason {
			proof = shorter
		}
		moment.Proof = &proof
		return
	}
	moment.CanTry = false
}

// withObviousFlags flags the mines that one number at a time proves.
func withObviousFlags(view engine.View) engine.View {
	_, mines := solver.ObviousCells(view)
	view.Tiles = slices.Clone(view.Tiles)
	for _, c := range mines {
		view.Tiles[view.Index(c)] = engine.Flagged
	}
	return view
}
