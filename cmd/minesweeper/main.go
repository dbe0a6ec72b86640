// Minesweeper runs the Discord bot, and the tools that go with it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/minesweeper/minesweeper/cmd/minesweeper/internal/solvercli"
	"github.com/minesweeper/minesweeper/internal/standin/demo"
	"github.com/minesweeper/minesweeper/internal/support/cli"
)

// dotEnv is looked for in the working directory.
const dotEnv = ".env"

const (
	exitFailure  = 1
	exitWrongUse = 2
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		stop() // a second signal kills
		// Even the last line can block, if nothing reads the log.
		time.AfterFunc(stopLimit+2*time.Second, func() { os.Exit(exitFailure) })
	})
	// A page that comes to point to itself while the bot runs makes bbolt recurse
	// for ever. Crash early, not at 1 GB; the next start then names the page.
	debug.SetMaxStack(64 << 20)
	os.Exit(run(ctx, os.Args[1:], os.Getenv, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}

type command struct {
	name, summary string
	run           func(ctx context.Context, args []string, streams cli.Streams) error
}

// environment gives the commands that read settings their variables.
type environment func(name string) string

func (env environment) commands() []command {
	return []command{
		{"setup", "ask for the token and the tap board's address, and write .env", env.setup},
		{"demo", "play in a browser, with no Discord account", demo.Run},
		{"analyze", "find the safe cells and the odds in a position", solvercli.Analyze},
		{"generate", "deal boards", solvercli.Generate},
		{"puzzle", "deal puzzles", solvercli.Puzzle},
		{"autoplay", "have the solver play games, and count its wins", solvercli.Autoplay},
		{"doctor", "check whether the bot will work, and say how to mend it", env.doctor},
		{"backup", "copy the database of a stopped bot", env.backup},
		{"check", "look for damage in the database, or a backup", env.check},
		{"restore", "put a backup in place of the database", env.restore},
		{"version", "print the release", printVersion},
	}
}

// run is the whole program, and gives its exit status.
func run(ctx context.Context, args []string, getenv func(string) string, streams cli.Streams) int {
	name, work := environment(getenv).dispatch(ctx, args, streams)
	err := boundStop(ctx, nil, work)
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return 0
	}
	if _, wrongUse := errors.AsType[cli.UsageError](err); wrongUse {
		fmt.Fprintf(streams.Err, "%s: %s; see \"%[1]s --help\"\n", name, oneLine(err))
		return exitWrongUse
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	if !errors.Is(err, errLogged) {
		fmt.Fprintf(streams.Err, "%s: %s\n", name, oneLine(err))
	}
	return exitFailure
}

// dispatch gives the work that args ask for, and its name for errors.
func (env environment) dispatch(ctx context.Context, args []string, streams cli.Streams) (name string, work func() error) {
	const program = "minesweeper"
	if len(args) == 0 {
		return program, func() error { return env.serve(ctx, streams) }
	}
	wanted, args := args[0], args[1:]
	switch {
	case asksForHelp(wanted) && (len(args) == 0 || asksForHelp(args[0])):
		return program, func() error { return env.printUsage(streams.Out) }
	case asksForHelp(wanted):
		wanted, args = args[0], []string{"--help"}
	case wanted == "--version", wanted == "-version":
		wanted = "version"
	}
	commands := env.commands()
	i := slices.IndexFunc(commands, func(c command) bool { return c.name == wanted })
	if i < 0 {
		// The word is not repeated, as it may be a token.
		return program, func() error { return cli.Usagef("no such command or option") }
	}
	return program + " " + wanted, func() error { return commands[i].run(ctx, args, streams) }
}

func asksForHelp(word string) bool {
	return slices.Contains([]string{"help", "--help", "-help", "-h"}, word)
}

func (env environment) printUsage(out io.Writer) error {
	usage := `Usage: minesweeper [COMMAND]

With no command, it runs the Discord bot. That needs DISCORD_TOKEN, in the
environment or in a file named .env here, which "minesweeper setup" writes.
.env.example has the other settings.

Commands (each has --help):
`
	for _, c := range env.commands() {
		usage += fmt.Sprintf("  %-9s %s\n", c.name, c.summary)
	}
	_, err := io.WriteString(out, usage)
	return err
}

func oneLine(err error) string { return strings.ReplaceAll(err.Error(), "\n", "; ") }
