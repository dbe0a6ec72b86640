package match

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"sync"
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
	// Step counts the steps before it, with those that were undone.
	Step int
	Move engine.Move
	// Cell is the one that the verdict is about: the move's, one that a chord opened, or a flag.
	Cell engine.Cell
	// Staked says that Cell is an unproved flag, which was set in the same turn and decided how the move went.
	Staked bool
	// Blind marks a guess that was sent with the first open, before any number showed.
	Blind   bool
	Verdict Verdict
	// Risk is the chance that the player had of being wrong about Cell, and BestRisk the lowest of any open.
	Risk, BestRisk float64
	// Safe is the nearest cell that was provably safe, if the move was not.
	Safe *engine.Cell
	// Hit marks a move that opened a Mine, and Undone one that an undo took back.
	Hit, Undone bool
	Mine        engine.Cell
	// At is the time on the clock, and Wait the time since the step before.
	At, Wait time.Duration
	// Before is what the player saw.
	Before engine.View
	// Proof is what could be proved there, or nil. CanTry says that some cell was provably safe.
	Proof  *solver.Step
	CanTry bool

	crux bool
}

// Misled reports a chord that opened a mine because a flag from an earlier turn was wrong.
func (moment Moment) Misled() bool {
	return moment.Hit && moment.Move.Action == engine.Chord && !moment.Staked && !moment.Blind
}

// Moments judges every step after the first open. It does not explain them.
func (m *Match) Moments(ctx context.Context) iter.Seq[Moment] {
	return m.judgeSteps(ctx, func(pastStep) bool { return true })
}

// FatalMoment judges the move that ended a Lost match.
func (m *Match) FatalMoment(ctx context.Context) Moment {
	for moment := range m.judgeSteps(ctx, func(step pastStep) bool { return len(step.later) == 0 && !step.undone }) {
		return moment
	}
	return Moment{}
}

// CauseOfLoss gives the verdict on the first fatal move of a match that has had one,
// or WrongFlag if one misled it. That is the loss that counted, even if it was undone.
func (m *Match) CauseOfLoss(ctx context.Context) Verdict {
	for moment := range m.judgeSteps(ctx, func(step pastStep) bool { return len(step.later) == 0 }) {
		if moment.Misled() {
			return WrongFlag
		}
		return moment.Verdict
	}
	return Unjudged
}

// judgeSteps is the one judge of moves. It spends the solver's time only on the steps that are wanted.
func (m *Match) judgeSteps(ctx context.Context, wanted func(pastStep) bool) iter.Seq[Moment] {
	return func(yield func(Moment) bool) {
		j := &judge{match: m, knownSafe: sync.OnceValue(m.knownSafe), cruxes: map[int]bool{}}
		var last time.Duration
		for step := range m.history() {
			j.follow(step)
			at := m.clockAt(step.At)
			wait := at - last
			last = at
			if step.before.game.Opened() == 0 || !wanted(step) {
				continue
			}
			moment := Moment{Step: step.number, Move: step.Move, Cell: step.Move.Cell, Verdict: Proved, Undone: step.undone, At: at, Wait: wait, Before: j.seen.View}
			j.judge(ctx, &moment, step)
			if j.blind {
				moment.allowForBlindness()
			}
			if !yield(moment) {
				return
			}
		}
	}
}

// knownSafe holds the cells that the end of the match shows or proves to hold no mine.
func (m *Match) knownSafe() map[engine.Cell]bool {
	end, shown := m.View(), m.Dealt() && m.variant.showsMines(m)
	safe := make(map[engine.Cell]bool, len(end.Tiles))
	for i, tile := range end.Tiles {
		safe[end.CellAt(i)] = tile.IsOpen() || shown && !m.layout.IsMine(end.CellAt(i))
	}
	if shown {
		return safe
	}
	proved, _ := solver.Analyze(end) // what cannot be worked out is not known
	for _, c := range proved.Safe {
		safe[c] = true
	}
	return safe
}

// position is a view that is solved at most once, however many moves were chosen on it.
type position struct {
	engine.View
	opened int

	obviousKnown, tried       bool
	obviousSafe, obviousMines []engine.Cell
	analysis                  solver.Analysis
	tooHard                   error
}

func positionOf(m *Match) position { return position{View: m.game.View(), opened: m.game.Opened()} }

