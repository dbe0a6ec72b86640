package web

import (
	"context"
	"errors"
	"net/netip"

	"github.com/minesweeper/minesweeper/internal/play"
)

// signInByCode opens what the player last pressed for. Without that, a page that was reloaded
// keeps the game of its earlier pass, and a newcomer joins the instance's shared game.
func (s *Server) signInByCode(ctx context.Context, hello message, from netip.Prefix, earlier ticket) (signIn, error) {
	if s.discord == nil {
		return signIn{}, signedOut
	}
	// Discord bans an address that sends it too many bad requests, and the bot shares ours.
	if now := s.limits.now(); !s.addresses.allow(from, codes, s.limits.codes, now) || !s.addresses.allow(everywhere, codes, s.limits.allCodes, now) {
		return signIn{}, busy
	}
	who, err := s.discord.identify(ctx, hello.Code)
	if err != nil {
		return signIn{}, s.discordFailed(err)
	}
	// Discord's proxy brings many players from one address, so a true code is charged to its player instead.
	if s.players.allow(who.player, codes, s.limits.codes, s.limits.now()) {
		s.addresses.refund(from, codes, s.limits.codes)
		s.addresses.refund(everywhere, codes, s.limits.allCodes)
	}
	now := s.games.Now()
	e, pressed := s.expected.take(who.player, now)
	if !pressed {
		e = expectation{press: play.Request{Player: who.player, Name: who.name}}
		if e.press.Guild, e.press.Channel, err = s.discord.locate(ctx, hello.Instance, who.player); err != nil {
			return signIn{}, s.discordFailed(err)
		}
		if earlier.Player == who.player && earlier.Channel == e.press.Channel {
			e.game = earlier.Game
		}
	}
	if e.game == 0 {
		e.game = s.sharedIn(hello.Instance, e.press)
	}
	key, err := s.keyFor(e.press)
	return signIn{ticket{passTicket, who.player, now.Add(passLife).Unix(), e.game, e.press.Guild, e.press.Channel}, key, pressed, who.accessToken}, err
}

// sharedIn gives the running game of an instance, if the player can play it from where they are, or else zero.
func (s *Server) sharedIn(instance string, player play.Request) (id uint64) {
	s.instances.Update(instance, func(game *uint64) { id = *game })
	game, err := s.games.Game(id)
	if err != nil || game.Over() || game.Channel != player.Channel || !game.Admits(player.Player) {
		return 0
	}
	return id
}

func (s *Server) discordFailed(err error) error {
	if errors.Is(err, errRateLimited) {
		return busy
	}
	if !errors.Is(err, errPageLied) && !errors.Is(err, context.Canceled) {
		s.log.Warn("an Activity's sign-in failed", "error", err)
	}
	return discordRefused
}
