package solvercli

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/support/cli"
)

const generateUsage = `Usage: minesweeper generate [--level L | --columns C --rows R --mines M] [--board no-guess|hard] [--count N] [--seed S] [--json]

Deals boards that logic alone clears from a random start cell.
`

// Generate runs the generate subcommand.
func Generate(ctx context.Context, args []string, streams cli.Streams) error {
	flags := flag.NewFlagSet("generate", flag.ContinueOnError)
	level := flags.String("level", string(engine.Beginner), levelNames)
	var custom engine.Spec
	flags.IntVar(&custom.Columns, "columns", 0, fmt.Sprintf("a custom board's columns, %d to %d", engine.MinSide, engine.MaxColumns))
	flags.IntVar(&custom.Rows, "rows", 0, fmt.Sprintf("a custom board's rows, %d to %d", engine.MinSide, engine.MaxRows))
	flags.IntVar(&custom.Mines, "mines", 0, "a custom board's mines")
	kind := flags.String("board", string(match.NoGuess), "no-guess, or hard for a board with a guaranteed number of cruxes")
	count := flags.Int("count", 1, "how many boards")
	seedFlag := flags.Uint64("seed", 0, "the same seed deals the same boards (default random)")
	asJSON := flags.Bool("json", false, "print one JSON object a line")
	if _, err := cli.Parse(flags, generateUsage, args, 0, streams.Out); err != nil {
		return err
	}
	spec, least3BV, err := chooseBoard(flags, *level, custom)
	if err != nil {
		return err
	}
	if *count < 1 {
		return cli.Usagef("--count is %d, but must be at least 1", *count)
	}
	deal := func(r *rand.Rand, start engine.Cell) (engine.Layout, error) {
		return solver.Deal(ctx, r, spec, start, least3BV)
	}
	switch match.Board(strings.ToLower(*kind)) {
	case match.NoGuess:
	case match.Hard:
		deal = func(r *rand.Rand, start engine.Cell) (engine.Layout, error) {
			return solver.DealGraded(ctx, r, spec, start, least3BV, solver.HardGrade(spec))
		}
	default:
		return cli.Usagef("unknown board %q: choose no-guess or hard", *kind)
	}
	seed := seedOrRandom(flags, *seedFlag)
	for i := range *count {
		board, err := dealFromAnywhere(randomFor(seed, i), spec, deal)
		if errors.Is(err, solver.ErrNoBoard) && strings.EqualFold(*kind, string(match.Hard)) {
			return fmt.Errorf("found no hard board of %v; try another size or number of mines, or leave out --board", spec)
		} else if err != nil {
			return err
		}
		if err := board.write(streams.Out, *asJSON); err != nil {
			return err
		}
	}
	return nil
}

// chooseBoard gives the board that the flags ask for, and its least 3BV.
func chooseBoard(flags *flag.FlagSet, levelName string, custom engine.Spec) (engine.Spec, int, error) {
	var missing []string
	sizeFlags := []string{"columns", "rows", "mines"}
	for _, name := range sizeFlags {
		if !isSet(flags, name) {
			missing = append(missing, "--"+name)
		}
	}
	switch {
	case len(missing) == len(sizeFlags):
		level, err := parseLevel(levelName)
		return level.Spec(), level.Least3BV(), err
	case isSet(flags, "level"):
		return custom, 0, cli.Usagef("give either --level, or --columns, --rows and --mines")
	case len(missing) > 0:
		return custom, 0, cli.Usagef("a custom board also needs %s", strings.Join(missing, " and "))
	}
	if err := custom.Validate(); err != nil {
		return custom, 0, cli.UsageError(err.Error())
	}
	return custom, 0, nil
}

type dealtBoard struct {
	Width   int      `json:"width"`
	Height  int      `json:"height"`
	Rows    []string `json:"rows"`
	ThreeBV int      `json:"bbbv"`
	Start   string   `json:"start"`
	Cruxes  int      `json:"cruxes"`
	Deep    int      `json:"deep"`
	spec    engine.Spec
}

// dealFromAnywhere starts from a random cell. A crowded board may have room
// for an opening only at an edge or a corner, so those are tried next.
func dealFromAnywhere(r *rand.Rand, spec engine.Spec, deal func(*rand.Rand, engine.Cell) (engine.Layout, error)) (dealtBoard, error) {
	random := spec.CellAt(r.IntN(spec.Cells()))
	for _, start := range []engine.Cell{random, {Column: random.Column}, {}} {
		layout, err := deal(r, start)
		if errors.Is(err, solver.ErrNoBoard) {
			continue
		}
		if err != nil {
			return dealtBoard{}, err
		}
		grade, err := solver.GradeOf(layout, start)
		return dealtBoard{spec.Columns, spec.Rows, mineRows(layout), layout.ThreeBV(), start.String(), grade.Cruxes, grade.Deep, spec}, err
	}
	return dealtBoard{}, fmt.Errorf("%w of %v; try another size or number of mines", solver.ErrNoBoard, spec)
}

func mineRows(layout engine.Layout) []string {
	spec := layout.Spec()
	symbols := []byte(strings.Repeat(".", spec.Cells()))
	for _, c := range layout.Mines() {
		symbols[spec.Index(c)] = '*'
	}
	rows := make([]string, spec.Rows)
	for row := range rows {
		rows[row] = string(symbols[row*spec.Columns:][:spec.Columns])
	}
	return rows
}

func (b dealtBoard) write(out io.Writer, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(out).Encode(b)
	}
	_, err := fmt.Fprintf(out, "%v Start at %s. 3BV %d.\n%s\n\n", b.spec, b.Start, b.ThreeBV, strings.Join(b.Rows, "\n"))
	return err
}
