package main

import (
	"context"
	"flag"

	"github.com/minesweeper/minesweeper/internal/cli"
	"github.com/minesweeper/minesweeper/internal/doctor"
)

const doctorUsage = `Usage: minesweeper doctor

Checks whether the bot will work, and gives the fix for each fault. It exits 1 if
the bot could not work. It changes nothing, and may run while the bot does. Run
it in the bot's folder, as the bot's user.
`

func (env environment) doctor(ctx context.Context, args []string, streams cli.Streams) error {
	flags := flag.NewFlagSet("doctor", flag.ContinueOnError)
	if _, err := cli.Parse(flags, doctorUsage, args, 0, streams.Out); err != nil {
		return err
	}
	return doctor.Run(ctx, env, dotEnv, streams.Out)
}
