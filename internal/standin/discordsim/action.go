package discordsim

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

var (
	// ErrOffline is an action while the bot has no session on the place's shard.
	ErrOffline = errors.New("the bot is offline")
	// ErrGone is a control on a message that was deleted.
	ErrGone = errors.New("the message was deleted")
	// ErrControlGone is a control whose custom ID an edit has taken off the message. Discord
	// refuses it, and the user reads "This interaction failed".
	ErrControlGone = errors.New("the control is no longer on the message")
	// ErrSamePick is a pick that a menu still shows, because its message has not
	// been updated since. A client sends nothing for it.
	ErrSamePick = errors.New("the menu already shows this pick, so nothing is sent")
)

// Action is something that a user does: see Slash, Run, RunOn, Click, Pick, Raw, Submit, Say, Pin and Launch.
type Action struct {
	// prepare checks the action as a client would, and fills in the exchange.
	prepare func(*Exchange) (interactionData, error)
}

// Do starts an action and returns at once. An error means that no client could
// have done it, and that nothing reached the bot.
func (s *Sim) Do(user User, place *Place, action Action) (*Exchange, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case place.deleted:
		return nil, errors.New("the channel was deleted")
	case place.state == Locked:
		return nil, errors.New("the thread is locked")
	case !place.admits(user):
		return nil, fmt.Errorf("%s is not in this conversation", user.Name)
	case !place.hasApp() && s.options.NoUserInstall:
		return nil, errors.New("the bot is not here, and users cannot install it")
	case s.gateway.sessionFor(place.GuildID) == nil:
		return nil, ErrOffline
	}
	e := &Exchange{
		sim: s, user: user, place: place, sent: time.Now(), created: s.clock.running(),
		answered: make(latch), finished: make(latch),
	}
	data, err := action.prepare(e)
	if err != nil {
		return nil, err
	}
	if place.state = Active; e.kind == 0 {
		return e, nil
	}
	e.ID, place.told = s.clock.newID(), true
	e.token = newInteractionToken(e.ID)
	s.exchanges[e.ID] = e
	if old, full := s.started.add(e, s.options.History); full {
		old.giveUp()
		delete(s.exchanges, old.ID)
	}
	event := mustJSON(s.wireInteraction(e, data))
	if !s.options.Light {
		e.event = event
	}
	s.notify()
	return e, e.deliver(event)
}

// Click presses the button with this custom ID, label or emoji. The snapshot may be stale,
// as long as the message still has that ID.
func Click(m Message, name string) Action {
	return Action{func(e *Exchange) (interactionData, error) {
		button, err := m.Button(name)
		if err != nil {
			return interactionData{}, err
		}
		return e.useOffered(m, button, nil)
	}}
}

// Pick chooses options, by value or label, in the menu with this custom ID or
// part of a placeholder. A user, role or channel is picked by its ID or name. The snapshot may be stale.
func Pick(m Message, name string, picks ...string) Action {
	return Action{func(e *Exchange) (interactionData, error) {
		menu, err := m.Menu(name)
		if err != nil {
			return interactionData{}, err
		}
		if least, most := menu.Picks(); len(picks) < least || len(picks) > most {
			return interactionData{}, fmt.Errorf("menu %q takes %d to %d picks, not %d", menu.Face(), least, most, len(picks))
		}
		values, options := []string{}, e.sim.offers(menu, e.place)
		for _, pick := range picks {
			i := slices.IndexFunc(options, func(o MenuOption) bool { return o.Value == pick })
			if i < 0 {
				i = slices.IndexFunc(options, func(o MenuOption) bool { return o.Label == pick })
			}
			if i < 0 || slices.Contains(values, options[i].Value) {
				return interactionData{}, fmt.Errorf("menu %q does not offer %q, or it is picked twice", menu.Face(), pick)
			}
			values = append(values, options[i].Value)
		}
		data, err := e.useOffered(m, menu, values)
		if err == nil && !m.posting.pick(userMenu{e.user.ID, menu.CustomID}, values) {
			err = ErrSamePick
		}
		return data, err
	}}
}

// Raw sends a press that Discord has already taken, so its custom ID need not be on
// the message: an older release drew it, or an edit has overtaken it. Unless the message has a control with that ID, it is
// a menu if it has values, and otherwise a button.
func Raw(m Message, customID string, values ...string) Action {
	control := Component{Type: Button, CustomID: customID}
	if len(values) > 0 {
		control.Type = Menu
	}
	for _, menu := range m.Menus() {
		if menu.CustomID == customID {
			control.Type, values = menu.Type, orEmpty(values)
		}
	}
	return Action{func(e *Exchange) (interactionData, error) { return e.use(m, control, values) }}
}

