package match

import (
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

// Rival is one attempt at the puzzle of a PuzzleChallenge. It is not rated.
const Rival Mode = "rival"

type rival struct{ collecting }

func (rival) rules() Rules {
	return Rules{Family: PuzzleFamily, NoFlags: true, Preset: true, Raced: true, Collects: true}
}

// MayChallenge reports whether the match is a solved rated puzzle, which its player may put to others.
func (m *Match) MayChallenge() bool { return m.record.Mode == Puzzle && m.State() == Won }

// NewPuzzleChallenge opens a day's heat on a puzzle that MayChallenge, with its result as the first entrant's.
func NewPuzzleChallenge(solved *Match, at time.Time) Heat {
	r := solved.record
	challenger := Entrant{Player: r.Players[0], Kept: resultOf(solved)}
	return Heat{
		Kind: PuzzleChallenge, Level: engine.Mini, Board: NoGuess, Limit: LongestRace, Created: at, Started: at,
		Mines: slices.Clone(r.Mines), Setup: r.Setup, Entrants: []Entrant{challenger},
	}
}

// IsChallenger reports whether the place was earned before its heat began.
func (p RacePlace) IsChallenger() bool { return p.Player != 0 && p.Attempt == 0 && p.State != "" }
