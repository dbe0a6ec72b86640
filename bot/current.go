package bot

import (
	"errors"

	"github.com/minesweeper/minesweeper/storage"
)

// meantGame gives the game that a control names, or else the asker's current
// one. It gives one that has ended only so that the refusal can say so.
func (b *Bot) meantGame(r *request) (uint64, error) {
	if r.pressed() != nil {
		return r.path.Game, nil
	}
	id, _, err := b.lookUpCurrent(r)
	if err == nil && id == 0 {
		err = errNoGame
	}
	return id, err
}

func (b *Bot) lookUpCurrent(r *request) (id uint64, running bool, err error) {
	if id, err = b.store.Current(r.player(), r.actor.Channel); err == nil {
		var game *storage.Game
		if game, err = b.store.Game(id); err == nil && !game.Match.Over() {
			return id, true, nil
		}
	}
	if errors.Is(err, storage.ErrNotFound) {
		id = 0
	} else if err != nil && !errors.Is(err, storage.ErrDamaged) {
		return 0, false, err
	}
	coop, err := b.store.NewestCoop(r.actor.Channel)
	if errors.Is(err, storage.ErrNotFound) {
		return id, false, nil
	}
	return coop, true, err
}

// showBoard brings a game to the bottom of the channel, and makes it the current one there.
func (b *Bot) showBoard(r *request) (reply, error) {
	id, running, err := b.lookUpCurrent(r)
	if err == nil && !running {
		if id, err = b.store.LatestSolo(r.player()); errors.Is(err, storage.ErrNotFound) {
			err = errNoRunningGame
		}
	}
	if err != nil {
		return reply{}, err
	}
	return b.resume(r, id)
}

func (b *Bot) resume(r *request, id uint64) (reply, error) {
	return b.change(r, id, func(t *table) error {
		t.unchanged, t.anew = true, true
		if t.match.Over() {
			return nil
		}
		if err := b.store.SetCurrent(r.actor, id); err != nil {
			return notSaved{err}
		}
		return nil
	})
}
