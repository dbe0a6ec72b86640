package solvercli

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/read"
	"github.com/minesweeper/minesweeper/internal/support/cli"
)

const analyzeUsage = `Usage: minesweeper analyze [--json] [--mines N] [--png FILE] [FILE]

Prints a position's safe cells, mines and best move. It reads FILE, or standard
input: a line COLUMNSxROWS/MINES, then one line a row, with 0 to 8 for an open
cell, . for a covered one and F for a flag. Flags are not trusted.

  5x3/2
  001..
  0012.
  0001.

It also reads boards with H, #, ? or x for a covered cell, and emoji or spoiler
boards copied from a chat, and screenshots in PNG, JPEG or WebP. Without the
total of mines it gives what the numbers alone prove, and no odds.
`

// Analyze runs the analyze subcommand.
func Analyze(ctx context.Context, args []string, streams cli.Streams) error {
	flags := flag.NewFlagSet("analyze", flag.ContinueOnError)
	asJSON := flags.Bool("json", false, "print JSON, with each cell's mine_probability")
	pngPath := flags.String("png", "", "write the odds as a heat map to `FILE`")
	mines := flags.Int("mines", 0, "the board has `N` mines in all, flagged or not")
	files, err := cli.Parse(flags, analyzeUsage, args, 1, streams.Out)
	if err != nil {
		return err
	}
	if isSet(flags, "png") && *pngPath == "" {
		return cli.Usagef("--png needs a file name")
	}
	if holdsOtherData(*pngPath) {
		return cli.Usagef("--png would write over %s, which is not a PNG; give the heat map a name of its own", *pngPath)
	}
	if isSet(flags, "mines") && *mines < 1 {
		return cli.Usagef("--mines is %d, but must be at least 1", *mines)
	}
	data, name, err := readInput(ctx, files, streams.In)
	if err != nil {
		return err
	}
	position, err := parsePosition(data, *mines)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	found, err := examine(position)
	if err != nil {
		return err
	}
	if *pngPath != "" {
		if err := writeHeatMap(*pngPath, found, data); err != nil {
			return fmt.Errorf("write the heat map: %w", err)
		}
	}
	if *asJSON {
		return json.NewEncoder(streams.Out).Encode(found.report())
	}
	text := found.text()
	if read.IsPicture(data) {
		text = found.asRead() + text
	}
	_, err = io.WriteString(streams.Out, text)
	return err
}

type findings struct {
	solver.Analysis
	position read.Position
	best     *solver.Guess // nil when the board is cleared, or nothing is safe and there are no odds
}

func examine(position read.Position) (findings, error) {
	analysis, err := position.Analyze()
	if err != nil {
		return findings{}, err
	}
	f := findings{Analysis: analysis, position: position}
	if !position.IsComplete() {
		// A cell under a flag takes two moves to open, so it comes last.
		if len(f.Safe) > 0 {
			unflagged := slices.IndexFunc(f.Safe, func(c engine.Cell) bool { return position.At(c) == engine.Covered })
			f.best = &solver.Guess{Cell: f.Safe[max(unflagged, 0)]}
		}
		return f, nil
	}
	best, err := solver.BestMove(position.View)
	if errors.Is(err, engine.ErrGameOver) {
		return f, nil
	}
	f.best = &best
	return f, err
}

func (f findings) wrongFlags() []engine.Cell { return f.position.WrongFlags(f.Analysis) }

// asRead shows what was made of a picture, so that it can be checked.
func (f findings) asRead() string {
	text := f.position.Notation() + "\n"
	if f.position.Turned {
		text += "Turned: the picture's top is on the left\n"
	}
	if f.position.Cut != 0 {
		text += "Cut: " + strings.Join(f.position.Cut.Names(), " ") + "\n"
	}
	return text
}

func (f findings) text() string {
	text := "Safe: " + list(f.Safe) + "\nMines: " + list(f.Mines) + "\n"
	if wrong := f.wrongFlags(); len(wrong) > 0 {
		text += "Wrong flags: " + list(wrong) + "\n"
	}
	switch {
	case f.best == nil && f.position.Cut != 0:
		return text + "Best move: none that the numbers prove; the rest of the board might help\n"
	case f.best == nil && !f.position.IsComplete() && !errors.Is(f.position.Check(), read.ErrWon):
		return text + "Best move: none that the numbers prove; the total of mines might help, so give it with --mines\n"
	case f.best == nil:
		return text + "Best move: none, the board is cleared\n"
	case f.best.Risk == 0:
		return text + fmt.Sprintf("Best move: %v (safe)\n", f.best.Cell)
	}
	// Rounding must not make a guess look certain.
	percent := min(max(100*f.best.Risk, 0.1), 99.9)
	return text + fmt.Sprintf("Best move: %v (%.1f%% risk)\n", f.best.Cell, percent)
}

func list(cells []engine.Cell) string {
	if len(cells) == 0 {
		return "none"
	}
	return strings.Join(names(cells), " ")
}

func names(cells []engine.Cell) []string {
	all := make([]string, len(cells))
	for i, c := range cells {
		all[i] = c.String()
	}
	return all
}

type analysisReport struct {
	Width           int         `json:"width"`
	Height          int         `json:"height"`
	Mines           *int        `json:"mines"`
	SafeCells       []string    `json:"safe_cells"`
	MineCells       []string    `json:"mine_cells"`
	WrongFlags      []string    `json:"wrong_flags"`
	BestMove        *moveReport `json:"best_move"`
	MineProbability []*float64  `json:"mine_probability"`
	Position        []string    `json:"position"`
	Cut             []string    `json:"cut"`
}

type moveReport struct {
	Cell string  `json:"cell"`
	Risk float64 `json:"risk"`
}

func (f findings) report() analysisReport {
	r := analysisReport{
		Width: f.position.Columns, Height: f.position.Rows, Position: f.position.Lines(), Cut: f.position.Cut.Names(),
		SafeCells: names(f.Safe), MineCells: names(f.Mines), WrongFlags: names(f.wrongFlags()),
	}
	if f.position.Mines != 0 {
		r.Mines = &f.position.Mines
	}
	if f.best != nil {
		r.BestMove = &moveReport{f.best.Cell.String(), f.best.Risk}
	}
	for i := range f.Probability {
		odds := &f.Probability[i]
		if f.position.Tiles[i].IsOpen() {
			odds = nil
		}
		r.MineProbability = append(r.MineProbability, odds)
	}
	return r
}
