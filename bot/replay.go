package bot

import (
	"cmp"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/internal/play"
)

var errReplayTooSlow = refusal{key: "refuse.replay-too-slow"}

// replay draws one animation at a time and holds no game's lock, so moves never wait for it.
func (b *Bot) replay(r *request) (reply, error) {
	replay, err := b.games.Replay(r.who, r.path.Game, screen.ReplayFrames)
	if err != nil {
		return reply{}, err
	}
	// An onlooker's replay is theirs alone, so that nobody can flood a channel with another's game.
	return b.animate(r, replay, b.games.ShownPrivately(r.who, replay.Game) || r.pressedPrivately() || !replay.Game.Admits(r.player()))
}

func (b *Bot) animate(r *request, replay play.Replay, private bool) (reply, error) {
	release, admitted := b.replays.take(r.player())
	if !admitted && b.replays.holds(r.player()) {
		return reply{}, refusal{key: "refuse.replay-under-way"}
	} else if !admitted {
		return reply{}, errBusy
	}
	defer release()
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
	message, err := screen.Animation(r.ctx, r.words, replay, min(usualLimit, cmp.Or(r.interaction.AttachmentSizeLimit, usualLimit))-envelope)
	if err != nil && r.ctx.Err() != nil {
		return reply{}, errReplayTooSlow
	}
	message.Private = private
	return reply{message: message}, err
}
