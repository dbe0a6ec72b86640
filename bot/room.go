package bot

import (
	"context"
	"errors"
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/delivery"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/internal/play"
)

// needsRoom is a request for a game that waits for its player to give up another.
// A restart loses it, and they ask again.
type needsRoom struct {
	request *request
	handle  handler
}

// makingRoom wraps a handler that can start a game, and asks which to give up if the player has too many.
func makingRoom(handle handler) handler {
	return func(b *Bot, r *request) (reply, error) {
		out, err := handle(b, r)
		full, isFull := errors.AsType[*play.TooManyGames](err)
		if !isFull {
			return out, err
		}
		b.needRoom.Update(r.player(), func(waiting *needsRoom) { *waiting = needsRoom{r, handle} })
		return reply{message: screen.WhichToGiveUp(r.words, full.Choices, r.who.ID), refused: true}, nil
	}
}

// giveUp answers the question of makingRoom, by making the waiting request again.
func (b *Bot) giveUp(r *request) (reply, error) {
	var waiting needsRoom
	b.needRoom.Update(r.player(), func(stored *needsRoom) {
		if stored.request != nil && strconv.FormatUint(stored.request.who.ID, 10) == r.path.Arg {
			waiting, *stored = *stored, needsRoom{}
		}
	})
	picks := r.interaction.Data.Values
	if len(picks) == 0 {
		return replace(screen.Notice(r.words.Say("room.kept")))
	}
	if waiting.request == nil {
		return replace(screen.Notice(r.words.Say("room.ask-again")))
	}
	again := *waiting.request
	again.ctx, again.replyCtx, again.answer = r.ctx, r.replyCtx, r.answer
	again.who.ID, again.who.At = r.who.ID, r.who.At
	again.who.GiveUp, _ = strconv.ParseUint(picks[0], 10, 64) // no game has the ID zero
	out, err := makingRoom(waiting.handle)(b, &again)
	if err == nil && !out.refused {
		out.inPlace, out.before = false, &delivery.Reply{Message: screen.Notice(r.words.Say("room.given-up")), InPlace: true}
	}
	return out, err
}

// removeBoards deletes the messages that show a discarded game, which would otherwise look live.
func (b *Bot) removeBoards(game uint64) {
	ctx, cancel := context.WithTimeout(context.Background(), longestTurn)
	defer cancel()
	b.courier.RemoveElsewhere(ctx, game, 0)
}
