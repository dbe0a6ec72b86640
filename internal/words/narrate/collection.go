package narrate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// held names the patterns of a puzzle that is over.
func (n Narrator) held() string {
	var names []string
	for _, pattern := range n.Game.Ending.Patterns {
		names = append(names, PatternName(n.Words, pattern))
	}
	if len(names) == 0 {
		return ""
	}
	return n.Words.Plural("collection.held", len(names), locale.Args{"Patterns": Phrases(names...)})
}

// mastery tells of a pattern that the puzzle has mastered, or else how far a drill's has come.
func (n Narrator) mastery() string {
	w, honours, drilled := n.Words, n.Game.Ending.Honours, n.Game.Solving.Pattern
	switch {
	case honours.Mastered.IsKnown():
		return w.Fill("collection.just-mastered", locale.Args{"Pattern": PatternName(w, honours.Mastered)})
	case drilled.IsKnown():
		return w.Fill("drill.run", locale.Args{"Dots": dots(honours.Streak), "Run": strconv.Itoa(honours.Streak)})
	}
	return ""
}

func dots(run int) string {
	run = min(run, match.MasteryRun)
	return strings.Repeat("●", run) + strings.Repeat("○", match.MasteryRun-run)
}

// Collection lists the ten patterns, each with how far the player has come.
func Collection(w locale.Words, collection match.Collection) []Line {
	var rows []Line
	mastered := 0
	for _, pattern := range solver.Patterns() {
		tally, name, medal, record := collection.Of(pattern), PatternName(w, pattern), "", ""
		if tally.Mastered {
			mastered, medal, tally.Run = mastered+1, " 🏅", match.MasteryRun
		}
		if met := tally.Solved + tally.Missed; met > 0 {
			record = w.Fill("collection.record", locale.Args{"Solved": strconv.Itoa(tally.Solved), "Met": strconv.Itoa(met)})
		}
		rows = append(rows, major(Phrases(dots(tally.Run)+" **"+name+"**"+medal, record))...)
	}
	args := locale.Args{"Mastered": strconv.Itoa(mastered), "Patterns": strconv.Itoa(len(rows)), "Run": strconv.Itoa(match.MasteryRun)}
	return slices.Concat(major(w.Fill("collection.title", args)), rows, minor(w.Fill("collection.how", args)))
}

// Practise labels a control that starts a drill.
func Practise(w locale.Words, pattern solver.Pattern) string {
	return w.Fill("drill.practise", locale.Args{"Pattern": PatternName(w, pattern)})
}
