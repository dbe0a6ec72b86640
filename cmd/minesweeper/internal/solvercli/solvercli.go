// Package solvercli holds the subcommands that put the solver on the command
// line: analyze, generate, puzzle and autoplay.
package solvercli

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/support/cli"
)

const levelNames = "mini, beginner, intermediate or expert"

func parseLevel(name string) (engine.Level, error) {
	level := engine.Level(strings.ToLower(name))
	if !slices.Contains(engine.Levels(), level) {
		return "", cli.Usagef("unknown level %q: choose %s", name, levelNames)
	}
	return level, nil
}

func isSet(flags *flag.FlagSet, name string) bool {
	set := false
	flags.Visit(func(f *flag.Flag) { set = set || f.Name == name })
	return set
}

// seedOrRandom gives --seed, or else a fresh seed small enough for any JSON reader.
func seedOrRandom(flags *flag.FlagSet, seed uint64) uint64 {
	if isSet(flags, "seed") {
		return seed
	}
	return rand.Uint64N(1 << 53)
}

// randomFor gives each board of a run its own stream, so that a result does
// not depend on which core played which board.
func randomFor(seed uint64, board int) *rand.Rand {
	mixer := rand.NewPCG(seed, uint64(board))
	return rand.New(rand.NewPCG(mixer.Uint64(), mixer.Uint64()))
}
