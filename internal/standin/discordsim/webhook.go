package discordsim

import "slices"

// mostGuestFollowUps is the cap where the bot is present only through a user's install.
const mostGuestFollowUps = 5

func (s *Sim) checkToken(c *call) *refusal {
	e := c.exchange
	switch {
	case c.PathValue("webhook_id") != s.bot.ID.String():
		return refuse(UnknownWebhook, "the application ID is wrong")
	case e == nil:
		forgotten := len(s.started.values) == s.options.History && tokenID(c.token()) != 0
		return refuse(InvalidToken, "no interaction has this token").excusedIf(forgotten)
	case e.expired || e.age() > tokenLife:
		return refuse(InvalidToken, "the token of %s has expired", e.title).excusedIf(e.expired)
	case !e.acknowledged():
		return refuse(UnknownWebhook, "%s has had no callback", e.title).excusedIf(e.excused)
	}
	return nil
}

func (s *Sim) followUp(c *call) ([]byte, *refusal) {
	if refused := s.checkToken(c); refused != nil {
		return nil, refused
	}
	e := c.exchange
	if e.thinking() {
		// Discord takes it for an edit of the placeholder, whose privacy is already fixed.
		c.finishes = true
		return s.edit(e.original, c)
	}
	if !e.place.hasApp() && len(e.followUps) == mostGuestFollowUps {
		return nil, refuse(TooManyFollowUps, "%s already has %d follow-ups", e.title, mostGuestFollowUps)
	}
	draft := e.draft()
	draft.Command = ""
	if e.original != nil {
		draft.ReplyTo = e.original.current.ID
	}
	m, refused := s.compose(draft, c.body, creating)
	if refused != nil {
		return nil, refused
	}
	p := s.post(m)
	e.followUps, c.finishes = append(e.followUps, p), true
	return mustJSON(s.wireMessage(p.current)), nil
}

// reachedByToken finds the message: a token reaches its own response and follow-ups, and no other.
func (s *Sim) reachedByToken(c *call) (*posting, *refusal) {
	if refused := s.checkToken(c); refused != nil {
		return nil, refused
	}
	e, name := c.exchange, c.PathValue("message_id")
	p := e.original
	if name != "@original" && (p == nil || p.current.ID.String() != name) {
		p = nil
		if i := slices.IndexFunc(e.followUps, func(f *posting) bool { return f.current.ID.String() == name }); i >= 0 {
			p = e.followUps[i]
		}
	}
	if p == nil {
		return nil, refuse(UnknownMessage, "the token of %s does not reach message %s", e.title, name)
	}
	if p.deleted {
		c.finishes = true
		// A pressed message can go at any moment, by another player's move.
		return nil, refuse(UnknownMessage, "the message was deleted").excusedIf(p.unforeseen || e.excused || p == e.source)
	}
	return p, nil
}

func (s *Sim) getByToken(c *call) ([]byte, *refusal) {
	p, refused := s.reachedByToken(c)
	if refused != nil {
		return nil, refused
	}
	return mustJSON(s.wireMessage(p.current)), nil
}

func (s *Sim) editByToken(c *call) ([]byte, *refusal) {
	p, refused := s.reachedByToken(c)
	if refused != nil {
		return nil, refused
	}
	c.finishes = true
	return s.edit(p, c)
}

func (s *Sim) deleteByToken(c *call) ([]byte, *refusal) {
	p, refused := s.reachedByToken(c)
	if refused == nil {
		c.finishes = true
		s.remove(p)
	}
	return nil, refused
}

func (s *Sim) edit(p *posting, c *call) ([]byte, *refusal) {
	m, refused := s.compose(p.current, c.body, editing)
	if refused != nil {
		return nil, refused
	}
	s.replace(p, m)
	return mustJSON(s.wireMessage(p.current)), nil
}
