package bot

import "github.com/minesweeper/minesweeper/bot/internal/screen"

func (b *Bot) tapWarmUp(r *request) (reply, error) {
	warmUp := screen.WarmUp{Words: r.words, Art: b.emoji()}
	var err error
	if warmUp.Position, warmUp.Tapped, err = screen.WarmUpTap(r.path.Arg); err != nil {
		return reply{}, errUnknownControl
	}
	if warmUp.Turn, warmUp.Pattern, err = warmUp.Position.Tap(warmUp.Tapped); err != nil {
		return reply{}, err
	}
	return reply{message: warmUp.Answer(), inPlace: r.pressedPrivately()}, nil
}
