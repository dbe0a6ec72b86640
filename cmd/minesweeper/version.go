package main

import (
	"context"
	"flag"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/minesweeper/minesweeper/internal/support/cli"
)

func printVersion(_ context.Context, args []string, streams cli.Streams) error {
	const usage = "Usage: minesweeper version\n\nPrints the release, and the Go version and system that it was built for."
	if _, err := cli.Parse(flag.NewFlagSet("version", flag.ContinueOnError), usage, args, 0, streams.Out); err != nil {
		return err
	}
	_, err := fmt.Fprintf(streams.Out, "minesweeper %s %s %s/%s\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}

// version is the tag or commit that Go stamped on the build.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
