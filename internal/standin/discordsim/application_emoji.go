package discordsim

import (
	"bytes"
	"encoding/base64"
	"image"
	_ "image/gif" // Both formats are allowed as emoji.
	_ "image/png"
	"regexp"
	"slices"
	"strings"
)

const (
	mostEmoji      = 2000
	mostEmojiBytes = 256 << 10
)

var emojiName = regexp.MustCompile(`^\w{2,32}$`)

// ApplicationEmoji is a picture that the bot has uploaded.
type ApplicationEmoji struct {
	Emoji
	Image []byte `json:"-"`
}

// Emoji lists the application's emoji, oldest first.
func (s *Sim) Emoji() []ApplicationEmoji {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.emoji)
}

// EmojiImage gives the file that was uploaded as an emoji.
func (s *Sim) EmojiImage(id ID) (image []byte, exists bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := s.emojiIndex(id); i >= 0 {
		return s.emoji[i].Image, true
	}
	return nil, false
}

// RemoveEmoji deletes an emoji as the owner would on the portal. The bot cannot
// know, so using it afterwards is no violation, though it is refused on a control.
func (s *Sim) RemoveEmoji(id ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.emoji = slices.DeleteFunc(s.emoji, func(e ApplicationEmoji) bool { return e.ID == id })
	s.removedEmoji = append(s.removedEmoji, id)
}

func (s *Sim) emojiIndex(id ID) int {
	return slices.IndexFunc(s.emoji, func(e ApplicationEmoji) bool { return e.ID == id })
}

func (s *Sim) listEmoji(c *call) ([]byte, *refusal) {
	if refused := s.checkApplication(c); refused != nil {
		return nil, refused
	}
	return mustJSON(struct {
		Items []ApplicationEmoji `json:"items"`
	}{orEmpty(s.emoji)}), nil
}

func (s *Sim) createEmoji(c *call) ([]byte, *refusal) {
	if refused := s.checkApplication(c); refused != nil {
		return nil, refused
	}
	var upload struct {
		Name  string `json:"name"`
		Image string `json:"image"`
	}
	if refused := decode(c.body.payload, &upload); refused != nil {
		return nil, refused
	}
	kind, encoded, _ := strings.Cut(upload.Image, ";base64,")
	data, badText := base64.StdEncoding.DecodeString(encoded)
	_, format, badImage := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case !emojiName.MatchString(upload.Name):
		return nil, invalid("name", "%q is not 2 to 32 letters, digits or _", upload.Name)
	case slices.ContainsFunc(s.emoji, func(e ApplicationEmoji) bool { return e.Name == upload.Name }):
		return nil, invalid("name", "%q is taken", upload.Name)
	case badText != nil || badImage != nil || kind != "data:image/"+format:
		return nil, invalid("image", "is not the data URI of an image")
	case len(data) > mostEmojiBytes:
		return nil, invalid("image", "is over %d bytes", mostEmojiBytes)
	case len(s.emoji) == mostEmoji:
		return nil, refuse(TooManyEmoji, "the application has %d emoji", mostEmoji)
	}
	made := ApplicationEmoji{Emoji{ID: s.clock.newID(), Name: upload.Name}, data}
	s.emoji = append(s.emoji, made)
	return mustJSON(made), nil
}

// checkControlEmoji refuses a button or option whose custom emoji is not the application's.
func (s *Sim) checkControlEmoji(components []Component) *refusal {
	var refused *refusal
	check := func(e *Emoji) {
		if refused == nil && e != nil && e.ID != 0 && s.emojiIndex(e.ID) < 0 {
			refused = invalid("components.emoji.id", "the application has no emoji %s", e.ID).excusedIf(slices.Contains(s.removedEmoji, e.ID))
		}
	}
	for c := range walk(components) {
		check(c.Emoji)
		for _, option := range c.Options {
			check(option.Emoji)
		}
	}
	return refused
}
