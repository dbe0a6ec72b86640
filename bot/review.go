package bot

import (
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
)

var reviewFeature = feature{
	commands:  func() []discord.Command { return []discord.Command{command("games", "command.games")} },
	onCommand: map[string]handler{"games": (*Bot).listGames},
	onControl: map[screen.Verb]handler{
		screen.ListGames: (*Bot).listGames,
		screen.Review:    (*Bot).review,
		screen.Why:       (*Bot).why,
		screen.TryMoment: (*Bot).tryMoment,
		screen.Practise:  makingRoom((*Bot).practise),
	},
}

func (b *Bot) listGames(r *request) (reply, error) {
	page, _ := strconv.ParseUint(r.path.Arg, 10, 16) // the command has none, and gets the first
	history, err := b.games.History(r.player(), int(page), screen.PageSize)
	return reply{message: screen.History(r.words, history, match.DayOf(r.who.At)), inPlace: r.pressedPrivately()}, err
}

// review posts a summary, or turns the page of the review that was pressed.
func (b *Bot) review(r *request) (reply, error) {
	id := r.path.Game
	if id == 0 {
		id, _ = strconv.ParseUint(r.pick(), 10, 64) // no game has the ID zero
	}
	review, err := b.games.Review(r.ctx, r.who, id)
	if err != nil {
		return reply{}, err
	}
	page, err := strconv.Atoi(r.path.Arg)
	turnsPage := err == nil
	if !turnsPage || page < 0 || page >= len(review.Moments) {
		page = screen.Summary
	}
	out, err := b.showReview(r, review, page)
	out.inPlace = turnsPage && r.pressedPrivately()
	return out, err
}

// why opens a review at its last moment.
func (b *Bot) why(r *request) (reply, error) {
	if game, err := b.games.Game(r.path.Game); err == nil && !game.Offers(play.Why) && game.VisibleTo(r.player()) {
		return b.showRefusal(r, &play.Refusal{Cause: play.ErrNoLoss, Game: game})
	}
	review, err := b.games.Review(r.ctx, r.who, r.path.Game)
	if err != nil {
		return reply{}, err
	}
	return b.showReview(r, review, len(review.Moments)-1)
}

func (b *Bot) showReview(r *request, review play.Review, page int) (reply, error) {
	message, err := screen.ReviewPage{Review: review, Words: r.words, Page: page, HasTapBoard: b.config.TapBoard != nil}.Message()
	return reply{message: message}, err
}

func (b *Bot) tryMoment(r *request) (reply, error) {
	step, err := strconv.Atoi(r.path.Arg)
	if err != nil {
		return reply{}, errUnknownControl
	}
	return b.bringHere(r)(b.games.Retry(r.ctx, r.who, r.path.Game, step))
}

func (b *Bot) practise(r *request) (reply, error) {
	return b.bringHere(r)(b.games.Practise(r.who, r.path.Game))
}