func (p *position) obvious() (safe, mines []engine.Cell) {
	if !p.obviousKnown {
		p.obviousSafe, p.obviousMines = solver.ObviousCells(p.View)
		p.obviousKnown = true
	}
	return p.obviousSafe, p.obviousMines
}

// odds reports false for a position that is too hard, or that was not reached before ctx was done.
func (p *position) odds(ctx context.Context) (odds solver.Analysis, solved bool) {
	if !p.tried && ctx.Err() == nil {
		p.analysis, p.tooHard = solver.Analyze(p.View)
		p.tried = true
	}
	return p.analysis, p.tried && p.tooHard == nil
}

// judge follows a match's steps in order.
type judge struct {
	match     *Match
	knownSafe func() map[engine.Cell]bool
	// seen is the position on which the turn's moves were chosen, and flagged holds the flags that it has set so far.
	// A blind turn began before the first open, and seen is then what that open showed.
	seen    position
	flagged []engine.Cell
	blind   bool
	// Each of these counts once: a flag that was a guess, a wrong flag, and a crux, which goes by its count of open cells.
	guessed, wrong []engine.Cell
	cruxes         map[int]bool
}

func (j *judge) follow(step pastStep) {
	if step.StartsTurn || j.seen.opened == 0 {
		j.seen, j.flagged = positionOf(step.before), nil
	}
	if step.StartsTurn {
		j.blind = j.seen.opened == 0
	}
	if step.Move.Action == engine.Flag {
		j.flagged = append(j.flagged, step.Move.Cell)
	}
}

func (j *judge) judge(ctx context.Context, moment *Moment, step pastStep) {
	switch action, c := step.Move.Action, step.Move.Cell; {
	case action == engine.Open:
		j.noteMine(moment, []engine.Cell{c})
		j.judgeOpens(ctx, moment, &j.seen, []engine.Cell{c})
	case action == engine.Chord:
		j.judgeChord(ctx, moment, new(positionOf(step.before)))
	case action != engine.Flag:
	case j.isWinningFlag(step):
		j.judgeStake(ctx, moment, j.flagged) // the last flag wins before any sweep can follow
	case j.knownSafe()[c] && !slices.Contains(j.wrong, c) && !step.isTakenBack():
		moment.Verdict, j.wrong = WrongFlag, append(j.wrong, c)
	}
}

// isWinningFlag tells the last mine's flag from one that was only the last step before the bot finished the board.
func (j *judge) isWinningFlag(step pastStep) bool {
	if len(step.later) > 0 || j.match.State() != Won {
		return false
	}
	view := step.before.game.View()
	return j.match.layout.IsMine(step.Move.Cell) && view.Flags()+view.Count(engine.Mine)+1 == view.Mines
}

// isTakenBack reports a flag that the very next step removed, which was only a slip of the hand.
func (step pastStep) isTakenBack() bool {
	return len(step.later) > 0 && step.later[0].Move == engine.Move{Action: engine.Unflag, Cell: step.Move.Cell}
}

func (j *judge) noteMine(moment *Moment, opened []engine.Cell) {
	if i := slices.IndexFunc(opened, j.match.layout.IsMine); i >= 0 {
		moment.Hit, moment.Mine, moment.Cell = true, opened[i], opened[i]
	}
}

// judgeChord judges the flags that were set for a chord, or else the cells that it opens. now is the board just before it.
func (j *judge) judgeChord(ctx context.Context, moment *Moment, now *position) {
	around := slices.Collect(now.Neighbours(moment.Move.Cell))
	opened := where(around, func(c engine.Cell) bool { return now.At(c) == engine.Covered })
	flags := where(around, func(c engine.Cell) bool { return now.At(c) == engine.Flagged })
	j.noteMine(moment, opened)
	blamed := flags
	if moment.Hit && slices.ContainsFunc(flags, j.isKnownSafe) {
		blamed = where(flags, j.isKnownSafe)
	}
	if j.judgeStake(ctx, moment, where(blamed, func(c engine.Cell) bool { return slices.Contains(j.flagged, c) })) {
		return
	}
	moment.Before = now.View
	if moment.Hit || !j.restsOnJudgedGuesses(ctx, now, flags) {
		j.judgeOpens(ctx, moment, now, opened)
	}
}

