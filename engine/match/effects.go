package match

import (
	"slices"

	"github.com/minesweeper/minesweeper/engine/solver"
)

// Past looks up what is stored of a match's players from before its results.
type Past struct {
	Career func(Player) Career
	// Honours is what the match's earlier results have earned.
	Honours Honours
	// Value gives a seat's value on a table of the match's server, even if its player is being
	// forgotten. It is nil for a match outside a server.
	Value func(contest Contest, seat int) (value int64, held bool)
}

// Effect is all that one result changes for its player.
type Effect struct {
	Result
	// Career takes the place of the stored one, unless it is nil.
	Career *Career
	// Learnt is the topic of a lesson that was finished, or empty.
	Learnt Topic
	Marks  []Mark
}

// Mark is a value that a result offers to the tables of a contest.
type Mark struct {
	Contest Contest
	Value   int64
}

// offered leaves out the marks whose value is zero.
func offered(marks ...Mark) []Mark {
	return slices.DeleteFunc(marks, func(m Mark) bool { return m.Value == 0 })
}

// Honours is what a match's results have earned.
type Honours struct {
	PersonalBest bool
	// GlobalRank and ServerRank are places in a contest that is Placed, which only its
	// tables can tell. Each is zero unless this win improved the player's entry.
	GlobalRank, ServerRank int
	// Streak is the player's run of wins after a solo game or a daily, or of solved cruxes in a drill.
	Streak int
	// Elo is each seat's after a rated duel, and Stake the points that its winner took.
	Elo   [2]int
	Stake int
	// PuzzleRating is set once a puzzle has moved its player's rating.
	PuzzleRating RatingChange
	// Mastered is the latest pattern whose first full run the puzzle completed, or empty.
	Mastered solver.Pattern
}

// RatingChange is a player's rating, and how far it has just moved.
type RatingChange struct{ Rating, By int }

// Effects works out what some of the match's Results change. They are to be stored in order.
func (m *Match) Effects(results []Result, past Past) (effects []Effect, honours Honours) {
	careers, honours := map[Player]Career{}, past.Honours
	for _, r := range results {
		e := Effect{Result: r}
		if !m.Rules().Fleeting || r.isCrux() {
			career, known := careers[r.Player]
			if !known {
				career = past.Career(r.Player)
			}
			career.Tallies = slices.Clone(career.Tallies)
			wasMastered := career.Patterns.Of(r.Pattern).Mastered
			honours.PersonalBest = career.Add(r)
			if career.Patterns.Of(r.Pattern).Mastered && !wasMastered {
				honours.Mastered = r.Pattern
			}
			e.Career = &career
		}
		if m.Rules().Ranked && !r.isCrux() {
			honours.Streak = e.Career.Streak(r)
		}
		m.variant.reward(m, &e, &honours, past)
		if e.Career != nil {
			careers[r.Player] = *e.Career
		}
		effects = append(effects, e)
	}
	return effects, honours
}
