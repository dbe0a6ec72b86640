package bot

import (
	"errors"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/delivery"
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
)

// madeElsewhere picks the changes that no answer in chat has shown.
func madeElsewhere(change play.Change) bool {
	return change.Game.ID != 0 && (change.By.Input != match.Chat || change.By.Player == 0)
}

// followChange is slower for a lone player, who is looking at the tap board and not at the message, until their game ends.
func (b *Bot) followChange(change play.Change) {
	if change.Game.Discarded {
		b.inHand.Go(func() { b.removeBoards(change.Game.ID) })
		return
	}
	every := b.followEvery
	if !change.Game.HasOthers() && !change.Game.Over() {
		every *= 5
	}
	b.follow(change.Game, every, true)
}

// follow brings the game's other boards up to date. evenAfterRestart looks up the
// public board where the game began.
func (b *Bot) follow(game play.Snapshot, every time.Duration, evenAfterRestart bool) {
	id := game.ID
	f := delivery.Follow{Game: id, Revision: game.Revision, Every: every}
	if evenAfterRestart && !game.Private {
		f.Stored = delivery.Copy{Channel: discord.ID(game.Channel), V2: screen.IsV2(game)}
	}
	f.Draw = func(target delivery.Copy) (*delivery.Drawing, error) {
		latest, err := b.games.Game(id)
		if errors.Is(err, play.ErrGone) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		board := b.boardOf(play.Turn{Snapshot: latest}, b.games.Now())
		if target.Panel {
			// Where all move at once, an edit would reset the picks that the panel is there to keep.
			if latest.Offers(play.OwnControls) {
				return nil, nil
			}
			b.makePanel(&board, match.Player(target.Viewer))
		}
		message, err := board.Message()
		return &delivery.Drawing{Message: message, Revision: latest.Revision}, err
	}
	b.courier.Follow(f)
}