func (j *judge) isKnownSafe(c engine.Cell) bool { return j.knownSafe()[c] }

// restsOnJudgedGuesses reports whether a chord risks nothing beyond flags that have already counted as guesses.
func (j *judge) restsOnJudgedGuesses(ctx context.Context, before *position, flags []engine.Cell) bool {
	others := where(flags, func(c engine.Cell) bool { return !slices.Contains(j.guessed, c) })
	if len(others) == len(flags) {
		return false
	}
	odds, solved := before.odds(ctx)
	return solved && len(without(others, odds.Mines)) == 0
}

// judgeStake judges a move by the least likely of the turn's flags that it relies on. It reports false if they were all proved.
func (j *judge) judgeStake(ctx context.Context, moment *Moment, flags []engine.Cell) bool {
	if !moment.Hit {
		flags = without(flags, j.guessed)
	}
	if len(flags) == 0 {
		return false
	}
	if _, obvious := j.seen.obvious(); len(without(flags, obvious)) == 0 {
		return false
	}
	odds, solved := j.seen.odds(ctx)
	flags = without(flags, odds.Mines)
	if !solved || len(flags) == 0 {
		return false
	}
	riskOf := func(c engine.Cell) float64 { return 1 - odds.Probability[j.seen.Index(c)] }
	moment.Staked, moment.Cell = true, riskiest(flags, riskOf)
	moment.weigh(riskOf(moment.Cell), odds)
	if moment.Verdict == Slip {
		moment.Verdict = WrongFlag
	}
	j.guessed = append(j.guessed, flags...)
	return true
}

// judgeOpens judges a move by the worst of the cells that it opens.
func (j *judge) judgeOpens(ctx context.Context, moment *Moment, before *position, cells []engine.Cell) {
	obvious, _ := before.obvious()
	if len(without(cells, obvious)) == 0 {
		return
	}
	odds, solved := before.odds(ctx)
	if !solved {
		moment.Verdict = Unjudged
		return
	}
	riskOf := func(c engine.Cell) float64 { return odds.Probability[before.Index(c)] }
	worst := riskiest(cells, riskOf)
	if !moment.Hit || riskOf(worst) == 1 && riskOf(moment.Cell) < 1 {
		moment.Cell = worst
	}
	moment.weigh(riskOf(moment.Cell), odds)
	if seen := j.seen.opened; moment.Verdict == Proved && len(obvious) == 0 && !j.cruxes[seen] {
		moment.crux, j.cruxes[seen] = true, true
	}
}

// weigh gives the verdict on a risk, beside the odds of the position in which it was taken.
func (moment *Moment) weigh(risk float64, odds solver.Analysis) {
	moment.Risk, moment.BestRisk = risk, 1
	for i, tile := range moment.Before.Tiles {
		if tile == engine.Covered || tile == engine.Flagged {
			moment.BestRisk = min(moment.BestRisk, odds.Probability[i])
		}
	}
	if risk > 0 && len(odds.Safe) > 0 {
		moment.Safe = new(moment.Cell.Nearest(odds.Safe))
	}
	switch {
	case risk == 0:
		moment.Verdict = Proved
	case risk == 1:
		moment.Verdict = Slip
	case moment.Safe != nil:
		moment.Verdict = NeedlessGuess
	default:
		moment.Verdict = ForcedGuess
	}
}

// allowForBlindness gives no credit and no blame for numbers that the player had not seen, and had only to wait for.
func (moment *Moment) allowForBlindness() {
	moment.crux = false
	if moment.Hit || moment.Risk > 0 {
		moment.Verdict, moment.Blind = NeedlessGuess, true
	}
}

func riskiest(cells []engine.Cell, riskOf func(engine.Cell) float64) engine.Cell {
	return slices.MaxFunc(cells, func(a, b engine.Cell) int { return cmp.Compare(riskOf(a), riskOf(b)) })
}

func where(cells []engine.Cell, keep func(engine.Cell) bool) []engine.Cell {
	return slices.DeleteFunc(slices.Clone(cells), func(c engine.Cell) bool { return !keep(c) })
}

func without(cells, others []engine.Cell) []engine.Cell {
	return where(cells, func(c engine.Cell) bool { return !slices.Contains(others, c) })
}
