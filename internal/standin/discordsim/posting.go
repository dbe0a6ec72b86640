package discordsim

import "slices"

// posting is a message as Discord holds it.
type posting struct {
	current Message
	deleted bool
	// unforeseen marks a deletion that the bot had no way to know of.
	unforeseen bool
	// watchers deferred an update of this message, and are done when it changes.
	watchers []*Exchange
	// picks holds what each user's menus show, until the message is updated.
	picks map[userMenu][]string
}

type userMenu struct {
	user     ID
	customID string
}

// pick is false if the user's menu already shows these values.
func (p *posting) pick(menu userMenu, values []string) bool {
	values = slices.Sorted(slices.Values(values))
	if shown, picked := p.picks[menu]; picked && slices.Equal(shown, values) {
		return false
	}
	if p.picks == nil {
		p.picks = map[userMenu][]string{}
	}
	p.picks[menu] = values
	return true
}

func (p *posting) visibleTo(user User) bool {
	return !p.deleted && (!p.current.Private || p.current.Asker.ID == user.ID)
}

// post puts a new message in its place.
func (s *Sim) post(m Message) *posting {
	p := &posting{}
	m.ID, m.posting = s.clock.newID(), p
	p.current = m
	s.messages[m.ID] = p
	m.Place.postings = append(m.Place.postings, p)
	if old, full := s.postings.add(p, s.options.History); full {
		s.unlist(old)
		delete(s.messages, old.current.ID)
		s.forgotten = old.current.ID
	}
	if m.Place.Kind == BotDM && !m.Private {
		s.gateway.dispatch(0, intentDirectMessages, "MESSAGE_CREATE", mustJSON(s.wireMessage(m)))
	}
	s.notify()
	return p
}

func (s *Sim) unlist(p *posting) {
	place := p.current.Place
	switch i := slices.Index(place.postings, p); {
	case i == 0: // the usual case under load, so it must not shift the rest
		place.postings[0], place.postings = nil, place.postings[1:]
	case i > 0:
		place.postings = slices.Delete(place.postings, i, i+1)
	}
}

// replace stores an edit.
func (s *Sim) replace(p *posting, m Message) {
	if !p.current.Loading {
		m.Edits++
	}
	m.Loading = false
	p.current, p.picks = m, nil
	if m.Place.Kind == BotDM && !m.Private {
		s.gateway.dispatch(0, intentDirectMessages, "MESSAGE_UPDATE", mustJSON(s.wireMessage(m)))
	}
	s.release(p)
}

func (s *Sim) remove(p *posting) {
	p.deleted = true
	s.unlist(p)
	if m := p.current; m.Place.Kind == BotDM && !m.Private {
		s.gateway.dispatch(0, intentDirectMessages, "MESSAGE_DELETE", mustJSON(struct {
			ID        ID `json:"id"`
			ChannelID ID `json:"channel_id"`
		}{m.ID, m.Place.ID}))
	}
	s.release(p)
}

func (s *Sim) release(p *posting) {
	for _, watcher := range p.watchers {
		watcher.finish()
	}
	p.watchers = nil
	s.notify()
}

// Messages lists what a user sees in a place, oldest first.
func (s *Sim) Messages(user User, place *Place) []Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	var seen []Message
	for _, p := range place.postings {
		if place.admits(user) && p.visibleTo(user) {
			seen = append(seen, p.current)
		}
	}
	return seen
}

// Current gives a snapshot's message as it is now, or false if it was deleted.
func (s *Sim) Current(m Message) (Message, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m.posting == nil || m.posting.deleted {
		return Message{}, false
	}
	return m.posting.current, true
}

// Delete removes a message as a moderator would, or dismisses a private one. The
// bot cannot know, so the refusals that it then meets are not violations.
func (s *Sim) Delete(m Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m.posting != nil && !m.posting.deleted {
		m.posting.unforeseen = true
		s.remove(m.posting)
	}
}

// ForgetEarlierMessages excuses the bot for not finding messages older than now,
// such as those that it posted to an earlier sim.
func (s *Sim) ForgetEarlierMessages() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.forgotten = s.clock.newID()
}
