package discordsim

import (
	"encoding/json"
	"slices"
	"strings"
)

// writing is the way in which a payload becomes a message.
type writing int

const (
	creating writing = iota // by callback or follow-up
	sending                 // by a channel route
	updating                // by callback 7
	editing                 // by PATCH
)

func (w writing) isEdit() bool { return w == updating || w == editing }

type messagePayload struct {
	Content         optional[string]      `json:"content"`
	Components      optional[[]Component] `json:"components"`
	Embeds          optional[[]Embed]     `json:"embeds"`
	Attachments     *[]attachmentEntry    `json:"attachments"`
	Flags           *int                  `json:"flags"`
	AllowedMentions *allowedMentions      `json:"allowed_mentions"`
	Reference       *messageReference     `json:"message_reference"`
	TTS             bool                  `json:"tts"`
	Nonce           json.RawMessage       `json:"nonce"`
	EnforceNonce    bool                  `json:"enforce_nonce"`
}

func (p messagePayload) showsSomething() bool {
	return p.Content.value != "" || len(p.Components.value) > 0 || len(p.Embeds.value) > 0
}

type attachmentEntry struct {
	ID          json.Number `json:"id"`
	Filename    *string     `json:"filename"`
	Description *string     `json:"description"`
}

type messageReference struct {
	MessageID       ID    `json:"message_id"`
	ChannelID       ID    `json:"channel_id"`
	FailIfNotExists *bool `json:"fail_if_not_exists"`
}

// compose gives the message that a payload makes of m, if Discord would take it.
func (s *Sim) compose(m Message, data body, how writing) (Message, *refusal) {
	if refused := m.Place.checkThread(how); refused != nil {
		return m, refused
	}
	var payload messagePayload
	if refused := decode(data.payload, &payload); refused != nil {
		return m, refused
	}
	m.Content = strings.TrimSpace(payload.Content.or(m.Content))
	m.Components, m.Embeds = payload.Components.or(m.Components), payload.Embeds.or(m.Embeds)
	var check checker
	check.length("content", payload.Content.value, 0, mostContentLength)
	check.length("nonce", strings.Trim(string(payload.Nonce), `"`), 0, 25)
	if payload.EnforceNonce && how == sending {
		m.nonce = string(payload.Nonce)
	}
	s.applyFlags(&check, &m, payload.Flags, how)
	s.applyFiles(&check, &m, payload.Attachments, data.uploads, how)
	s.applyReference(&check, &m, payload.Reference, how)
	check.allowedMentions(payload.AllowedMentions)
	check.message(m)
	if check.refused != nil {
		return m, check.refused
	}
	if payload.Components.given {
		if refused := s.checkControlEmoji(m.Components); refused != nil {
			return m, refused
		}
		numberComponents(m.Components)
	}
	if !s.options.Light {
		if m.Pings, m.MentionedRoles = s.findPings(m, payload.AllowedMentions, how); !how.isEdit() {
			m.PingedRoles = m.MentionedRoles
		}
		s.checkDrawing(m)
	}
	return m, nil
}

func (s *Sim) applyFlags(check *checker, m *Message, given *int, how writing) {
	if given == nil {
		return
	}
	flags := *given
	allowed := flagSuppressEmbeds | flagSilent | flagV2 | when(how != sending, flagPrivate)
	check.that(flags&^allowed == 0, "flags", "%d cannot be set here", flags&^allowed)
	check.that(!m.V2 || flags&flagV2 != 0, "flags", "an edit cannot remove IS_COMPONENTS_V2")
	m.V2 = flags&flagV2 != 0
	if private := flags&flagPrivate != 0; !how.isEdit() {
		m.Private = m.Private || private
	} else if private && !m.Private {
		s.violate(Ignored, "message "+m.ID.String(), "it stays public: only its first response could make it private")
	}
}

func (s *Sim) applyFiles(check *checker, m *Message, list *[]attachmentEntry, uploads []upload, how writing) {
	old := m.Files
	uploads = slices.Clone(uploads)
	for i := range uploads {
		uploads[i].ID = s.clock.newID()
	}
	m.Files = nil
	if list == nil {
		if how == editing { // Callback 7 is reported to drop the old files instead.
			m.Files = slices.Clone(old)
		}
		for _, u := range uploads {
			m.Files = append(m.Files, u.File)
		}
		return
	}
	for i, entry := range *list {
		path := at("attachments", i)
		var file File
		if n := slices.IndexFunc(uploads, func(u upload) bool { return u.index == entry.ID.String() }); n >= 0 {
			file = uploads[n].File
			uploads = slices.Delete(uploads, n, n+1)
		} else if n := slices.IndexFunc(old, func(f File) bool { return f.ID.String() == entry.ID.String() }); n >= 0 {
			file = old[n]
		} else {
			check.fail(path+".id", "%q is neither an upload nor a file of the message", entry.ID)
		}
		file.Name, file.AltText = valueOr(entry.Filename, file.Name), valueOr(entry.Description, file.AltText)
		check.length(path+".filename", file.Name, 1, 1024)
		check.length(path+".description", file.AltText, 0, mostAltTextLength)
		m.Files = append(m.Files, file)
	}
	for _, u := range uploads {
		check.fail("attachments", "the list leaves out files[%s]", u.index)
	}
}

func (s *Sim) applyReference(check *checker, m *Message, reference *messageReference, how writing) {
	if reference == nil {
		return
	}
	check.that(how == sending, "message_reference", "only a channel post can reply")
	if p := s.messages[reference.MessageID]; p != nil && !p.deleted && !p.current.Private && p.current.Place == m.Place {
		m.ReplyTo = reference.MessageID
	} else {
		check.that(!valueOr(reference.FailIfNotExists, true), "message_reference", "unknown message")
	}
}
