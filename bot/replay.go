package bot

import (
	"cmp"
	"fmt"

	"github.com/minesweeper/minesweeper/engine/match"
)

// finished lays a table for reading the pressed game, which must be over.
func (b *Bot) finished(r *request) (*table, error) {
	game, err := b.store.Game(r.path.Game)
	if err != nil {
		return nil, fmt.Errorf("load game %d: %w", r.path.Game, err)
	}
	if !game.Match.Over() || !game.Match.Dealt() {
		return nil, refusal{key: "refuse.not-over"}
	}
	t, err := b.seat(r, game)
	if err != nil {
		return nil, err
	}
	t.Words = r.words
	return t, nil
}

// replay draws one animation at a time and holds no game's lock, so moves never wait for it.
func (b *Bot) replay(r *request) (reply, error) {
	t, err := b.finished(r)
	if err != nil {
		return reply{}, err
	}
	played := t.match.Admits(r.player())
	if !played && (t.Game.Private || t.match.Settings().Mode == match.Daily) {
		return reply{}, notYours(t.match)
	}
	if !take(b.replays) {
		return reply{}, errBusy
	}
	defer func() { <-b.replays }()
	// An onlooker's replay is theirs alone, so that nobody can flood a channel with another's game.
	private := isPrivate(r, t.Game) || r.pressedPrivately() || !played
	if err := r.answer.think(r.ctx, private); err != nil {
		b.logUndelivered("defer a replay", err)
	}
	b.animating.Lock()
	defer b.animating.Unlock()
	const usualLimit, envelope = 10 << 20, 16 << 10
	message, err := t.ReplayMessage(r.ctx, min(usualLimit, cmp.Or(r.interaction.AttachmentSizeLimit, usualLimit))-envelope)
	message.Private = private
	return reply{message: message}, err
}
