package bot

import (
	"errors"

	"github.com/minesweeper/minesweeper/bot/internal/delivery"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/internal/play"
)

// withAid asks first where an aid has a price.
func (b *Bot) withAid(r *request, ask screen.Pane, give func(play.Request, uint64, bool) (play.Turn, error)) (reply, error) {
	return b.onMeantGame(r, func(r *request, game play.Snapshot) (reply, error) {
		turn, err := give(r.who, game.ID, r.path.Arg == screen.Confirmed)
		if errors.Is(err, play.ErrConfirm) {
			return b.show(r, play.Turn{Snapshot: game}, showing{pane: ask})
		} else if err == nil && turn.Hint != nil {
			turn = b.followFocus(r, turn)
		}
		return b.showResult(r, showing{})(turn, err)
	})
}

func (b *Bot) hint(r *request) (reply, error) { return b.withAid(r, screen.HintPane, b.games.Hint) }

func (b *Bot) odds(r *request) (reply, error) { return b.withAid(r, screen.OddsPane, b.games.Odds) }

func (b *Bot) undo(r *request) (reply, error) {
	confirmed := r.path.Arg == screen.Confirmed
	turn, err := b.games.Undo(r.who, r.path.Game, confirmed)
	if errors.Is(err, play.ErrConfirm) {
		return post(screen.ConfirmUndo(r.words, r.path.Game))
	} else if err != nil {
		return b.showRefusal(r, err)
	}
	// The question stands below the lost board, which may be far up the channel by now.
	out, err := b.show(r, b.followFocus(r, turn), showing{anew: confirmed})
	if confirmed {
		out.before = &delivery.Reply{Message: screen.Notice(r.words.Say("note.goes-on")), InPlace: true}
	}
	return out, err
}
