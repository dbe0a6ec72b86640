package web

import (
	"context"
	"net/netip"
)

// signIn is a player whom the server has recognised.
type signIn struct {
	pass ticket
	key  []byte
	// invited marks a sign-in by a press in chat, and not by a page that was reloaded.
	invited bool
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
		return signIn{pass: link, key: linkKey, invited: true}, nil
	case passKey != nil:
		return signIn{pass: pass, key: passKey}, nil
	case hello.Link != "":
		return signIn{}, linkExpired
	}
	return signIn{}, signedOut
}
