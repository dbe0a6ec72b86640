package web

import (
	"context"
	"errors"
	"net/netip"

	"github.com/minesweeper/minesweeper/internal/play"
)

// signIn is a player whom the server has recognised.
type signIn struct {
	pass ticket
	key  []byte
	// accessToken is for the page to show to Discord, after a sign-in by code.
	accessToken string
}

// signIn believes only our own signature and Discord.
func (s *Server) signIn(ctx context.Context, hello message, from netip.Prefix) (signIn, error) {
	pass, passKey, err := s.verify(hello.Pass, passTicket)
	if err != nil {
		return signIn{}, err
	}
	if hello.Code != "" {
		return s.signInByCode(ctx, hello, from, pass)
	}
	link, linkKey, err := s.verify(hello.Link, linkTicket)
	switch {
	case err != nil:
		return signIn{}, err
	case linkKey != nil:
		link.Kind, link.Expires = passTicket, s.games.Now().Add(passLife).Unix()
		return signIn{pass: link, key: linkKey}, nil
	case passKey != nil:
		return signIn{pass: pass, key: passKey}, nil
	case hello.Link != "":
		return signIn{}, linkExpired
	}
	return signIn{}, signedOut
}

// signInByCode opens what the player last pressed for. Without a press, a page
// that was reloaded keeps the game of its earlier pass.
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
	key, err := s.keyFor(e.press)
	return signIn{ticket{passTicket, who.player, now.Add(passLife).Unix(), e.game, e.press.Guild, e.press.Channel}, key, who.accessToken}, err
}

func (s *Server) discordFailed(err error) error {
	if !errors.Is(err, errPageLied) && !errors.Is(err, context.Canceled) {
		s.log.Warn("an Activity's sign-in failed", "error", err)
	}
	return discordRefused
}
