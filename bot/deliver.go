package bot

import (
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
)

func (b *Bot) deliver(r *request, out reply) error {
	if out.form != nil {
		return r.answer.form(r.ctx, *out.form, screen.Notice(r.words.Say("refuse.busy")))
	}
	var err error
	if out.inPlace && r.pressed().V2() == out.message.V2 {
		err = b.updateInPlace(r, out)
	} else {
		err = b.postAnew(r, out)
	}
	if err == nil && out.aside != nil {
		_, err = r.answer.post(r.ctx, *out.aside, false)
	}
	return err
}

func (b *Bot) updateInPlace(r *request, out reply) error {
	err := r.answer.update(r.ctx, out.message)
	if out.game == 0 {
		return err
	}
	b.updates.sent(r, out, err == nil)
	if discord.IsMessageGone(err) {
		b.boards.forget(pressedPlace(r, out), r.pressed().ID)
		out.inPlace = false
		return b.postAnew(r, out)
	} else if err == nil {
		b.boards.refresh(r, out)
	}
	return err
}

// postAnew also stands in for an update between a legacy and a V2 message, which Discord does not allow both ways.
func (b *Bot) postAnew(r *request, out reply) error {
	if out.inPlace {
		out.message.Private = r.pressedPrivately()
		if err := r.answer.acknowledge(r.ctx); err != nil {
			return err
		}
	}
	posted, err := r.answer.post(r.ctx, out.message, out.game != 0)
	if err != nil {
		return err
	}
	if out.inPlace && b.boards.forget(pressedPlace(r, out), r.pressed().ID) {
		b.logUndelivered("remove a replaced board", b.client.DeleteOriginal(r.ctx, r.interaction.Token()))
	}
	if out.game != 0 {
		b.removeEarlierBoards(r, out, posted)
	}
	return nil
}
