package narrate

import (
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

var patternKeys = map[solver.Pattern]struct{ name, lesson string }{
	solver.OneOne:       {"pattern.one-one", "teach.one-one"},
	solver.OneTwo:       {"pattern.one-two", "teach.one-two"},
	solver.OneTwoOne:    {"pattern.one-two-one", "teach.one-two-one"},
	solver.OneTwoTwoOne: {"pattern.one-two-two-one", "teach.one-two-two-one"},
	solver.Reduction:    {"pattern.reduction", "teach.reduction"},
	solver.Hole:         {"pattern.hole", "teach.hole"},
	solver.Corner:       {"pattern.corner", "teach.corner"},
	solver.Split:        {"pattern.split", "teach.split"},
	solver.Chain:        {"pattern.chain", "teach.chain"},
	solver.Count:        {"pattern.count", "teach.count"},
}

// PatternKey is the message that names one of solver.Patterns, for a command's choices.
func PatternKey(p solver.Pattern) string { return patternKeys[p].name }

// PatternName names one of solver.Patterns, as it stands inside a sentence.
func PatternName(w locale.Words, p solver.Pattern) string { return w.Say(PatternKey(p)) }

// PatternLesson teaches one of solver.Patterns in two lines: what to look for, and what follows. It points at no cell.
func PatternLesson(w locale.Words, p solver.Pattern) string { return w.Say(patternKeys[p].lesson) }
