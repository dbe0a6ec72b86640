package bot

import (
	"errors"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
)

// resign also withdraws a challenge. Its button is only ever offered as the answer to a question.
func (b *Bot) resign(r *request) (reply, error) {
	return b.onMeantGame(r, func(r *request, game play.Snapshot) (reply, error) {
		if r.path.Verb == screen.Choose && game.State == match.Running && !game.Rules.Shared() {
			return post(screen.ConfirmResign(r.words, game)) // picking a game is not yet giving it up
		}
		turn, err := b.games.Resign(r.who, game.ID, r.path.Verb == screen.Resign)
		if errors.Is(err, play.ErrConfirm) {
			return post(screen.ConfirmResign(r.words, game))
		}
		return b.showResult(r, showing{})(turn, err)
	})
}

// askResign asks in private where others use the board, lest one of them answer.
func (b *Bot) askResign(r *request, turn play.Turn) (reply, error) {
	if !turn.HasOthers() {
		return b.show(r, turn, showing{pane: screen.ResignPane})
	}
	if _, err := b.games.Resign(r.who, turn.ID, false); !errors.Is(err, play.ErrConfirm) {
		return b.showRefusal(r, err)
	}
	return post(screen.ConfirmResign(r.words, turn.Snapshot))
}
