package screen

import (
	"slices"
	"strings"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
	"github.com/minesweeper/minesweeper/render"
)

// TapWarmUp is a cell of a warm-up. Its argument is the cell, a dot and the play.WarmUp.
const TapWarmUp Verb = "warm-up"

// WarmUpTap reads the argument of TapWarmUp.
func WarmUpTap(arg string) (play.WarmUp, engine.Cell, error) {
	name, position, _ := strings.Cut(arg, ".")
	cell, err := engine.ParseCell(name)
	return play.WarmUp(position), cell, err
}

// WarmUpOf gives the warm-up that a posted message shows, if it shows one.
func WarmUpOf(message *discord.Posted) play.WarmUp {
	controls, _ := message.Controls() // a message that cannot be read has no controls
	for _, control := range controls {
		if path, _ := ParsePath(control.CustomID); path.Verb == TapWarmUp {
			warmUp, _, _ := WarmUpTap(path.Arg)
			return warmUp
		}
	}
	return ""
}

// WarmUp is a warm-up's grid, with what a tap on it has brought to light.
type WarmUp struct {
	Words    locale.Words
	Art      render.EmojiSet
	Position play.WarmUp
	// Turn and Pattern are the answer to a tap on Tapped. Before any, Turn has only its View.
	play.Turn
	Pattern solver.Pattern
	Tapped  engine.Cell
}

// Answer explains the tap in private. Its grid takes another try.
func (w WarmUp) Answer() discord.Message {
	story := Narrator(w.Words, w.Snapshot)
	story.Badges = w.badges()
	verdict, next := w.Words.Say("warmup.open-cell"), discord.Grey
	switch {
	case w.Hint != nil:
		verdict, next = lines(w.Words.Fill("warmup.right", locale.Args{"Cell": w.Tapped.String()}), story.Proof(*w.Hint)), discord.Green
	case w.Miss != nil:
		verdict = story.Miss(*w.Miss)
	}
	if proof := w.Proof(); proof == nil || proof.Pattern == "" {
		name := w.Words.Fill("warmup.pattern", locale.Args{"Pattern": narrate.PatternName(w.Words, w.Pattern)})
		lookFor, _, _ := strings.Cut(narrate.PatternLesson(w.Words, w.Pattern), "\n")
		verdict = lines(verdict, locale.Sentences(name, lookFor))
	}
	onwards := components{discord.Text(small(w.Words.Say("warmup.next"))), discord.Row(dailyPuzzleButton(w.Words, next))}
	return discord.Message{V2: true, Private: true, Components: slices.Concat(components{discord.Text(verdict)}, w.rows(), onwards)}
}

func (w WarmUp) badges() narrate.Badges {
	if proof := w.Proof(); proof != nil {
		return narrate.BadgesFor(*proof)
	}
	return nil
}

func (w WarmUp) rows() components {
	var buttons components
	badges := w.badges()
	for c := range whole(w.View.Size).All() {
		id := Path{Verb: TapWarmUp, Arg: c.String() + "." + string(w.Position)}.String()
		switch tile := w.View.At(c); {
		case tile == engine.Covered:
			buttons = append(buttons, discord.Button(id, w.coveredStyle(c), "", c.String()))
		case badges[c] != "":
			buttons = append(buttons, discord.Button(id, discord.Grey, "", badges.Label(w.View, c)))
		default:
			buttons = append(buttons, iconButton(id, discord.Grey, w.Art.Tile(tile)).DisabledIf(tile == 0))
		}
	}
	return rowsOf(w.View.Columns, buttons)
}

func (w WarmUp) coveredStyle(c engine.Cell) discord.Style {
	findsMine := func(stage solver.Inference) bool { return slices.Contains(stage.Mines, c) }
	switch {
	case w.Hint != nil && slices.Contains(w.Hint.Safe, c):
		return discord.Green
	case w.Hint != nil && slices.ContainsFunc(w.Hint.Inferences, findsMine), w.Miss != nil && slices.Contains(w.Miss.Mines, c):
		return discord.Red
	}
	return discord.Blue
}
