package screen

import (
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/lesson"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/internal/narrate"
)

// lessonKeys names each lesson's title, the idea that comes before the taps, and what to remember after them.
var lessonKeys = map[lesson.Topic]struct{ title, idea, moral string }{
	lesson.Numbers:      {"numbers.title", "numbers.idea", "numbers.moral"},
	lesson.Flags:        {"flags.title", "flags.idea", "flags.moral"},
	lesson.Chords:       {"chords.title", "chords.idea", "chords.moral"},
	lesson.OneOne:       {"oneone.title", "oneone.idea", "oneone.moral"},
	lesson.OneTwo:       {"onetwo.title", "onetwo.idea", "onetwo.moral"},
	lesson.OneTwoOne:    {"onetwoone.title", "onetwoone.idea", "onetwoone.moral"},
	lesson.OneTwoTwoOne: {"onetwotwoone.title", "onetwotwoone.idea", "onetwotwoone.moral"},
	lesson.Counting:     {"counting.title", "counting.idea", "counting.moral"},
}

func (l Lesson) text() string {
	keys, topics := lessonKeys[l.Topic], lesson.Topics()
	title := l.Words.Fill("learn.title", locale.Args{
		"Number": strconv.Itoa(slices.Index(topics, l.Topic) + 1), "Lessons": strconv.Itoa(len(topics)), "Title": l.Words.Say(keys.title),
	})
	if l.Outdated {
		title = lines(small(l.Words.Say("learn.outdated")), title)
	}
	if !l.Solved() {
		return lines(title, l.Words.Fill(keys.idea, l.facts())) + "\n\n" + lines(l.verdict(), l.task())
	}
	text := lines(title, locale.Sentences(l.Words.Say("learn.solved"), l.Words.Say(keys.moral)))
	if l.Next == "" {
		text += "\n\n" + l.Words.Say("learn.graduated")
	}
	return text
}

// facts fills an idea with what this position shows. It names no answer.
func (l Lesson) facts() locale.Args {
	first := l.Clues[0]
	shared := l.around(first, engine.Covered)
	if len(l.Clues) > 1 {
		shared = without(shared, without(shared, l.around(l.Clues[1], engine.Covered)))
	}
	return locale.Args{
		"Shows": l.shows(first), "Mines": l.mines(int(l.View.At(first))), "Left": l.mines(l.MinesLeft), "Shared": l.Words.Cells(shared),
		"Mine": l.Art.Tile(engine.Mine).String(), "Flag": l.Art.Tile(engine.Flagged).String(),
	}
}

func (l Lesson) around(c engine.Cell, tile engine.Tile) []engine.Cell {
	return slices.DeleteFunc(slices.Collect(l.View.Neighbours(c)), func(n engine.Cell) bool { return l.View.At(n) != tile })
}

func (l Lesson) shows(number engine.Cell) string { return strconv.Itoa(int(l.View.At(number))) }

func (l Lesson) mines(count int) string { return l.Words.Plural("learn.mines", count, nil) }

func (l Lesson) task() string {
	switch l.Topic.Action() {
	case engine.Chord:
		return l.Words.Say("learn.chord")
	case engine.Flag:
		return l.Words.Plural("learn.flag", l.TapsLeft, nil)
	}
	return l.Words.Plural("learn.open", l.TapsLeft, nil)
}

var strayKeys = map[lesson.Outcome]string{lesson.IsMine: "learn.far-mine", lesson.IsSafe: "learn.far-safe", lesson.Unproved: "learn.unproved"}

// strayed reports a wrong tap away from the lesson's numbers, with no simple proof. A
// longer proof would be about something that the learner has not been taught.
func (l Lesson) strayed() bool {
	touchesTapped := func(clue engine.Cell) bool { return slices.Contains(l.around(clue, engine.Covered), l.Tapped) }
	return strayKeys[l.Verdict.Outcome] != "" && l.Verdict.Proof.Reason != solver.OneNumber && !slices.ContainsFunc(l.Clues, touchesTapped)
}

// verdict says what became of the tap, if there was one.
func (l Lesson) verdict() string {
	w, args := l.Words, locale.Args{"Cell": l.Tapped.String()}
	if l.strayed() {
		return locale.Sentences(w.Fill(strayKeys[l.Verdict.Outcome], args), w.Say("learn.look-closer"))
	}
	switch l.Verdict.Outcome {
	case lesson.Right:
		if l.Topic.Action() == engine.Flag {
			return w.Fill("learn.right-flag", args)
		}
		return w.Fill("learn.right-open", args)
	case lesson.IsMine:
		return l.withProof(w.Say("learn.is-mine"))
	case lesson.IsSafe:
		return l.withProof(w.Say("learn.is-safe"))
	case lesson.Unproved:
		return w.Fill("learn.unproved", args)
	case lesson.OffTopic:
		// In every other lesson, each tap that is proved right is one of the answers.
		return w.Fill("learn.off-topic", args)
	case lesson.FlagsMissing:
		return w.Plural("learn.flags-missing", l.Verdict.Missing, locale.Args{"Shows": l.shows(l.Tapped)})
	case lesson.NothingToDo:
		return l.describeTapped()
	}
	return ""
}

// withProof also says which numbers the proof names, since an open cell's button has no room for its name.
func (l Lesson) withProof(opening string) string {
	var key []string
	for _, number := range l.Verdict.Proof.Numbers {
		args := locale.Args{"Cell": number.String(), "Shows": l.shows(number)}
		switch {
		case slices.Contains(l.Clues, number):
			key = append(key, l.Words.Fill("learn.green-number", args))
		case l.Topic.Action() == engine.Flag:
			key = append(key, l.Words.Fill("learn.blue-number", args))
		default:
			key = append(key, l.Words.Fill("learn.red-number", args))
		}
	}
	reason := narrate.Hint(l.Words, l.View, l.Verdict.Proof)
	return lines(locale.Sentences(opening, reason), small(phrases(key...)))
}

// describeTapped answers a tap that could do nothing by saying what the cell is.
func (l Lesson) describeTapped() string {
	switch tile := l.View.At(l.Tapped); {
	case tile == engine.Flagged:
		return l.Words.Say("learn.tapped-flag")
	case tile == engine.Mine:
		return l.Words.Say("learn.tapped-mine")
	case l.Topic.Action() == engine.Chord:
		return l.Words.Fill("learn.tapped-spent", locale.Args{"Shows": l.shows(l.Tapped)})
	default:
		return l.Words.Fill("learn.tapped-number", locale.Args{"Shows": l.shows(l.Tapped), "Mines": l.mines(int(tile))})
	}
}
