package discordsim

import "encoding/json"

func (s *Sim) respond(c *call) ([]byte, *refusal) {
	e := c.exchange
	switch {
	case e == nil || c.PathValue("interaction_id") != e.ID.String():
		return nil, refuse(UnknownInteraction, "no interaction has this ID and token")
	case e.acknowledged():
		return nil, refuse(AlreadyAcknowledged, "%s already has its callback", e.title).excusedIf(e.redelivered || e.excused)
	case e.expired || e.age() > answerDeadline:
		return nil, refuse(UnknownInteraction, "the callback to %s came after %v", e.title, e.age()).excusedIf(e.excused)
	}
	var response struct {
		Type Callback        `json:"type"`
		Data json.RawMessage `json:"data"`
	}
	if refused := decode(c.body.payload, &response); refused != nil {
		return nil, refused
	}
	if response.Data == nil {
		response.Data = json.RawMessage("null")
	}
	if c.fault.Reject != 0 {
		if c.fault.Spends {
			e.expired, e.excused = true, true
		}
		if c.fault.Counts {
			e.rejected, c.answers = true, true
			e.noteAnswer()
			if response.Type == UpdateMessage {
				e.original = e.source
			}
		}
		return nil, c.fault.rejection()
	}
	if refused := s.takeCallback(e, response.Type, body{payload: response.Data, uploads: c.body.uploads}); refused != nil {
		return nil, refused
	}
	e.callback, c.answers = response.Type, true
	if e.callback == UpdateMessage {
		e.updated = e.original.current
	}
	e.noteAnswer()
	if c.URL.Query().Get("with_response") != "true" {
		return nil, nil
	}
	return s.callbackResult(e), nil
}

func (s *Sim) takeCallback(e *Exchange, callback Callback, data body) *refusal {
	switch callback {
	case NewMessage:
		m, refused := s.compose(e.draft(), data, creating)
		if refused == nil {
			e.original = s.post(m)
		}
		return refused
	case DeferredNew:
		return s.deferNew(e, data)
	case DeferredUpdate, UpdateMessage:
		return s.updateSource(e, callback, data)
	case OpenForm:
		return e.openForm(data)
	case LaunchActivity:
		return e.launchByCallback(data)
	default:
		return invalid("type", "callback %d does not answer an interaction of type %d", callback, e.kind)
	}
}

// draft is an empty message in answer to the interaction.
func (e *Exchange) draft() Message {
	m := Message{Place: e.place, Author: e.sim.bot, Asker: e.user, Private: e.place.hidesRepliesTo(e.user)}
	if e.kind == commandUsed {
		m.Command, m.Target = e.title, e.target
	} else if e.source != nil {
		m.ReplyTo = e.source.current.ID
	}
	return m
}

func (s *Sim) deferNew(e *Exchange, data body) *refusal {
	var payload messagePayload
	if refused := decode(data.payload, &payload); refused != nil {
		return refused
	}
	flags := valueOr(payload.Flags, 0)
	if flags&^flagPrivate != 0 {
		return invalid("data.flags", "a deferral takes no flag but EPHEMERAL, not %d", flags)
	}
	if payload.showsSomething() || len(data.uploads) > 0 {
		s.violate(Ignored, "interaction "+e.title, "a deferral shows nothing of its message")
	}
	m := e.draft()
	m.Loading, m.Private = true, m.Private || flags != 0
	e.original = s.post(m)
	return nil
}

func (s *Sim) updateSource(e *Exchange, callback Callback, data body) *refusal {
	switch {
	case e.kind == commandUsed:
		return invalid("type", "callback %d cannot answer a slash command", callback)
	case e.source == nil:
		return refuse(UnknownMessage, "a command opened this form, so there is no message to update")
	case callback == DeferredUpdate:
		var payload messagePayload
		if refused := decode(data.payload, &payload); refused != nil {
			return refused
		}
		if payload.showsSomething() || len(data.uploads) > 0 {
			s.violate(Ignored, "interaction "+e.title, "a deferral shows nothing of its message")
		}
		if !s.options.Light {
			e.source.watchers = append(e.source.watchers, e)
		}
	case e.source.deleted:
		// It went while the press was on its way. The bot may still answer otherwise.
		e.excused = true
		return refuse(UnknownMessage, "the pressed message was deleted").excusedIf(true)
	default:
		old := e.source.current
		m, refused := s.compose(old, data, updating)
		if refused != nil {
			return refused
		}
		s.replace(e.source, m)
	}
	e.original = e.source
	return nil
}

func (e *Exchange) openForm(data body) *refusal {
	if e.kind == formSent {
		return invalid("type", "a form cannot answer a form")
	}
	var form Form
	if refused := decode(data.payload, &form); refused != nil {
		return refused
	}
	if refused := checkForm(form); refused != nil {
		return refused
	}
	numberComponents(form.Components)
	form.opener = e
	e.form = form
	return nil
}

func (s *Sim) callbackResult(e *Exchange) []byte {
	var result struct {
		Interaction struct {
			ID        ID              `json:"id"`
			Type      interactionType `json:"type"`
			MessageID ID              `json:"response_message_id,omitempty"`
			Instance  string          `json:"activity_instance_id,omitempty"`
			Loading   bool            `json:"response_message_loading"`
			Private   bool            `json:"response_message_ephemeral"`
		} `json:"interaction"`
		Resource struct {
			Type    Callback     `json:"type"`
			Message *wireMessage `json:"message"`
		} `json:"resource,omitzero"`
	}
	about := &result.Interaction
	about.ID, about.Type, about.Instance = e.ID, e.kind, e.activity.Instance
	if e.original != nil {
		m := e.original.current
		about.MessageID, about.Loading, about.Private = m.ID, m.Loading, m.Private
		if e.callback == NewMessage || e.callback == UpdateMessage {
			result.Resource.Type, result.Resource.Message = e.callback, s.wireMessage(m)
		}
	}
	return mustJSON(result)
}
