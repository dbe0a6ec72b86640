package screen

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/read"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
	"github.com/minesweeper/minesweeper/render"
)

// The verbs of a board from elsewhere. They name no game, and act on the position in their message's alt text.
const (
	Solve        Verb = "solve" // the form that asks for a board, sent
	Nudge        Verb = "nudge"
	ShowProof    Verb = "prove"
	TryCell      Verb = "try-cell"    // which of the message's menus it is; the pick is a cell
	ListCells    Verb = "try-among"   // the pick is a menu of cells, from 0
	SetTotal     Verb = "total"       // the asker; it opens a form, which comes back under the same path
	CorrectCells Verb = "correct"     // the same
	SetWhole     Verb = "whole-board" // the asker
)

// Solved draws what is known of a board from elsewhere.
type Solved struct {
	play.Solution
	Words locale.Words
	Theme render.Theme
}

// Answer is public. Its words, picture and controls are the same whichever cell is safe.
// The asker's controls are the last row, so that Show the proof never comes to stand where they did.
func (s Solved) Answer(asker match.Player) (discord.Message, error) {
	picture := s.picture()
	var rows components
	if s.Proof != nil {
		rows = append(components{discord.Row(s.nudgeButton(), s.proofButton())}, s.tryMenus()...)
	} else if s.Guess != nil && s.Guess.Reason == solver.NoSafeMove {
		picture.Odds, picture.Clues = s.Odds, clues(*s.Guess)
	}
	text := lines("🔎 "+narrate.Verdict(s.Words, s.Solution), small(narrate.AsRead(s.Words, s.Position)))
	message, err := s.message(text, picture, append(rows, s.amendments(asker)))
	message.Private = false
	return message, err
}

func (s Solved) amendments(asker match.Player) discord.Component {
	button := func(verb Verb, key string) discord.Component {
		return s.button(verb, playerArg(asker), discord.Grey, key)
	}
	total, whole := button(SetTotal, "solve.add-total"), button(SetWhole, "solve.whole")
	switch {
	case s.Mines != 0:
		total = button(SetTotal, "solve.change-total")
	case s.Proof == nil && s.Cut == 0:
		total = styled(discord.Blue, total)
	}
	return discord.Row(append(components{total, button(CorrectCells, "solve.correct")}, when(s.Cut != 0, whole)...)...)
}

// AskedBy reports whether the path is that of a control which is the player's to use.
func (p Path) AskedBy(player match.Player) bool { return p.Arg == playerArg(player) }

// Nudge frames the part of the board that holds the proof, and offers its cells. There must be a Proof.
func (s Solved) Nudge() (discord.Message, error) {
	area := solver.ProofArea(s.View, *s.Proof)
	picture := s.pictureOf(area)
	picture.Window = area
	rows := append(components{discord.Row(s.proofButton())}, s.cellMenus(s.candidatesIn(area))...)
	return s.message("💡 "+narrate.Nudge(s.Words, area, *s.Proof), picture, rows)
}

// Explanation gives the Proof, which there must be.
func (s Solved) Explanation() (discord.Message, error) { return s.explained("💡", *s.Proof) }

// Tried answers a player who thinks that a cell is safe. proof is nil if the cell could be either.
// A miss comes with no reasoning, which would often name the safe cell.
func (s Solved) Tried(cell engine.Cell, proof *solver.Step) (discord.Message, error) {
	key := "solve.unproved"
	switch {
	case proof != nil && slices.Contains(proof.Safe, cell):
		return s.explained("✅ "+s.Words.Say("solve.right"), *proof)
	case proof != nil:
		key = "solve.is-mine"
	}
	picture := s.pictureOf(engine.Area{Origin: cell, Columns: 1, Rows: 1})
	picture.Last = []engine.Cell{cell}
	rows := append(s.tryMenus(), discord.Row(s.nudgeButton()))
	return s.message("❌ "+s.Words.Fill(key, locale.Args{"Cell": cell.String()}), picture, rows)
}

func (s Solved) explained(lead string, proof solver.Step) (discord.Message, error) {
	picture := s.pictureOf(narrate.HintArea(s.Size, proof))
	picture.Safe, picture.Clues = proof.Safe, proof.Numbers
	picture.Mines = slices.Concat(proof.Mines, narrate.UnflaggedMines(s.View, proof))
	picture.WrongFlags = proof.Safe // only those that are flagged are crossed out
	return s.message(locale.Sentences(lead, narrate.ProofOnOwnBoard(s.Words, s.View, proof)), picture, nil)
}

func (s Solved) picture() render.Picture {
	picture := render.Picture{View: s.View, Theme: s.Theme, Compact: true, Bare: true, Within: surroundings(s.Position)}
	if isLarge(s.Size) {
		picture.Listed = s.candidatesIn(whole(s.Size))
	}
	return picture
}

// pictureOf zooms in on an area, where the board is too wide for a phone.
func (s Solved) pictureOf(area engine.Area) render.Picture {
	picture := s.picture()
	if canZoom(s.Size) {
		picture.Zoom = framing(zoomAt(area.Centre().Column-zoomColumns/2, s.Size), slices.Collect(area.All()), s.Size)
	}
	return picture
}

// surroundings is the board, with one more line of cells beyond each side that is cut.
func surroundings(p read.Position) engine.Area {
	beyond := func(side solver.Sides) int { return bits.OnesCount8(uint8(p.Cut & side)) }
	return engine.Area{
		Origin:  engine.Cell{Column: -beyond(solver.Left), Row: -beyond(solver.Top)},
		Columns: p.Columns + beyond(solver.Left|solver.Right), Rows: p.Rows + beyond(solver.Top|solver.Bottom),
	}
}

func (s Solved) message(text string, picture render.Picture, rows components) (discord.Message, error) {
	data, err := render.PNG(picture)
	if err != nil {
		return discord.Message{}, fmt.Errorf("draw a position: %w", err)
	}
	file := &discord.File{Name: "position.png", AltText: altTextOf(s.Position), Data: data}
	return discord.Message{Content: text, File: file, Components: rows, Private: true}, nil
}

func (s Solved) button(verb Verb, arg string, style discord.Style, key string) discord.Component {
	return discord.Button(Path{Verb: verb, Arg: arg}.String(), style, "", s.Words.Say(key))
}

func (s Solved) nudgeButton() discord.Component {
	return s.button(Nudge, "", discord.Blue, "solve.nudge")
}

func (s Solved) proofButton() discord.Component {
	return s.button(ShowProof, "", discord.Grey, "solve.prove")
}

// NoHelp refuses a position that is still being played. It offers a hint where the game has them.
func NoHelp(words locale.Words, contest play.Contest) discord.Message {
	switch {
	case contest.HintFor != 0:
		message := Notice(locale.Sentences(words.Say("solve.own-game"), words.Say("solve.use-hint")))
		message.Components = components{discord.Row(discord.Button(Path{Hint, contest.HintFor, Retry}.String(), discord.Blue, "", words.Say("button.hint")))}
		return message
	case contest.Own:
		return Notice(words.Say("solve.own-game"))
	}
	return Notice(words.Say("solve.contest"))
}

// GameOn gives the game that a message's controls act on, or zero.
func GameOn(message discord.Posted) uint64 {
	return findPath(message, func(p Path) bool { return p.Game != 0 }).Game
}

// IsAnswer tells an Answer, which Discord may have made private, from the messages that follow it.
func IsAnswer(message discord.Posted) bool {
	return findPath(message, func(p Path) bool { return p.Verb == CorrectCells }) != Path{}
}
