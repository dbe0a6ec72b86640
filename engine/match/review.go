package match

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// Verdict is what a review calls a move.
type Verdict uint8

// The verdicts. Of those that are no fault, only the longest wait becomes a key moment.
const (
	Unjudged      Verdict = iota // the position was too hard to solve
	Proved                       // the cell was provably safe; or a flag, which was not wrong
	ForcedGuess                  // no cell was provably safe
	WrongFlag                    // a flag on a safe cell
	NeedlessGuess                // the cell was undecided, and another was provably safe
	Slip                         // the cell was provably a mine
)

// Moment is one move, as a review sees it.
type Moment struct {
	// Step counts the steps before it.
	Step int
	Move engine.Move
	// Cell is the move's, or the one among a chord's that the verdict is about.
	Cell    engine.Cell
	Verdict Verdict
	// Risk is the chance that Cell had of being a mine, and BestRisk the lowest of any cell, for a guess.
	Risk, BestRisk float64
	// Hit marks a move that opened a mine.
	Hit bool
	// At is the time on the clock, and Wait the time since the step before.
	At, Wait time.Duration
	// Before is what the player saw.
	Before engine.View
	// Proof is what could be proved there, or nil. CanTry says that some cell was provably safe.
	Proof  *solver.Step
	CanTry bool

	crux bool
}

// Review is the judgement of a match that is over. It holds nothing that its final View does not tell.
type Review struct {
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
			return 100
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

func (r *Review) count(moment Moment) {
	switch moment.Verdict {
	case Unjudged:
		r.Unjudged++
	case Slip:
		r.Slips++
	case NeedlessGuess:
		r.NeedlessGuesses++
	case WrongFlag:
		r.WrongFlags++
	case ForcedGuess:
		r.ForcedRisks = append(r.ForcedRisks, moment.Risk)
	case Proved:
		if moment.crux {
			r.Cruxes++
		}
	}
}

// Moments judges every step after the first open. It does not explain them.
func (m *Match) Moments(ctx context.Context) iter.Seq[Moment] {
	return func(yield func(Moment) bool) {
		isSafe, last := m.knownSafe(), time.Duration(0)
		var seen engine.View
		for i, past := range m.history() {
			step, view := m.record.Steps[i], past.game.View()
			// Opens that were sent together were all chosen on one position. A chord relies only on the flags around it.
			if step.StartsTurn || seen.Opened() == 0 {
				seen = view
			}
			moment := Moment{Step: i, Move: step.Move, Cell: step.Move.Cell, Verdict: Proved, At: m.clockAt(step.At), Before: seen}
			moment.Wait, last = moment.At-last, moment.At
			switch action := step.Move.Action; {
			case past.game.Opened() == 0:
				continue
			case action == engine.Chord:
				moment.Before = view
				m.judgeOpens(ctx, &moment, view)
			case action == engine.Open:
				m.judgeOpens(ctx, &moment, view)
			case action == engine.Flag && isSafe[view.Index(moment.Cell)] && !m.takenBack(i):
				moment.Verdict, isSafe[view.Index(moment.Cell)] = WrongFlag, false // each cell counts once
			}
			if !yield(moment) {
				return
			}
		}
	}
}

// takenBack reports a flag that the very next step removed, which was only a slip of the hand.
func (m *Match) takenBack(step int) bool {
	steps := m.record.Steps
	return step+1 < len(steps) && steps[step+1].Move == engine.Move{Action: engine.Unflag, Cell: steps[step].Move.Cell}
}

// knownSafe marks the cells that the end of the match shows or proves to hold no mine.
func (m *Match) knownSafe() []bool {
	end := m.View()
	safe := make([]bool, len(end.Tiles))
	for i, tile := range end.Tiles {
		safe[i] = tile.IsOpen() || m.Dealt() && m.variant.showsMines(m) && !m.layout.IsMine(end.CellAt(i))
	}
	proved, _ := solver.Analyze(end) // what cannot be worked out is not known
	for _, c := range proved.Safe {
		safe[end.Index(c)] = true
	}
	return safe
}

// judgeOpens judges an open, or a chord by the worst of the cells that it opens. now is the board just before the step.
func (m *Match) judgeOpens(ctx context.Context, moment *Moment, now engine.View) {
	cells := []engine.Cell{moment.Move.Cell}
	if moment.Move.Action == engine.Chord {
		cells = slices.DeleteFunc(slices.Collect(now.Neighbours(moment.Move.Cell)), func(c engine.Cell) bool { return now.At(c) != engine.Covered })
	}
	if mine := slices.IndexFunc(cells, m.layout.IsMine); mine >= 0 {
		moment.Hit, moment.Cell = true, cells[mine]
	}
	obvious, _ := solver.ObviousCells(moment.Before)
	if !slices.ContainsFunc(cells, func(c engine.Cell) bool { return !slices.Contains(obvious, c) }) {
		return
	}
	moment.Verdict = Unjudged
	if ctx.Err() != nil {
		return
	}
	odds, err := solver.Analyze(moment.Before)
	if err != nil {
		return
	}
	riskOf := func(c engine.Cell) float64 { return odds.Probability[now.Index(c)] }
	worst := slices.MaxFunc(cells, func(a, b engine.Cell) int { return cmp.Compare(riskOf(a), riskOf(b)) })
	if !moment.Hit || riskOf(worst) == 1 && riskOf(moment.Cell) < 1 {
		moment.Cell = worst
	}
	moment.Risk, moment.BestRisk = riskOf(moment.Cell), 1
	for i, tile := range moment.Before.Tiles {
		if tile == engine.Covered || tile == engine.Flagged {
			moment.BestRisk = min(moment.BestRisk, odds.Probability[i])
		}
	}
	switch {
	case moment.Risk == 0:
		moment.Verdict, moment.crux = Proved, len(obvious) == 0
	case moment.Risk == 1:
		moment.Verdict = Slip
	case len(odds.Safe) > 0:
		moment.Verdict = NeedlessGuess
	default:
		moment.Verdict = ForcedGuess
	}
}

// explain looks for a proof about the move's cell, then about a flag that misled a chord, and then for the nearest safe open.
func (moment *Moment) explain() {
	view := moment.Before
	next, _, _ := solver.NextCells(view) // a position that is too hard has none
	moment.CanTry = len(next) > 0
	cells := []engine.Cell{moment.Cell}
	if moment.Move.Action == engine.Chord && moment.Verdict != Proved {
		odds, _ := solver.Analyze(view)
		cells = append(cells, slices.DeleteFunc(slices.Collect(view.Neighbours(moment.Move.Cell)), func(c engine.Cell) bool {
			return view.At(c) != engine.Flagged || !slices.Contains(odds.Safe, c)
		})...)
	}
	if moment.CanTry && opens(moment.Move) {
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

func withObviousFlags(view engine.View) engine.View {
	_, mines := solver.ObviousCells(view)
	view.Tiles = slices.Clone(view.Tiles)
	for _, c := range mines {
		view.Tiles[view.Index(c)] = engine.Flagged
	}
	return view
}

// CauseOfLoss gives the verdict on the fatal move, or WrongFlag if one misled it.
func (m *Match) CauseOfLoss(ctx context.Context) Verdict {
	loss, lost := m.Loss()
	switch {
	case !lost:
		return Unjudged
	case loss.Move.Action == engine.Chord:
		return WrongFlag // with every flag right, a chord is safe
	}
	moment := Moment{Move: loss.Move, Before: loss.Before}
	m.judgeOpens(ctx, &moment, loss.Before)
	return moment.Verdict
}
