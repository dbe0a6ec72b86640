package bot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/render"
	"github.com/minesweeper/minesweeper/storage"
)

// ownLinkSample is the one sample that holds a setting of the host's.
const ownLinkSample = "the link to your tap board"

// sampleScreens draws one of every kind of screen from made-up data. The first has no picture,
// so that its refusal tells a channel that takes nothing from one that takes no files.
func sampleScreens(ctx context.Context, app discord.Application, art render.EmojiSet, tapBoardURL string) ([]screen.Sample, error) {
	words := locale.For("en-US")
	boards, err := screen.BoardSamples(ctx, words, art, time.Now())
	samples := append([]screen.Sample{
		{Name: "the help", Message: screen.Help(words, app)},
		{Name: "the commands", Message: screen.CommandsHelp.Message(words, app)},
		{Name: "the settings", Message: screen.Settings(words, storage.Preferences{})},
		{Name: "a confirmation", Message: screen.ConfirmForget(words, 0)},
	}, boards...)
	add := func(kind string, messages []discord.Message) {
		for i, message := range messages {
			samples = append(samples, screen.Sample{Name: fmt.Sprintf("%s screen %d", kind, i+1), Message: message})
		}
	}
	add("leaderboard", screen.TableSamples(words))
	add("statistics", screen.StatsSamples(words))
	if tapBoardURL != "" {
		samples = append(samples, screen.Sample{Name: ownLinkSample, Message: screen.TapLinkSample(words, tapBoardURL)})
	}
	solved, failure := screen.SolveSamples(words)
	add("solve", solved)
	add("race", screen.RaceSamples(words))
	add("set-up", screen.SetupSamples(words))
	return samples, errors.Join(err, failure)
}
