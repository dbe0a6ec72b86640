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
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
	"github.com/minesweeper/minesweeper/render"
	"github.com/minesweeper/minesweeper/storage"
)

func (s *scene) theme() render.Theme { return render.Theme(s.Preferences.Theme) }

// picture must follow controls, which decides the cells that stand out.
func (s *scene) picture() render.Picture {
	p := render.Picture{
		View: s.View, Theme: s.theme(), Status: pictureStatus(s.State), Seconds: s.seconds(), Zoom: s.zoom,
		Last: narrate.LastCells(s.Snapshot), Safe: s.hintedSafe(), Odds: s.Odds,
		Fresh: narrate.FreshCells(s.Snapshot), Compact: true, Quiet: isLarge(s.View.Size),
	}
	s.addScore(&p, s.Standing)
	if s.Over() {
		if p.Quiet {
			p.Listed = narrate.Named(s.View.Size, markdown(s.story.Ending()))
		}
		return p
	}
	if s.look.Controls == storage.Buttons && s.reach != whole(s.View.Size) {
		p.Window = s.reach
	}
	if p.Quiet {
		p.Listed = s.listed
	}
	p.Mines, p.WrongFlags = s.hintedMines(), s.WrongFlags()
	if s.Hint != nil {
		p.Clues = clues(*s.Hint)
	}
	if s.Rules.Judged() {
		s.markPuzzle(&p)
	}
	return p
}

// addScore gives a picture a duel's claims, or the lives that are left.
func (s *scene) addScore(p *render.Picture, standing match.Standing) {
	p.Duel, p.Claims = s.Rules.InTurns(), standing.Claims
	s.addLives(p)
}

func (s *scene) addLives(p *render.Picture) {
	if s.Settings.SpareLives == 0 {
		return
	}
	p.MaxLives, p.Lives = s.Settings.SpareLives+1, s.Lives
	if p.Status != engine.Lost { // it may be an earlier position, which had more
		p.Lives = max(0, p.MaxLives-p.View.Count(engine.Mine))
	}
}

// isLarge reports whether a picture has too many cells to name them all.
func isLarge(size engine.Size) bool { return max(size.Columns, size.Rows) > 12 }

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
