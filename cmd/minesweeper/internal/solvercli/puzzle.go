package solvercli

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/support/cli"
)

const puzzleUsage = `Usage: minesweeper puzzle [--rating N] [--pattern KEY] [--count N] [--seed S] [--json]
Deals 5x5 puzzles. Each is printed as position text, in which some cell is provably safe.
With --pattern, each opens on that pattern, and is a short drill unless --rating is given too.
`

type dealtPuzzle struct {
	Width    int      `json:"width"`
	Height   int      `json:"height"`
	Rows     []string `json:"rows"`
	Position string   `json:"position"`
	Rating   int      `json:"rating"`
	Cruxes   int      `json:"cruxes"`
	Deep     int      `json:"deep"`
	// Pattern and Numbers are those of the first position's proof.
	Pattern solver.Pattern `json:"pattern"`
	Numbers []string       `json:"numbers"`
}

// Puzzle runs the puzzle subcommand.
func Puzzle(ctx context.Context, args []string, streams cli.Streams) error {
	flags := flag.NewFlagSet("puzzle", flag.ContinueOnError)
	rating := flags.Int("rating", 1350, fmt.Sprintf("how hard, from %d to %d", solver.LowestRating, solver.HighestRating))
	key := flags.String("pattern", "", "the pattern to open on: "+patternKeys())
	count := flags.Int("count", 1, "how many puzzles")
	seedFlag := flags.Uint64("seed", 0, "the same seed deals the same puzzles (default random)")
	asJSON := flags.Bool("json", false, "print one JSON object a line, with the mines")
	if _, err := cli.Parse(flags, puzzleUsage, args, 0, streams.Out); err != nil {
		return err
	}
	if *rating < solver.LowestRating || *rating > solver.HighestRating {
		return cli.Usagef("--rating is %d, but must be from %d to %d", *rating, solver.LowestRating, solver.HighestRating)
	}
	if *count < 1 {
		return cli.Usagef("--count is %d, but must be at least 1", *count)
	}
	grade, opening := solver.GradeFor(*rating), solver.Pattern(*key)
	switch {
	case !isSet(flags, "pattern"):
	case !opening.IsKnown():
		return cli.Usagef("--pattern is %q, but must be one of %s", *key, patternKeys())
	case !isSet(flags, "rating"):
		grade = opening.DrillGrade()
	case !grade.Allows(opening):
		return cli.Usagef("no puzzle rated %d opens on %s; try --rating %d, or leave it out", *rating, opening, opening.DrillGrade().Rating())
	}
	seed := seedOrRandom(flags, *seedFlag)
	for i := range *count {
		p, err := dealPuzzle(ctx, randomFor(seed, i), grade, opening)
		if err != nil {
			return err
		}
		if *asJSON {
			err = json.NewEncoder(streams.Out).Encode(p)
		} else {
			_, err = fmt.Fprintf(streams.Out, "%s\n\n", p.Position)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func patternKeys() string {
	var keys []string
	for _, p := range solver.Patterns() {
		keys = append(keys, string(p))
	}
	return strings.Join(keys, ", ")
}

func dealPuzzle(ctx context.Context, r *rand.Rand, grade solver.Grade, opening solver.Pattern) (dealtPuzzle, error) {
	p, err := solver.DealPuzzleOn(ctx, r, grade, opening)
	if err != nil {
		return dealtPuzzle{}, err
	}
	shown, err := match.NewPuzzle(match.Puzzle, 0, p.Layout, match.Setup{Open: p.Open}, time.Time{})
	if err != nil {
		return dealtPuzzle{}, err
	}
	view := shown.View()
	proof, err := solver.ProveSafe(view)
	if err != nil {
		return dealtPuzzle{}, err
	}
	return dealtPuzzle{
		Width: view.Columns, Height: view.Rows, Rows: mineRows(p.Layout), Position: strings.TrimSpace(view.Text("")),
		Rating: p.Rating(), Cruxes: p.Cruxes, Deep: p.Deep, Pattern: proof.Pattern, Numbers: names(proof.Numbers),
	}, nil
}
