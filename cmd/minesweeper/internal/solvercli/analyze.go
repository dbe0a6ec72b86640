package solvercli

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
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
boards copied from a chat. Text that does not give its total of mines needs --mines.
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
	if !isSet(flags, "mines") {
		*mines = noCount
	} else if *mines < 1 {
		return cli.Usagef("--mines is %d, but must be at least 1", *mines)
	}
	view, err := readPosition(ctx, files, streams.In, *mines)
	if err != nil {
		return err
	}
	found, err := examine(view)
	if err != nil {
		return err
	}
	if *pngPath != "" {
		if err := writeHeatMap(*pngPath, found); err != nil {
			return fmt.Errorf("write the heat map: %w", err)
		}
	}
	if *asJSON {
		return json.NewEncoder(streams.Out).Encode(found.report())
	}
	_, err = io.WriteString(streams.Out, found.text())
	return err
}

type findings struct {
	solver.Analysis
	view engine.View
	best *solver.Guess // nil when no safe cell is left to open
}

func examine(view engine.View) (findings, error) {
	analysis, err := solver.Analyze(view)
	if err != nil {
		return findings{}, err
	}
	best, err := solver.BestMove(view)
	if errors.Is(err, engine.ErrGameOver) {
		return findings{analysis, view, nil}, nil
	}
	return findings{analysis, view, &best}, err
}

func (f findings) wrongFlags() []engine.Cell {
	var wrong []engine.Cell
	for _, c := range f.Safe {
		if f.view.At(c) != engine.Covered {
			wrong = append(wrong, c)
		}
	}
	return wrong
}

func (f findings) text() string {
	text := "Safe: " + list(f.Safe) + "\nMines: " + list(f.Mines) + "\n"
	if wrong := f.wrongFlags(); len(wrong) > 0 {
		text += "Wrong flags: " + list(wrong) + "\n"
	}
	switch {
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
	Mines           int         `json:"mines"`
	SafeCells       []string    `json:"safe_cells"`
	MineCells       []string    `json:"mine_cells"`
	WrongFlags      []string    `json:"wrong_flags"`
	BestMove        *moveReport `json:"best_move"`
	MineProbability []*float64  `json:"mine_probability"`
}

type moveReport struct {
	Cell string  `json:"cell"`
	Risk float64 `json:"risk"`
}

func (f findings) report() analysisReport {
	r := analysisReport{
		Width: f.view.Columns, Height: f.view.Rows, Mines: f.view.Mines,
		SafeCells: names(f.Safe), MineCells: names(f.Mines), WrongFlags: names(f.wrongFlags()),
		MineProbability: make([]*float64, len(f.Probability)),
	}
	if f.best != nil {
		r.BestMove = &moveReport{f.best.Cell.String(), f.best.Risk}
	}
	for i, tile := range f.view.Tiles {
		if !tile.IsOpen() {
			r.MineProbability[i] = &f.Probability[i]
		}
	}
	return r
}
