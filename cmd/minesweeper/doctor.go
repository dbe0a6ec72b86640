package main

import (
	"context"
	"errors"
	"flag"
	"strconv"

	"github.com/minesweeper/minesweeper/cmd/minesweeper/internal/doctor"
	"github.com/minesweeper/minesweeper/internal/support/cli"
)

const doctorUsage = `Usage: minesweeper doctor [--channel ID]

Checks whether the bot will work, and gives the fix for each fault. It exits 1 if
the bot could not work. It changes nothing, and may run while the bot does. Run
it in the bot's folder, as the bot's user.
`

func (env environment) doctor(ctx context.Context, args []string, streams cli.Streams) error {
	flags := flag.NewFlagSet("doctor", flag.ContinueOnError)
	var channel uint64
	flags.Func("channel", "also post one of every kind of screen in the channel with this `ID`, and delete them", func(id string) (err error) {
		if channel, err = strconv.ParseUint(id, 10, 64); err != nil || channel == 0 {
			return errors.New("an ID is all digits; with Discord's Developer Mode on, right-click the channel and choose Copy Channel ID")
		}
		return nil
	})
	if _, err := cli.Parse(flags, doctorUsage, args, 0, streams.Out); err != nil {
		return err
	}
	return doctor.Run(ctx, env, dotEnv, streams.Out, doctor.Discord(channel, streams.Out), doctor.TapBoard)
}
