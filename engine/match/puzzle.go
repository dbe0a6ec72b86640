package match

import (
	"math"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// Puzzle is a rated position in which only a provably safe cell opens, and the bot plays the obvious moves.
const Puzzle Mode = "puzzle"

// DailyPuzzle is one attempt at the puzzle that everyone has that day. It is not rated.
const DailyPuzzle Mode = "daily-puzzle"

// Setup is how a puzzle starts.
type Setup struct {
	Open, Flags []engine.Cell
	// Rating is zero for a lesson.
	Rating int
	// A lesson has a Topic, the Clues that it is about, and the Goal: the cells to open or flag.
	Topic       Topic
	Clues, Goal []engine.Cell
}

// Miss is a move that nothing proved, or a proof that was asked for.
type Miss struct {
	// Steps counts the steps before it.
	Steps int
	// Cell is zero for a Proof.
	Cell  engine.Cell
	Proof bool
}

// NewPuzzle starts a match of a mode whose moves are judged, with its clock running.
func NewPuzzle(mode Mode, player Player, layout engine.Layout, setup Setup, at time.Time) (*Match, error) {
	return Restore(Record{
		Settings: Settings{Mode: mode, Level: engine.Custom, Spec: layout.Spec(), Board: NoGuess},
		Players:  []Player{player}, Mines: layout.Mines(), Setup: setup, Created: at, Touched: at,
	})
}

// judged is what puzzles and lessons share.
type judged struct{ safeDefaults }

func (judged) checkTurn(m *Match, _ Player, _ time.Time, moves []engine.Move) error {
	isFlag := func(move engine.Move) bool {
		return move.Action == engine.Flag || move.Action == engine.Unflag || move.Action == engine.ToggleFlag
	}
	if m.Rules().NoFlags && slices.ContainsFunc(moves, isFlag) {
		return ErrNoFlags
	}
	return nil
}

// accepts goes by what the position proves, and never by where the mines happen to be.
// Every flag is then right, so a chord needs no judging.
func (judged) accepts(m *Match, move engine.Move) (bool, error) {
	view := m.game.View()
	if move.Action == engine.Sweep || move.Action == engine.Chord || move.Action == engine.Unflag || view.At(move.Cell) != engine.Covered {
		return true, nil
	}
	proved, err := solver.Analyze(view)
	if move.Action == engine.Flag || move.Action == engine.ToggleFlag {
		return slices.Contains(proved.Mines, move.Cell), err
	}
	return slices.Contains(proved.Safe, move.Cell), err
}

// Missed gives the move that the latest Play turned down as unproved, or nil.
func (m *Match) Missed() *engine.Move { return m.missed }

// Prove gives the reasoning for the next move of a puzzle or a lesson. It counts as a miss.
func (m *Match) Prove(p Player, at time.Time) (proof solver.Step, err error) {
	if err := m.checkRunning(p); err != nil {
		return proof, err
	}
	if left := m.goalsLeft(); len(left) > 0 {
		proof, err = solver.Prove(m.game.View(), left[0])
	} else {
		proof, err = solver.ProveSafe(m.game.View())
	}
	if err == nil {
		m.noteMiss(Miss{Proof: true}, at)
	}
	return proof, err
}

// noteMiss counts the same miss in the same position once, so that a double tap costs no more than one.
func (m *Match) noteMiss(s Miss, at time.Time) {
	m.touch(at)
	s.Steps = len(m.record.Steps)
	if !slices.Contains(m.record.Misses, s) && len(m.record.Misses) < MaxSteps {
		m.record.Misses = append(slices.Clip(m.record.Misses), s)
	}
	m.variant.afterMiss(m)
}

// Decision says how the player came to one move of a puzzle.
type Decision uint8

// The decisions, best first.
const (
	AtOnce Decision = iota
	AfterAMiss
	AfterTheProof
)

// Solving is how a puzzle or a lesson stands. It tells nothing of the answer.
type Solving struct {
	Rating int
	Topic  Topic
	Clues  []engine.Cell
	// GoalsLeft counts the cells that a lesson has yet to see opened or flagged.
	GoalsLeft int
	// Misses counts the proofs asked for too.
	Misses    int
	Decisions []Decision
}

// Solving is zero unless the moves are judged.
func (m *Match) Solving() Solving {
	if !m.Rules().Judged() {
		return Solving{}
	}
	r := m.record
	s := Solving{r.Setup.Rating, r.Setup.Topic, r.Setup.Clues, len(m.goalsLeft()), len(r.Misses), make([]Decision, len(r.Steps))}
	for _, miss := range r.Misses {
		if miss.Steps < len(r.Steps) && miss.Proof {
			s.Decisions[miss.Steps] = AfterTheProof
		} else if miss.Steps < len(r.Steps) {
			s.Decisions[miss.Steps] = max(s.Decisions[miss.Steps], AfterAMiss)
		}
	}
	return s
}

type puzzle struct{ judged }

func (puzzle) rules() Rules {
	return Rules{Family: PuzzleFamily, NoFlags: true, Preset: true, Travels: true}
}

func (puzzle) playsObvious(*Match) bool { return true }

// afterMiss settles the rating, so that leaving the puzzle unfinished dodges nothing.
func (puzzle) afterMiss(m *Match) { m.count() }

func (puzzle) reward(_ *Match, e *Effect, honours *Honours, past Past) {
	rating := e.Career.PuzzleRating()
	honours.PuzzleRating = RatingChange{rating, rating - past.Career(e.Player).PuzzleRating()}
	e.Marks = []Mark{{Puzzles, int64(rating)}}
}

// StartingPuzzleRating is the rating of a player who has tried no puzzle.
const StartingPuzzleRating = 900

// PuzzleRating is how hard a puzzle the player can expect to solve half of the time.
func (c Career) PuzzleRating() int {
	if len(c.PuzzleRatings) == 0 {
		return StartingPuzzleRating
	}
	return c.PuzzleRatings[len(c.PuzzleRatings)-1]
}

// tally moves the rating as Elo does, by up to 240 at first, 100 after fifteen puzzles, and in the end 32.
func (p puzzle) tally(c *Career, t *Tally, r Result) {
	const lowest = 400
	p.judged.tally(c, t, r)
	rating, stake := c.PuzzleRating(), max(32, 2400/float64(t.Games+9))
	expected := 1 / (1 + math.Pow(10, float64(r.PuzzleRating-rating)/400))
	if r.Outcome == Victory {
		rating += max(1, int(math.Round(stake*(1-expected))))
	} else {
		rating -= max(1, int(math.Round(stake*expected)))
	}
	c.PuzzleRatings = appendRecent(c.PuzzleRatings, max(lowest, rating))
}

type dailyPuzzle struct{ judged }

func (dailyPuzzle) rules() Rules {
	return Rules{Family: PuzzleFamily, NoFlags: true, Preset: true, Travels: true, DailyContest: DailyPuzzles, Ranked: true}
}

func (dailyPuzzle) playsObvious(*Match) bool { return true }

func (dailyPuzzle) tally(_ *Career, t *Tally, r Result) { t.countDay(r) }

// missWeight is longer than any attempt can take, so a mark ranks by misses and then by time.
const missWeight = 1000 * time.Hour

func (dailyPuzzle) reward(_ *Match, e *Effect, _ *Honours, _ Past) {
	if !e.Day.Closed(e.At) && e.RankedTime > 0 {
		e.Marks = []Mark{{DailyPuzzles, (time.Duration(e.Misses)*missWeight + e.RankedTime).Milliseconds()}}
	}
}

// SplitMark gives the misses and the time that make up a daily puzzle's mark.
func SplitMark(mark time.Duration) (misses int, took time.Duration) {
	return int(mark / missWeight), mark % missWeight
}

// PuzzleGrade is that of the day's puzzle. It grows from Monday to Sunday.
func (d Day) PuzzleGrade() solver.Grade {
	return []solver.Grade{
		{Cruxes: 3}, {Cruxes: 4}, {Cruxes: 3, Deep: 1}, {Cruxes: 4, Deep: 1}, {Cruxes: 3, Deep: 2}, {Cruxes: 4, Deep: 2}, {Cruxes: 5, Deep: 3},
	}[d.SinceMonday()]
}
