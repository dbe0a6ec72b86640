package bot

import (
	"errors"
	"fmt"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/storage"
)

// daily resumes the asker's attempt, shows how today's ended, or starts it.
func (b *Bot) daily(r *request) (reply, error) {
	today := match.DayOf(r.at())
	// One player's requests take turns, so that two at once lead to one attempt.
	defer b.dailyLocks.lock(uint64(r.player()))()
	id, err := b.store.DailyAttempt(r.player(), today)
	switch {
	case err == nil:
		return b.resume(r, id)
	case errors.Is(err, storage.ErrDailyTaken):
		return reply{}, refusal{"refuse.daily-taken", locale.Args{"When": locale.Relative((today + 1).Start())}}
	case !errors.Is(err, storage.ErrNotFound):
		return reply{}, fmt.Errorf("find a daily attempt: %w", err)
	}
	board, err := b.dailyBoard(r, today)
	if err != nil {
		return reply{}, fmt.Errorf("deal the daily: %w", err)
	}
	p, err := b.preferences(r)
	if err != nil {
		return reply{}, err
	}
	m, err := match.NewDaily(r.player(), board.Layout, board.Opening, r.at())
	if err != nil {
		return reply{}, err
	}
	return b.begin(r, newGame(r, m, preferredLook(storage.Look{}, p), true), storage.Look{})
}

// dailyBoard is dealt in secret by the day's first player, so no date or source code predicts it.
func (b *Bot) dailyBoard(r *request, day match.Day) (storage.Daily, error) {
	board, err := b.store.Daily(day)
	if !errors.Is(err, storage.ErrNotFound) {
		return board, err
	}
	spec := engine.Intermediate.Spec()
	board.Opening = b.dealer.anyCell(spec.Size)
	if board.Layout, err = b.dealer.guessFree(r.ctx, engine.Intermediate, spec, board.Opening); err != nil {
		return board, err
	}
	return b.store.PutDaily(day, board)
}

func (b *Bot) share(r *request) (reply, error) {
	t, err := b.finished(r)
	switch {
	case err != nil:
		return reply{}, err
	case t.match.Settings().Mode != match.Daily:
		return reply{}, errUnknownControl
	case !t.match.Admits(r.player()):
		return reply{}, notYours(t.match)
	}
	return post(t.ShareMessage())
}
