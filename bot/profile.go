package bot

import (
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

func (b *Bot) settings(r *request) (reply, error) {
	profile, err := b.games.Profile(r.player())
	if err != nil {
		return reply{}, err
	}
	return post(screen.Settings(r.words, profile.Preferences))
}

func (b *Bot) setPreference(r *request) (reply, error) {
	change := screen.PreferenceChange(r.path.Arg, r.pick())
	if change == nil {
		return reply{}, errUnknownControl
	}
	changed, err := b.games.ChangePreferences(r.who, change)
	if err != nil {
		return reply{}, err
	}
	return replace(screen.Settings(r.words, changed))
}

func (b *Bot) askForget(r *request) (reply, error) {
	return post(screen.ConfirmForget(r.words, r.player()))
}

func (b *Bot) forget(r *request) (reply, error) {
	if r.pick() != discord.ID(r.player()).String() {
		return reply{}, errUnknownControl
	}
	if err := b.games.Forget(r.who); err != nil {
		return reply{}, err
	}
	return replace(screen.Notice(r.words.Say("forget.done")))
}

func (b *Bot) dismiss(r *request) (reply, error) {
	return replace(screen.Notice(r.words.Say("note.dismissed")))
}

// rememberLanguage lets plain DMs, which tell no language, be answered in that of the player's commands.
func (b *Bot) rememberLanguage(r *request) {
	if r.interaction == nil || r.interaction.Type != discord.CommandUsed {
		return
	}
	if err := b.games.RememberLocale(r.who, locale.SameLanguage); err != nil {
		b.log.Warn("remember a player's language", "error", err)
	}
}
