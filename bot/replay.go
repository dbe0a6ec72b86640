package bot

import (
	"cmp"
	"fmt"

	"github.com/minesweeper/minesweeper/engine/match"
)

var errReplayTooSlow = refusal{key: "refuse.replay-too-slow"}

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
	release, admitted := b.replays.take(r.player())
	if !admitted && b.replays.holds(r.player()) {
		return reply{}, refusal{key: "refuse.replay-under-way"}
	} else if !admitted {
		return reply{}, errBusy
	}
	defer release()
	// An onlooker's replay is theirs alone, so that nobody can flood a channel with another's game.
	private := isPrivate(r, t.Game) || r.pressedPrivately() || !played
	if err := r.answer.Think(r.replyCtx, private); err != nil {
		b.courier.LogFailure("defer a replay", err)
	}
	select {
	case b.animating <- struct{}{}:
		defer func() { <-b.animating }()
	case <-r.ctx.Done():
		return reply{}, errReplayTooSlow
	}
	const usualLimit, envelope = 10 << 20, 16 << 10
	message, err := t.ReplayMessage(r.ctx, min(usualLimit, cmp.Or(r.interaction.AttachmentSizeLimit, usualLimit))-envelope)
	if err != nil && r.ctx.Err() != nil {
		return reply{}, errReplayTooSlow
	}
	message.Private = private
	return reply{message: message}, err
}
