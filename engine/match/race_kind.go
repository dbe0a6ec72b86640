package match

import (
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

// HeatKind says what sort of race a Heat is.
type HeatKind string

// The kinds of heat.
const (
	OrdinaryRace    HeatKind = ""
	Cup             HeatKind = "cup"
	PuzzleChallenge HeatKind = "puzzle"
)

var heatKinds = map[HeatKind]HeatRules{
	OrdinaryRace:    {Mode: Race, MostEntrants: MaxEntrants},
	Cup:             {Mode: Race, MostEntrants: 1000, Unattended: true, ResultsOnly: true, Official: true},
	PuzzleChallenge: {Mode: Rival, MostEntrants: 1000, Unattended: true, ResultsOnly: true},
}

// HeatRules is all that sets one kind of heat apart from another.
type HeatRules struct {
	// Mode is that of each attempt.
	Mode         Mode
	MostEntrants int
	// Unattended heats have no lobby, starter or rematch. They last their whole limit, even if nobody enters.
	Unattended bool
	// ResultsOnly standings show no progress. The heat keeps each attempt's result, so they need no attempt to be read.
	ResultsOnly bool
	// Official heats are their server's own. Its strikes apply, and a lone entrant can win.
	Official bool
}

// Rules is zero for an unknown kind.
func (k HeatKind) Rules() HeatRules { return heatKinds[k] }

// IsPuzzle reports whether the entrants solve a puzzle, and so can miss.
func (k HeatKind) IsPuzzle() bool { return k.Rules().Mode.Rules().Judged() }

// CupLength is how long a cup lasts, and CupDay when it starts.
const (
	CupLength = 24 * time.Hour
	CupDay    = time.Saturday
)

// NewCup starts a cup on the board that deal gives.
func NewCup(at time.Time, deal func(engine.Level, Board) (engine.Layout, engine.Cell, error)) (Heat, error) {
	h := Heat{Kind: Cup, Level: engine.Intermediate, Board: Think, Limit: CupLength, Created: at}
	err := h.begin(at, func() (engine.Layout, engine.Cell, error) { return deal(h.Level, h.Board) })
	return h, err
}
