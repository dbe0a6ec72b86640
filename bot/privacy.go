package bot

import (
	"github.com/minesweeper/minesweeper/bot/internal/screen"
)

// wantsPrivate follows the command's option if there is one. Otherwise a game
// started from a private board, or by a player who prefers it, is private.
func (b *Bot) wantsPrivate(r *request, option *bool) bool {
	if option != nil {
		return *option
	}
	return r.pressedPrivately() || b.prefersPrivate(r)
}

func (b *Bot) prefersPrivate(r *request) bool {
	profile, _ := b.games.Profile(r.player()) // the start itself reports a failure to read it
	return profile.Preferences.Private && !r.inBotDM()
}

// startsInPrivate makes a solo game private if either its player or its server
// wants that. Its result is announced if only the server does.
func (b *Bot) startsInPrivate(r *request, option *bool) (private, announced bool) {
	if server, _ := b.games.Server(r.who.Guild); !server.PrivateSolo { // as for the profile
		return b.wantsPrivate(r, option), false
	}
	chosen := option != nil && *option || option == nil && (b.prefersPrivate(r) || b.pressedOnChosenPrivate(r))
	return true, !chosen && r.interaction.MayInChannel(r.interaction.Channel.PostingPermission())
}

// pressedOnChosenPrivate tells a board that its player keeps private from one that the server does, and from /help.
func (b *Bot) pressedOnChosenPrivate(r *request) bool {
	if !r.pressedPrivately() {
		return false
	}
	controls, _ := r.pressed().Controls() // a message that cannot be read has no controls
	for _, control := range controls {
		if path, _ := screen.ParsePath(control.CustomID); path.Game != 0 {
			game, err := b.games.Peek(path.Game)
			return err == nil && game.PrivateByChoice()
		}
	}
	return false
}
