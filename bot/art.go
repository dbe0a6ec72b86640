package bot

import (
	"context"
	"fmt"
	"reflect"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/render"
)

var artFeature = feature{run: (*Bot).keepArt}

// artTiming paces the looks at the application's emoji.
type artTiming struct {
	// least is the pause after any look. It doubles with each failure in a row.
	least time.Duration
	// most bounds the pause. Discord refuses a deleted emoji only on a button, so one in text is found by looking.
	most time.Duration
}

// keepArt sees that Discord has all of our emoji. Until it does, boards are drawn in Unicode's.
func (b *Bot) keepArt(ctx context.Context) {
	if !b.uploadsArt {
		return
	}
	wait := func(pause time.Duration, wake <-chan struct{}) {
		select {
		case <-ctx.Done():
		case <-wake:
		case <-time.After(pause):
		}
	}
	for pause := b.artTiming.least; ctx.Err() == nil; {
		if err := b.uploadMissingArt(discord.Background(ctx)); err == nil {
			pause = b.artTiming.least
			wait(pause, nil)
			wait(b.artTiming.most-pause, b.artRefused)
		} else if ctx.Err() == nil {
			b.log.Warn("upload our emoji; boards use Unicode's while any is missing", "error", err, "retry_in", pause)
			wait(pause, nil)
			pause = min(2*pause, b.artTiming.most)
		}
	}
}

// uploadMissingArt leaves other emoji alone, since messages from an earlier release may show them.
func (b *Bot) uploadMissingArt(ctx context.Context) error {
	present, err := b.client.Emoji(ctx, b.app)
	if err != nil {
		return err
	}
	ids := map[string]string{}
	for _, emoji := range present {
		ids[emoji.Name] = emoji.ID.String()
	}
	for _, art := range render.Artworks() {
		if ids[art.Name] != "" {
			continue
		}
		b.art.Store(nil)
		png, err := art.PNG()
		if err != nil {
			return fmt.Errorf("draw the emoji %s: %w", art.Name, err)
		}
		made, err := b.client.CreateEmoji(ctx, b.app, art.Name, png)
		if err != nil {
			return err
		}
		ids[art.Name] = made.ID.String()
	}
	b.art.Store(new(render.NewEmojiSet(ids)))
	if uploaded := len(ids) - len(present); uploaded > 0 {
		b.log.Info("uploaded our emoji", "count", uploaded)
	}
	return nil
}

// dropArt gives a message that Discord refused for an unknown emoji in Unicode's, and has ours looked over.
func (b *Bot) dropArt(refused discord.Message) discord.Message {
	plain := screen.InUnicode(refused)
	if !reflect.DeepEqual(plain, refused) {
		b.art.Store(nil)
		select {
		case b.artRefused <- struct{}{}:
		default:
		}
	}
	return plain
}
