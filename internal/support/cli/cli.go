// Package cli holds what every subcommand shares: its streams, and how wrong
// use is told from failure.
package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
)

// Streams are a command's standard streams.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// UsageError is wrong use of a command, which exits with status 2.
type UsageError string

func (e UsageError) Error() string { return string(e) }

// Usagef formats a UsageError.
func Usagef(format string, args ...any) error {
	return UsageError(fmt.Sprintf(format, args...))
}

// Parse reads flags wherever they stand, and returns up to maxArgs other
// arguments. For --help it prints usage and the flags to out, and returns
// flag.ErrHelp.
func Parse(flags *flag.FlagSet, usage string, args []string, maxArgs int, out io.Writer) ([]string, error) {
	flags.SetOutput(io.Discard)
	var rest []string
	for {
		err := flags.Parse(args)
		if errors.Is(err, flag.ErrHelp) {
			return nil, printHelp(flags, usage, out)
		}
		if err != nil {
			return nil, UsageError(err.Error())
		}
		if flags.NArg() == 0 {
			return rest, nil
		}
		if len(rest) == maxArgs {
			return nil, Usagef("unexpected argument %q", flags.Arg(0))
		}
		rest, args = append(rest, flags.Arg(0)), flags.Args()[1:]
	}
}

func printHelp(flags *flag.FlagSet, usage string, out io.Writer) error {
	if _, err := fmt.Fprintln(out, usage); err != nil {
		return err
	}
	flags.SetOutput(out)
	flags.PrintDefaults()
	return flag.ErrHelp
}