func (e *Exchange) useOffered(m Message, control Component, values []string) (interactionData, error) {
	data, err := e.use(m, control, values)
	if err == nil && !m.posting.current.Offers(control.CustomID) {
		err = ErrControlGone
	}
	return data, err
}

func (e *Exchange) checkSees(m Message) error {
	switch {
	case m.posting == nil || m.Place != e.place:
		return errors.New("the message is not in this place")
	case m.posting.deleted:
		return ErrGone
	case !m.posting.visibleTo(e.user):
		return fmt.Errorf("%s cannot see a private message of %s", e.user.Name, m.Asker.Name)
	}
	return nil
}

func (e *Exchange) use(m Message, control Component, values []string) (interactionData, error) {
	err := e.checkSees(m)
	switch {
	case err != nil:
	case control.Disabled:
		err = fmt.Errorf("%q is disabled", control.Face())
	case control.Type == Button && control.Style == Link:
		err = fmt.Errorf("%q is a link, and sends nothing", control.Face())
	}
	e.kind, e.title, e.source = componentUsed, control.CustomID, m.posting
	data := interactionData{ID: mustJSON(control.ID), CustomID: control.CustomID, ComponentType: control.Type, Values: values}
	if control.Type != Button && control.Type != Menu {
		e.sim.resolvePicks(&data, e.place)
	}
	return data, err
}

// Submit sends a form with these values in its text fields, in order. Fields beyond
// them keep what the bot filled in.
func Submit(form Form, values ...string) Action {
	return Action{func(e *Exchange) (interactionData, error) {
		if form.opener == nil || form.opener.user.ID != e.user.ID || form.opener.place != e.place {
			return interactionData{}, fmt.Errorf("%s has no such form open here", e.user.Name)
		}
		if n := len(form.Fields()); len(values) > n {
			return interactionData{}, fmt.Errorf("the form has %d fields, not %d", n, len(values))
		}
		e.kind, e.title, e.source = formSent, form.CustomID, form.opener.source
		filled, err := e.fillIn(form.Components, values)
		return interactionData{CustomID: form.CustomID, Components: filled}, err
	}}
}

// fillIn mirrors a form's layout, with only the ids and values that a submit carries.
func (e *Exchange) fillIn(parts []Component, values []string) ([]Component, error) {
	var filled []Component
	for _, part := range parts {
		mirror := Component{Type: part.Type, ID: part.ID}
		for _, field := range ofType([]Component{part}, TextInput) {
			value := valueOr(field.Value, "")
			if len(values) > 0 {
				value, values = values[0], values[1:]
			}
			least, most := max(valueOr(field.MinLength, 0), 1), valueOr(field.MaxLength, mostInputLength)
			if n := length(value); (n > 0 || valueOr(field.Required, true)) && (n < least || n > most) {
				return nil, fmt.Errorf("field %q takes %d to %d characters, not %d", field.CustomID, least, most, n)
			}
			input := Component{Type: TextInput, ID: field.ID, CustomID: field.CustomID, Value: &value}
			if part.Type == Label {
				mirror.Component = &input
			} else {
				mirror.Components = []Component{input}
			}
		}
		for _, field := range ofType([]Component{part}, FileUpload) {
			var err error
			if mirror.Component, err = e.fillUpload(field); err != nil {
				return nil, err
			}
		}
		filled = append(filled, mirror)
	}
	return filled, nil
}

// Say sends plain text. It reaches the bot only in the bot's DM, and only with
// the DIRECT_MESSAGES intent. Silence is no violation.
func Say(text string) Action {
	return Action{func(e *Exchange) (interactionData, error) {
		const mostAwaiting = 100
		if strings.TrimSpace(text) == "" && len(e.unplaced) == 0 || length(text) > 2*mostContentLength { // Nitro doubles the limit.
			return interactionData{}, fmt.Errorf("a message holds 1 to %d characters", 2*mostContentLength)
		}
		said := e.sim.post(Message{Place: e.place, Author: e.user, Content: text, Files: e.unplaced}).current
		e.ID, e.unplaced = said.ID, nil
		if e.place.Kind == BotDM {
			e.event = mustJSON(e.sim.wireMessage(said))
			e.place.awaiting = append(e.place.awaiting[max(len(e.place.awaiting)-mostAwaiting, 0):], e)
		}
		return interactionData{}, nil
	}}
}

// Pin pins a message. The system message that says so reaches the bot in its DM, as the user's.
func Pin(m Message) Action {
	return Action{func(e *Exchange) (interactionData, error) {
		if m.posting == nil || m.Place != e.place || m.Private || m.posting.deleted {
			return interactionData{}, errors.New("only a public message of this place can be pinned")
		}
		e.ID = e.sim.post(Message{Place: e.place, Author: e.user, PinNotice: true}).current.ID
		return interactionData{}, nil
	}}
}
