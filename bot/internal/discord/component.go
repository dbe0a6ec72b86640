package discord

// Discord's limits on components.
const (
	RowButtons  = 5
	MenuOptions = 25
)

// ComponentType tells the kinds of Component apart.
type ComponentType int

// The kinds of component that the bot uses.
const (
	RowType       ComponentType = 1
	ButtonType    ComponentType = 2
	MenuType      ComponentType = 3
	TextInputType ComponentType = 4
	TextType      ComponentType = 10
	LabelType     ComponentType = 18
)

// Style is a button's colour.
type Style int

// The button styles.
const (
	Blue  Style = 1
	Grey  Style = 2
	Green Style = 3
	Red   Style = 4

	linkStyle Style = 5
)

// Component is any part of a message or form. Its type says which fields apply.
type Component struct {
	Type        ComponentType `json:"type"`
	CustomID    string        `json:"custom_id,omitempty"`
	Style       Style         `json:"style,omitempty"`
	Label       string        `json:"label,omitempty"`
	Description string        `json:"description,omitempty"`
	Emoji       *Emoji        `json:"emoji,omitempty"`
	URL         string        `json:"url,omitempty"`
	Disabled    bool          `json:"disabled,omitempty"`
	Content     string        `json:"content,omitempty"`
	Placeholder string        `json:"placeholder,omitempty"`
	Options     []MenuOption  `json:"options,omitempty"`
	MaxValues   int           `json:"max_values,omitempty"`
	MaxLength   int           `json:"max_length,omitempty"`
	Required    *bool         `json:"required,omitempty"`
	Value       string        `json:"value,omitempty"`
	Components  []Component   `json:"components,omitempty"`
	Component   *Component    `json:"component,omitempty"`
}

// Emoji is a Unicode emoji on a button or option.
type Emoji struct {
	Name string `json:"name"`
}

// NewEmoji gives nil for the empty string, which Discord would refuse.
func NewEmoji(name string) *Emoji {
	if name == "" {
		return nil
	}
	return &Emoji{name}
}

// MenuOption is one line of a menu.
type MenuOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Emoji       *Emoji `json:"emoji,omitempty"`
	Default     bool   `json:"default,omitempty"`
}

// Row holds up to RowButtons buttons, or one menu.
func Row(components ...Component) Component {
	return Component{Type: RowType, Components: components}
}

// Button needs a label, an emoji or both.
func Button(customID string, style Style, emoji, label string) Component {
	return Component{Type: ButtonType, CustomID: customID, Style: style, Emoji: NewEmoji(emoji), Label: label}
}

// LinkButton opens a web address of up to 512 characters, and sends the bot nothing.
func LinkButton(url, emoji, label string) Component {
	return Component{Type: ButtonType, URL: url, Style: linkStyle, Emoji: NewEmoji(emoji), Label: label}
}

// Menu lets a user pick up to most of the options. With no options it is
// disabled, so that the rows below it stay where they were.
func Menu(customID, placeholder string, most int, options []MenuOption) Component {
	menu := Component{Type: MenuType, CustomID: customID, Placeholder: placeholder, Options: options}
	if len(options) == 0 {
		menu.Options, menu.Disabled = []MenuOption{{Label: "-", Value: "-"}}, true
	}
	menu.MaxValues = min(most, len(menu.Options))
	return menu
}

// Text is a block of markdown in a V2 message.
func Text(content string) Component { return Component{Type: TextType, Content: content} }

// TextField is an optional one-line input of a form.
func TextField(customID, label, description, placeholder string, maxLength int) Component {
	const oneLine Style = 1
	return Component{Type: LabelType, Label: label, Description: description, Component: &Component{
		Type: TextInputType, CustomID: customID, Style: oneLine, Placeholder: placeholder, MaxLength: maxLength, Required: new(false),
	}}
}

// DisabledIf gives the control, greyed out when the condition holds.
func (c Component) DisabledIf(condition bool) Component {
	c.Disabled = c.Disabled || condition
	return c
}
