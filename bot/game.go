package bot

import (
	"errors"
	"fmt"
	"slices"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/recent"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/storage"
)

// table is a game while one turn has it: the board that will be shown, and what to do first.
type table struct {
	screen.Board
	match *match.Match
	// unchanged spares the save.
	unchanged bool
	// sequel is a new game, which is saved with this one and shown instead.
	sequel *storage.Game
	// anew posts the board as a new message even in answer to a press.
	anew bool
	// restyled marks a change of look alone, which leaves typed moves meaning the game that they did.
	restyled bool
	// aside follows the board, for the asker alone.
	aside   *discord.Message
	refused bool
}

// note adds a line to this one showing of the board.
func (t *table) note(key string, args locale.Args) {
	t.Notes = append(t.Notes, t.Words.Fill(key, args))
}

// onGame is onOwnGame for a game that must be running.
func (b *Bot) onGame(r *request, edit func(*table) error) (reply, error) {
	return b.onOwnGame(r, func(t *table) error {
		if t.match.State() != match.Running {
			return outOfDate{gameOver(t.match)}
		}
		return edit(t)
	})
}

// onOwnGame takes a turn at the game that the request means. The asker must have a place in it.
func (b *Bot) onOwnGame(r *request, edit func(*table) error) (reply, error) {
	id, err := b.meantGame(r)
	if err != nil {
		return reply{}, err
	}
	return b.change(r, id, func(t *table) error {
		if !t.match.Admits(r.player()) {
			return notYours(t.match)
		}
		return edit(t)
	})
}

// change is the one path of every change to a game: load, edit, save, draw.
func (b *Bot) change(r *request, id uint64, edit func(*table) error) (reply, error) {
	t, out, err := b.changeLocked(r, id, edit)
	if err != nil {
		return reply{}, err
	}
	return b.draw(r, t, out)
}

func (b *Bot) changeLocked(r *request, id uint64, edit func(*table) error) (*table, reply, error) {
	defer b.locks.lock(id)()
	// The store changes games too, to retire them or to forget a player.
	const tries = 3
	for try := 1; ; try++ {
		t, err := b.tryChange(r, id, edit)
		if errors.Is(err, storage.ErrConflict) && try < tries {
			continue
		} else if err != nil {
			return nil, reply{}, err
		}
		return t, reply{inPlace: r.pressed() != nil && !t.anew, aside: t.aside, refused: t.refused}, nil
	}
}

func (b *Bot) tryChange(r *request, id uint64, edit func(*table) error) (*table, error) {
	game, err := b.store.Game(id)
	if err != nil {
		return nil, fmt.Errorf("load game %d: %w", id, err)
	}
	if slices.Contains(game.Recent, uint64(r.id)) {
		return nil, errRepeated
	}
	t, err := b.seat(r, game)
	if err != nil {
		return nil, err
	}
	if err = edit(t); r.pressed() != nil && isOutOfDate(err) {
		text, _ := explain(r.words, err)
		t.aside, t.refused = new(screen.Notice(text)), true
		return t, nil
	} else if err != nil || t.unchanged {
		return t, err
	}
	const remembered = 16
	game.Recent = recent.Append(game.Recent, uint64(r.id), remembered)
	if t.sequel == nil {
		return t, b.save(r, t, game)
	}
	sequel := t.sequel
	game.Sequel = sequel.ID
	if t, err = b.seat(r, sequel); err != nil {
		return nil, err
	}
	t.anew = true
	return t, b.save(r, t, game, sequel)
}

// seat lays a table for a game. A shared board keeps its starter's language and
// theme, so that it does not change with each press.
func (b *Bot) seat(r *request, game *storage.Game) (*table, error) {
	starter := game.Match.Players()[0]
	profile, err := b.store.Profile(starter)
	if err != nil {
		return nil, fmt.Errorf("load a profile: %w", err)
	}
	t := &table{match: game.Match, Board: screen.Board{
		Game: game, Words: locale.For(profile.Locale), Preferences: profile.Preferences, Now: r.at(),
		Names: map[match.Player]string{starter: profile.Name, r.player(): r.actor.Name},
	}}
	if starter == r.player() || starter == 0 {
		t.Words = r.words
	}
	r.answer.ExpectPublic(!isPrivate(r, game))
	return t, nil
}

func (b *Bot) save(r *request, t *table, games ...*storage.Game) error {
	actor := r.actor
	if t.restyled {
		actor.Channel = 0
	}
	retired, err := b.store.Save(actor, games...)
	if err != nil {
		return notSaved{fmt.Errorf("save game %d: %w", t.Game.ID, err)}
	}
	for _, game := range retired {
		t.Notes = append(t.Notes, screen.RetiredNote(t.Words, game.Match, storage.MaxRunning))
	}
	return nil
}

// draw completes a reply with the table's board.
func (b *Bot) draw(r *request, t *table, out reply) (_ reply, err error) {
	if err := b.nameEveryone(t); err != nil {
		return reply{}, err
	}
	if out.message, err = t.Message(); err != nil {
		return reply{}, err
	}
	out.game, out.revision, out.message.Private = t.Game.ID, t.Game.Revision(), isPrivate(r, t.Game)
	if t.match.State() == match.Invited && t.Game.ID == uint64(r.id) {
		out.message.Ping = idOf(t.match.Players()[1])
	}
	if t.Odds != nil && out.message.V2 {
		odds, err := t.OddsMessage()
		out.aside = &odds
		return out, err
	}
	return out, nil
}

func (b *Bot) nameEveryone(t *table) error {
	unnamed := slices.DeleteFunc(t.match.Players(), func(p match.Player) bool { return p == 0 || t.Names[p] != "" })
	if len(unnamed) == 0 {
		return nil
	}
	names, err := b.store.Names(unnamed...)
	for player, name := range names {
		t.Names[player] = name
	}
	return err
}

// isPrivate keeps a private game private, and a game from a DM out of others' sight.
func isPrivate(r *request, game *storage.Game) bool {
	return game.Private || game.Guild == 0 && game.Channel != r.actor.Channel && !r.inBotDM()
}
