// Package narrate puts a game into words, for both front ends. Its only markup
// is **bold** and `code`. Its functions are pure.
package narrate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/storage"
)

// Narrator words one game.
type Narrator struct {
	Words locale.Words
	Game  play.Snapshot
	// Quote makes a player's name safe to put in the front end's text.
	Quote func(name string) string
	// Mention calls on a player. Where it is nil, their name does.
	Mention func(match.Player) string
}

// Line is a line of text. A Minor one may be set smaller.
type Line struct {
	Text  string
	Minor bool
}

// major and minor give no line for an empty text.
func major(text string) []Line { return lineOf(text, false) }

func minor(text string) []Line { return lineOf(text, true) }

func lineOf(text string, isMinor bool) []Line {
	if text == "" {
		return nil
	}
	return []Line{{text, isMinor}}
}

// Phrases joins those of its parts that are not empty.
func Phrases(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), " · ")
}

var (
	levelKeys = map[engine.Level]string{
		engine.Mini: "level.mini", engine.Beginner: "level.beginner", engine.Intermediate: "level.intermediate",
		engine.Expert: "level.expert", engine.Custom: "level.custom",
	}
	boardKeys = map[match.Board]string{match.NoGuess: "kind.no-guess", match.Hard: "kind.hard", match.Think: "kind.think", match.Classic: "kind.classic"}
	titleKeys = map[match.Mode]string{
		match.Daily: "daily.title", match.Coop: "coop.title", match.Duel: "duel.title", match.Race: "board.race",
		match.Puzzle: "puzzle.title", match.DailyPuzzle: "puzzle.daily-title", match.Lesson: "learn.name",
		match.Practice: "review.practice-title", match.Retry: "review.try",
	}
	aidKeys = map[match.Aid]string{
		match.FullSet: "assisted.full-set", match.Hint: "assisted.hint", match.Odds: "assisted.odds", match.Undo: "assisted.undo",
	}
)

// LevelKey is the message that names a level.
func LevelKey(level engine.Level) string { return levelKeys[level] }

// Level names a level.
func Level(words locale.Words, level engine.Level) string { return words.Say(levelKeys[level]) }

// KindKey is the message that names a kind of board.
func KindKey(kind match.Board) string { return boardKeys[kind] }

// Kind names a kind of board.
func Kind(words locale.Words, kind match.Board) string { return words.Say(boardKeys[kind]) }

// Spec gives a board's size and mines: "9×9, 10 mines".
func Spec(words locale.Words, spec engine.Spec) string {
	return words.Plural("board.spec", spec.Mines, locale.Args{"Size": fmt.Sprintf("%d×%d", spec.Columns, spec.Rows)})
}

// Name names a seat's player.
func (n Narrator) Name(seat int) string {
	if n.Game.Seats[seat].Bot {
		return n.Words.Say("player.bot")
	}
	if name := n.Quote(n.Game.Seats[seat].Name); name != "" {
		return name
	}
	return n.Words.Say("player.anonymous")
}

// Title names the game: "Expert", or "Co-op: Mini".
func (n Narrator) Title() string {
	g, w := n.Game, n.Words
	level := Level(w, g.Settings.Level)
	if g.Settings.Rung > 0 {
		level = w.Fill("board.rung", locale.Args{"Rung": strconv.Itoa(g.Settings.Rung)})
	}
	if key := titleKeys[g.Settings.Mode]; key != "" {
		return w.Fill(key, locale.Args{"Level": level, "Date": g.Day.Start().Format(time.DateOnly)})
	}
	return level
}

// Label tells the game from the player's others.
func (n Narrator) Label() (title, detail string) {
	args := locale.Args{"Board": Spec(n.Words, n.Game.Settings.Spec), "Opened": strconv.Itoa(n.Game.View.Opened())}
	return n.Title(), n.Words.Fill("which.progress", args)
}

// WhichToGiveUp asks a player who has too many games to end one.
func WhichToGiveUp(words locale.Words) string {
	return words.Fill("room.question", locale.Args{"Most": strconv.Itoa(storage.MaxRunning)})
}

// Damage tells a player what damage to the database has cost them.
func Damage(words locale.Words, lost storage.Damage) string {
	key := "damage.both"
	if !lost.Career {
		key = "damage.profile"
	} else if !lost.Profile {
		key = "damage.career"
	}
	return words.Say(key) + "\n" + words.Say("damage.now-private")
}

// Variety says what kind of board it is: "No-guess".
func (n Narrator) Variety() string {
	s := n.Game.Settings
	kind, narrow := Kind(n.Words, n.Game.Kind), ""
	switch {
	case n.Game.Solving.Rating > 0:
		return n.Words.Fill("puzzle.rated", locale.Args{"Rating": strconv.Itoa(n.Game.Solving.Rating)})
	case n.Game.Rules.Family != match.BoardFamily:
		return ""
	case !n.Game.Dealt && s.Level == engine.Custom && s.Board == match.NoGuess:
		kind = n.Words.Say("kind.no-guess-wanted")
	}
	if s.Narrow {
		narrow = n.Words.Say("board.narrow")
	}
	return Phrases(kind, narrow)
}

// Assisted says that a full set of flags has a wrong one, and why the game sets no record if it has had help.
func (n Narrator) Assisted() []Line {
	g := n.Game
	switch everyFlagPlaced := g.MinesLeft() == 0 && g.Dealt && !g.Over() && !g.Rules.Judged(); {
	case everyFlagPlaced && (g.Aid != match.FullSet || !g.Rules.Ranked):
		return major(n.Words.Say("note.wrong-flag"))
	case g.Aid == "":
		return nil
	case everyFlagPlaced:
		return major(n.Words.Say("assisted.wrong-flag"))
	case g.Rules.Raced:
		return minor(n.Words.Say("race.you-assisted"))
	case !g.Rules.Ranked:
		return nil
	}
	return minor(n.Words.Say(aidKeys[n.Game.Aid]))
}

// ResignQuestion names the game, and what giving it up would cost.
func (n Narrator) ResignQuestion() string {
	key := "pane.resign"
	if n.Game.Rules.Shared() {
		key = "pane.resign-shared"
	} else if !n.Game.Rules.Limited {
		key = "pane.resign-daily"
	}
	return n.Words.Fill(key, locale.Args{"Game": n.Title()})
}

// LastMove words the last turn: "Opened C4 and D5."
func (n Narrator) LastMove() string {
	var cells [engine.Chord + 1][]engine.Cell
	for _, move := range n.Game.LastMoves {
		cells[move.Action] = append(cells[move.Action], move.Cell)
	}
	if len(cells[engine.Flag]) > 0 {
		cells[engine.Chord] = nil // the sweep that follows flags would bury them
	}
	var sentences []string
	for action, key := range moveKeys {
		if len(cells[action]) > 0 {
			sentences = append(sentences, n.Words.Fill(key, locale.Args{"Cells": n.Words.Cells(cells[action])}))
		}
	}
	return locale.Sentences(sentences...)
}

// LastCells gives the cells that the last turn named. A sweep's many chords
// would bury them, so of those only the last counts, and only on its own.
func LastCells(game play.Snapshot) (cells []engine.Cell) {
	for i, move := range game.LastMoves {
		if move.Action != engine.Chord || i == len(game.LastMoves)-1 && cells == nil {
			cells = append(cells, move.Cell)
		}
	}
	return cells
}
