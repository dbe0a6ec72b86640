package bot

import (
	"context"

	"github.com/minesweeper/minesweeper/bot/internal/delivery"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
	"github.com/minesweeper/minesweeper/storage"
)

// tellOfDamage follows an answer with word of what damage to the database has cost the player, if anything.
func (b *Bot) tellOfDamage(ctx context.Context, r *request) {
	err := b.games.TellDamage(r.player(), func(lost storage.Damage) error {
		_, err := r.answer.Send(ctx, delivery.Reply{Message: screen.Notice(narrate.Damage(r.words, lost))})
		return err
	})
	b.courier.LogFailure("tell a player of a lost record", err)
}
