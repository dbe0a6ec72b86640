package bot

// startsInPrivate follows the command's option if there is one. Otherwise a game
// started from a private board, or by a player who prefers it, is private.
func (b *Bot) startsInPrivate(r *request, option *bool) bool {
	if option != nil {
		return *option
	}
	profile, _ := b.games.Profile(r.player()) // the start itself reports a failure to read it
	return r.pressedPrivately() || profile.Preferences.Private && !r.inBotDM()
}
