package bot

import (
	"fmt"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/storage"
)

// sample is a screen for Diagnose to post. Its name completes "Discord refused …".
type sample struct {
	name    string
	message discord.Message
}

// sampleScreens draws screens from made-up data. The first has no picture, so
// that its refusal tells a channel that takes nothing from one that takes no files.
func sampleScreens(app discord.Application) ([]sample, error) {
	words := locale.For("en-US")
	stats, err := screen.Stats(words, "Sample", match.Career{}, "", 0)
	if err != nil {
		return nil, fmt.Errorf("draw the statistics: %w", err)
	}
	return []sample{
		{"the help", screen.Help(words, app)},
		{"the settings", screen.Settings(words, storage.Preferences{})},
		{"a confirmation", screen.ConfirmForget(words, 0)},
		{"the statistics", stats},
	}, nil
}
