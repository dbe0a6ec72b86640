package discordsim

import (
	"slices"
	"time"
)

func (s *Sim) channel(c *call) (*Place, *refusal) {
	place := s.places[parseID(c.PathValue("channel_id"))]
	if place == nil {
		return nil, refuse(UnknownChannel, "no channel has this ID")
	}
	if place.deleted {
		return nil, refuse(UnknownChannel, "the channel was deleted").excusedIf(true)
	}
	if !place.hasBot() {
		return nil, refuse(MissingAccess, "the bot is not a member here").excusedIf(place.hasApp() && !place.told)
	}
	needed := ViewChannel
	if c.route == PostInChannel {
		needed |= place.postingPermission()
	}
	if len(c.body.uploads) > 0 {
		needed |= AttachFiles
	}
	return place, place.require(needed)
}

func (s *Sim) postInChannel(c *call) ([]byte, *refusal) {
	place, refused := s.channel(c)
	if refused != nil {
		return nil, refused
	}
	m, refused := s.compose(Message{Place: place, Author: s.bot}, c.body, sending)
	if refused != nil {
		return nil, refused
	}
	if first := place.withNonce(m.nonce, s.clock.now()); first != nil {
		return mustJSON(s.wireMessage(first.current)), nil
	}
	place.state = Active
	p := s.post(m)
	if e := place.answeredBy(m); e != nil {
		e.requests++
		if e.original == nil {
			e.original, c.exchange, c.answers = p, e, true
			e.noteAnswer()
		} else {
			e.followUps = append(e.followUps, p)
		}
	}
	return mustJSON(s.wireMessage(p.current)), nil
}

// withNonce finds the message that a repeated post has already made. Discord remembers a nonce only for a few minutes.
func (p *Place) withNonce(nonce string, now time.Time) *posting {
	const nonceLife = 3 * time.Minute
	for _, earlier := range p.postings {
		if nonce != "" && earlier.current.nonce == nonce && now.Sub(earlier.current.ID.Time()) < nonceLife {
			return earlier
		}
	}
	return nil
}

// answeredBy guesses which DM text a post answers: the one that it replies to, or
// else the oldest that still waits, or else the newest.
func (p *Place) answeredBy(m Message) *Exchange {
	i := slices.IndexFunc(p.awaiting, func(e *Exchange) bool { return e.ID == m.ReplyTo })
	if i < 0 {
		i = slices.IndexFunc(p.awaiting, func(e *Exchange) bool {
			return e.original == nil && !e.user.Bot && e.age() < answerDeadline
		})
	}
	if i < 0 {
		i = len(p.awaiting) - 1
	}
	if i < 0 {
		return nil
	}
	return p.awaiting[i]
}

func (s *Sim) reachedInChannel(c *call) (*posting, *refusal) {
	place, refused := s.channel(c)
	if refused != nil {
		return nil, refused
	}
	id := parseID(c.PathValue("message_id"))
	switch p := s.messages[id]; {
	case p == nil || p.current.Place != place:
		return nil, refuse(UnknownMessage, "the channel has no message %s", id).excusedIf(id != 0 && id <= s.forgotten)
	case p.current.Private:
		return nil, refuse(UnknownMessage, "channel routes cannot reach a private message")
	case p.deleted:
		return nil, refuse(UnknownMessage, "the message was deleted").excusedIf(p.unforeseen)
	case c.route == GetInChannel || p.current.Author.ID == s.bot.ID:
		return p, nil
	case c.route == EditInChannel:
		return nil, refuse(NotTheAuthor, "the message is someone else's")
	case place.Kind == BotDM:
		return nil, refuse(NotInDMs, "the message is someone else's")
	default:
		return nil, refuse(MissingPermission, "the message is someone else's")
	}
}

func (s *Sim) getInChannel(c *call) ([]byte, *refusal) {
	p, refused := s.reachedInChannel(c)
	if refused != nil {
		return nil, refused
	}
	return mustJSON(s.wireMessage(p.current)), nil
}

func (s *Sim) editInChannel(c *call) ([]byte, *refusal) {
	p, refused := s.reachedInChannel(c)
	if refused != nil {
		return nil, refused
	}
	return s.edit(p, c)
}

func (s *Sim) deleteInChannel(c *call) ([]byte, *refusal) {
	p, refused := s.reachedInChannel(c)
	if refused == nil {
		s.remove(p)
	}
	return nil, refused
}

func (s *Sim) openDM(c *call) ([]byte, *refusal) {
	var request struct {
		RecipientID ID `json:"recipient_id"`
	}
	if refused := decode(c.body.payload, &request); refused != nil {
		return nil, refused
	}
	user, known := s.users[request.RecipientID]
	if !known {
		return nil, refuse(UnknownUser, "no user has ID %s", request.RecipientID)
	}
	if user.Bot {
		return nil, refuse(CannotMessageUser, "bots cannot message bots")
	}
	return mustJSON(s.dm(user.ID).wire()), nil
}
