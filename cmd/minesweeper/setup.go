package main

import (
	"context"
	"flag"
	"fmt"

	"github.com/minesweeper/minesweeper/cmd/minesweeper/internal/setup"
	"github.com/minesweeper/minesweeper/internal/support/cli"
)

const setupUsage = `Usage: minesweeper setup

Asks for the bot's token and how players will reach the tap board, and writes
the answers to .env in this folder. It keeps the file's other lines. It then
makes doctor's checks, and prints the link that adds the bot to Discord.
`

func (env environment) setup(ctx context.Context, args []string, streams cli.Streams) error {
	if _, err := cli.Parse(flag.NewFlagSet("setup", flag.ContinueOnError), setupUsage, args, 0, streams.Out); err != nil {
		return err
	}
	if err := setup.Run(ctx, env, dotEnv, setup.NewDialogue(streams.In, streams.Out)); err != nil {
		return err
	}
	_, err := fmt.Fprintln(streams.Out, "\nTo start the bot, run this program in this folder, with no command.")
	return err
}
