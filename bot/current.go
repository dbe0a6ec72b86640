package bot

import (
	"cmp"
	"errors"
	"strconv"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/delivery"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/internal/play"
)

// gameAction is something to do to a game, once it is known which.
type gameAction func(r *request, game play.Snapshot) (reply, error)

// unplayed is what a player last typed that could not be played yet. A restart loses it, and they type it again.
type unplayed struct {
	// action waits for the player to say which game the request meant.
	request uint64
	action  gameAction
	// until is when the player may have forgotten what they typed.
	until time.Time
	// form is text that the form of game refused.
	game uint64
	form screen.FormText
}

// onMeantGame acts on the game that a control names, or else on the one that
// the asker's typing means. Where that is in doubt, it asks.
func (b *Bot) onMeantGame(r *request, action gameAction) (reply, error) {
	find := func() (play.Snapshot, error) { return b.games.Meant(r.who) }
	if r.pressed() != nil {
		find = func() (play.Snapshot, error) { return b.games.Game(r.path.Game) }
	}
	game, err := find()
	if which, inDoubt := errors.AsType[*play.WhichGame](err); inDoubt {
		b.unplayed.Update(r.player(), func(u *unplayed) {
			// Later moves can rest on earlier ones, so neither is played without the other.
			if r.who.At.Before(u.until) {
				action = nil
			}
			*u = unplayed{request: r.who.ID, action: action, until: r.who.At.Add(2 * time.Minute)}
		})
		return reply{message: screen.WhichGame(r.words, *which, r.who.ID), refused: true}, nil
	} else if err != nil {
		return reply{}, err
	}
	b.unplayed.Update(r.player(), func(u *unplayed) { u.action, u.until = nil, time.Time{} })
	r.answer.ExpectPublic(!b.games.ShownPrivately(r.who, game))
	return action(r, game)
}

// chooseGame answers the question of onMeantGame. What was typed is played at most once.
func (b *Bot) chooseGame(r *request) (reply, error) {
	var action gameAction
	b.unplayed.Update(r.player(), func(u *unplayed) {
		if strconv.FormatUint(u.request, 10) == r.path.Arg && r.who.At.Before(u.until) {
			action, *u = u.action, unplayed{}
		}
	})
	// The choice stands even if the moves are then refused, so it is a request of its own.
	turn, err := b.games.ShowAnew(r.who.Another(), r.path.Game)
	if err != nil {
		return reply{}, err
	}
	var out reply
	if turn.StartedClock {
		action = nil // nothing typed was meant for a board that was never seen
	}
	if action == nil {
		out, err = b.show(r, turn, showing{})
	} else if out, err = action(r, turn.Snapshot); err != nil {
		text, _ := explain(r, err)
		return reply{message: screen.Notice(text), inPlace: true, refused: true}, nil
	}
	out.before = &delivery.Reply{Message: screen.GameChosen(r.words, turn.Snapshot, action != nil), InPlace: true}
	return out, err
}

// showBoard brings the player's latest game to the bottom of the channel, and offers their others.
func (b *Bot) showBoard(r *request) (reply, error) {
	games, err := b.games.Games(r.who)
	if err != nil {
		return reply{}, err
	}
	race, raced, err := b.games.RaceToResume(r.who)
	hasRace := err == nil
	switch {
	case !hasRace && !errors.Is(err, play.ErrGone):
		return reply{}, err
	case !hasRace && len(games) == 0:
		return reply{}, errNoRunningGame
	case hasRace && (len(games) == 0 || !race.Over && raced.After(b.games.LastUsed(r.player(), games[0].ID))):
		return reply{message: screen.RacePage(r.words, race, r.player(), 0), aside: screen.OtherGames(r.words, games, 0)}, nil
	}
	r.answer.ExpectPublic(!b.games.ShownPrivately(r.who, games[0]))
	out, err := b.bringHere(r)(b.games.ShowAnew(r.who, games[0].ID))
	out.aside = cmp.Or(screen.OtherGames(r.words, games[1:], race.ID), out.aside)
	return out, err
}

// showPicked is showBoard for the game that a button or a menu names.
func (b *Bot) showPicked(r *request) (reply, error) {
	id := r.path.Game
	if id == 0 {
		id, _ = strconv.ParseUint(r.pick(), 10, 64) // no game has the ID zero
	}
	return b.bringHere(r)(b.games.ShowAnew(r.who, id))
}

// bringHere is showResult for a game that the player has sent for.
func (b *Bot) bringHere(r *request) func(play.Turn, error) (reply, error) {
	return b.showResult(r, showing{anew: true})
}
