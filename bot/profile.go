package bot

import (
	"fmt"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/render"
)

func (b *Bot) help(r *request) (reply, error) {
	return post(screen.Help(r.words, b.app))
}

func (b *Bot) stats(r *request) (reply, error) {
	r.answer.ExpectPublic(true)
	user := r.interaction.Asker()
	if id := option[discord.ID](r, "player"); id != 0 {
		user = r.interaction.Data.Resolved.Users[id]
		user.ID = id
	}
	career, err := b.store.Career(match.Player(user.ID))
	if err != nil {
		return reply{}, fmt.Errorf("load a career: %w", err)
	}
	p, err := b.preferences(r)
	if err != nil {
		return reply{}, err
	}
	message, err := screen.Stats(r.words, user.Name(), career, render.Theme(p.Theme), match.DayOf(r.at()))
	return reply{message: message}, err
}

func (b *Bot) settings(r *request) (reply, error) {
	profile, err := b.store.Profile(r.player())
	if err != nil {
		return reply{}, fmt.Errorf("load a profile: %w", err)
	}
	return post(screen.Settings(r.words, profile.Preferences))
}

func (b *Bot) setPreference(r *request) (reply, error) {
	change := screen.PreferenceChange(r.path.Arg, r.pick())
	if change == nil {
		return reply{}, errUnknownControl
	}
	changed, err := b.store.ChangePreferences(r.actor, change)
	if err != nil {
		return reply{}, notSaved{err}
	}
	return replace(screen.Settings(r.words, changed))
}

func (b *Bot) askForget(r *request) (reply, error) {
	return post(screen.ConfirmForget(r.words, r.player()))
}

func (b *Bot) forget(r *request) (reply, error) {
	if r.pick() != idOf(r.player()).String() {
		return reply{}, errUnknownControl
	}
	if err := b.store.Forget(r.player(), r.at()); err != nil {
		return reply{}, notSaved{err}
	}
	return replace(screen.Notice(r.words.Say("forget.done")))
}
