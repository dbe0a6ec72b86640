package discordsim

import (
	"fmt"
	"slices"
	"strings"
)

// Message is a snapshot: later edits do not change it, so it can be pressed stale.
// Its slices are shared, and must not be written to.
type Message struct {
	ID         ID
	Place      *Place
	Author     User
	Content    string
	Components []Component
	Embeds     []Embed
	Files      []File
	// Private messages are seen by the Asker alone.
	Private bool
	V2      bool
	// Loading is the "thinking" placeholder of a deferred reply.
	Loading bool
	Edits   int
	// Pings are the users whom the text notifies.
	Pings []ID
	// PingedRoles are the roles that the message notified when it was sent.
	PingedRoles []ID
	// MentionedRoles see the message marked as a mention. Each edit decides them anew.
	MentionedRoles []ID
	// Asker is the user whose interaction made the message, and Command the name of their command.
	Asker   User
	Command string
	// Target is the message that the command was used on, if it is a message command.
	Target  ID
	ReplyTo ID
	// PinNotice is the system message that says that its Author pinned another.
	PinNotice bool

	posting *posting
	nonce   string // if enforced
}

// File is an attachment. In Light mode it has a Size but no Data.
type File struct {
	ID            ID
	Name, AltText string
	Size          int
	Data          []byte
}

// Form is a modal that the bot opened for one user.
type Form struct {
	CustomID   string      `json:"custom_id"`
	Title      string      `json:"title"`
	Components []Component `json:"components"`

	opener *Exchange
}

// Fields lists the form's text inputs.
func (f Form) Fields() []Component { return ofType(f.Components, TextInput) }

// Text joins the content, the text displays and the embeds' text with line breaks.
func (m Message) Text() string { return strings.Join(m.texts(), "\n") }

// texts lists the pieces that a client parses as markdown, one at a time.
func (m Message) texts() []string {
	texts := []string{m.Content}
	for c := range walk(m.Components) {
		if c.Type == TextDisplay {
			texts = append(texts, c.Content)
		}
	}
	for _, embed := range m.Embeds {
		texts = append(texts, embed.Title, embed.Description)
		for _, field := range embed.Fields {
			texts = append(texts, field.Name, field.Value)
		}
	}
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

// AltText gives the first file's alt text, or "" with no file.
func (m Message) AltText() string {
	if len(m.Files) == 0 {
		return ""
	}
	return m.Files[0].AltText
}

// Buttons lists the buttons in reading order, disabled ones too.
func (m Message) Buttons() []Component { return ofType(m.Components, Button) }

// Menus lists the menus from top to bottom, disabled ones too.
func (m Message) Menus() []Component {
	return ofType(m.Components, Menu, UserMenu, RoleMenu, ChannelMenu)
}

// Offers reports whether a button or a menu has this custom ID.
func (m Message) Offers(customID string) bool {
	for c := range walk(m.Components) {
		if c.CustomID == customID {
			return true
		}
	}
	return false
}

// Button finds the one button with this custom ID, label, emoji or Face.
func (m Message) Button(name string) (Component, error) {
	return only(m.Buttons(), "button", name, func(c Component) bool {
		return c.Label == name || c.Face() == name || c.Emoji != nil && c.Emoji.Name == name
	})
}

// Menu finds the one menu with this custom ID, or with name in its placeholder.
func (m Message) Menu(name string) (Component, error) {
	return only(m.Menus(), "menu", name, func(c Component) bool { return strings.Contains(c.Placeholder, name) })
}

func only(controls []Component, kind, name string, matches func(Component) bool) (Component, error) {
	var found []Component
	for _, c := range controls {
		if c.CustomID == name {
			return c, nil
		}
		if matches(c) {
			found = append(found, c)
		}
	}
	if len(found) == 1 {
		return found[0], nil
	}
	return Component{}, fmt.Errorf("the message has %d of %s %q, not one, among %s", len(found), kind, name, faces(controls))
}

func faces(controls []Component) string {
	var shown []string
	for _, c := range controls {
		shape := "[%s]"
		if c.Disabled {
			shape = "(%s)"
		}
		shown = append(shown, fmt.Sprintf(shape, c.Face()))
	}
	return strings.Join(shown, " ")
}

// String draws the message for a test's log, with disabled controls in round brackets.
func (m Message) String() string {
	lines := m.texts()
	if m.Private {
		lines = slices.Insert(lines, 0, "(private)")
	}
	for _, file := range m.Files {
		lines = append(lines, "file "+file.Name+": "+file.AltText)
	}
	for _, row := range ofType(m.Components, ActionRow) {
		lines = append(lines, faces(row.Components))
	}
	return strings.Join(lines, "\n")
}
