package screen

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/internal/narrate"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/render"
	"github.com/minesweeper/minesweeper/storage"
)

func (s *scene) theme() render.Theme { return render.Theme(s.Preferences.Theme) }

// picture must follow controls, which decides the cells that stand out.
func (s *scene) picture() render.Picture {
	p := render.Picture{
		View: s.View, Theme: s.theme(), Status: pictureStatus(s.State), Seconds: s.seconds(), Zoom: s.zoom,
		Last: narrate.LastCells(s.Snapshot), Odds: s.Odds, Duel: s.Rules.Turns, Claims: s.Standing.Claims,
		Compact: true, Quiet: isLarge(s.View.Size),
	}
	s.countLives(&p)
	if s.Over() {
		return p
	}
	if s.look.Controls == storage.Buttons && s.reach != whole(s.View.Size) {
		p.Window = s.reach
	}
	if p.Quiet {
		p.Listed = s.listed
	}
	p.Safe, p.Mines, p.WrongFlags = s.hintedSafe(), s.hintedMines(), s.WrongFlags()
	if s.Hint != nil {
		p.Clues = clues(*s.Hint)
	}
	return p
}

// countLives lets a picture count the mines that cost a life as found.
func (s *scene) countLives(p *render.Picture) {
	if spare := s.Settings.SpareLives; spare > 0 {
		if p.MaxLives, p.Lives = spare+1, s.Lives; p.Status != engine.Lost { // an earlier position had more
			p.Lives = max(0, p.MaxLives-p.View.Count(engine.Mine))
		}
	}
}

// isLarge reports whether a picture has too many cells to name them all.
func isLarge(size engine.Size) bool { return max(size.Columns, size.Rows) > 16 }

// clues gives the numbers that a step cites, or else the cell that it would guess.
func clues(step solver.Step) []engine.Cell {
	if step.Reason == solver.NoSafeMove {
		return []engine.Cell{step.Guess.Cell}
	}
	return step.Numbers
}

// hintedSafe and hintedMines give the cells that hints have proved, and that are yet to be played.
func (s *scene) hintedSafe() []engine.Cell {
	if !s.Dealt && s.Hint != nil {
		return s.Hint.Safe
	}
	return s.stillCovered(s.KnownSafe)
}

func (s *scene) hintedMines() []engine.Cell { return s.stillCovered(s.KnownMines) }

func (s *scene) stillCovered(cells []engine.Cell) []engine.Cell {
	return slices.DeleteFunc(slices.Clone(cells), func(c engine.Cell) bool { return s.View.At(c) != engine.Covered })
}

func pictureStatus(state match.State) engine.Status {
	switch state {
	case match.Running:
		return engine.Playing
	case match.Won:
		return engine.Won
	}
	return engine.Lost
}

func (s *scene) seconds() int {
	if !s.Began.IsZero() && !s.Over() {
		return int(max(s.Now.Sub(s.Began), s.Elapsed) / time.Second)
	}
	return int(s.Elapsed / time.Second)
}

func (s *scene) image(p render.Picture) (*discord.File, error) {
	data, err := render.PNG(p)
	if err != nil {
		return nil, fmt.Errorf("draw game %d: %w", s.ID, err)
	}
	const statusRoom = 200 // what the largest board leaves of the 1,024 characters, with a margin
	return &discord.File{Name: "board.png", AltText: p.View.Text(locale.Line(s.altStatus(), statusRoom)), Data: data}, nil
}

func (s *scene) altStatus() string {
	switch s.State {
	case match.Running:
		return locale.Sentences(s.Words.Fill("alt.playing", locale.Args{"Left": strconv.Itoa(s.MinesLeft())}), s.story.LastMove())
	case match.Won:
		return s.Words.Say("alt.won")
	}
	return s.Words.Say("alt.lost")
}

// LossExplained shows the position before a loss, with the numbers that told of it marked.
func LossExplained(words locale.Words, why play.Explanation) (discord.Message, error) {
	s := Game{Turn: play.Turn{Snapshot: why.Game}, Words: words}.scene()
	fatal := s.Ending.Loss.Exploded
	p := render.Picture{
		View: why.Before, Theme: s.theme(), Seconds: s.seconds(), Last: []engine.Cell{fatal},
		Quiet: isLarge(s.View.Size), Compact: true,
	}
	focus := fatal
	if why.Proof.Reason != solver.NoSafeMove {
		p.Safe, p.Mines, p.Clues = why.Proof.Safe, why.Proof.Mines, why.Proof.Numbers
		focus = slices.Concat(p.Clues, p.Mines, p.Safe)[0]
	}
	if s.zoom != (engine.Area{}) {
		p.Zoom = zoomAt(focus.Column-zoomColumns/2, s.View.Size)
	}
	s.countLives(&p)
	file, err := s.image(p)
	text := lines(words.Fill("why.title", locale.Args{"Cell": fatal.String()}), narrate.Why(words, why))
	return discord.Message{Content: text, File: file, Private: true}, err
}
