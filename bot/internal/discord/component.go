package discord

import "cmp"

// Discord's limits on components.
const (
	RowButtons  = 5
	MenuOptions = 25

	longestInput = 4000
)

// ComponentType tells the kinds of Component apart.
type ComponentType int

// The kinds of component that the bot uses.
const (
	RowType         ComponentType = 1
	ButtonType      ComponentType = 2
	MenuType        ComponentType = 3
	TextInputType   ComponentType = 4
	UserMenuType    ComponentType = 5
	RoleMenuType    ComponentType = 6
	ChannelMenuType ComponentType = 8
	TextType        ComponentType = 10
	LabelType       ComponentType = 18
	FileUploadType  ComponentType = 19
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
	Type          ComponentType  `json:"type"`
	CustomID      string         `json:"custom_id,omitempty"`
	Style         Style          `json:"style,omitempty"`
	Label         string         `json:"label,omitempty"`
	Description   string         `json:"description,omitempty"`
	Emoji         *Emoji         `json:"emoji,omitempty"`
	URL           string         `json:"url,omitempty"`
	Disabled      bool           `json:"disabled,omitempty"`
	Content       string         `json:"content,omitempty"`
	Placeholder   string         `json:"placeholder,omitempty"`
	Options       []MenuOption   `json:"options,omitempty"`
	ChannelTypes  []ChannelType  `json:"channel_types,omitempty"`
	DefaultValues []DefaultValue `json:"default_values,omitempty"`
	MinValues     *int           `json:"min_values,omitempty"`
	MaxValues     int            `json:"max_values,omitempty"`
	MaxLength     int            `json:"max_length,omitempty"`
	Required      *bool          `json:"required,omitempty"`
	Value         string         `json:"value,omitempty"`
	Components    []Component    `json:"components,omitempty"`
	Component     *Component     `json:"component,omitempty"`
}

// MenuOption is one line of a menu.
type MenuOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Emoji       *Emoji `json:"emoji,omitempty"`
	Default     bool   `json:"default,omitempty"`
}

// DefaultValue is the channel or role that a menu shows as picked.
type DefaultValue struct {
	ID   ID     `json:"id"`
	Type string `json:"type"`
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

// ChannelMenu lets a user pick one of the server's channels of these types. It shows current, unless that is zero.
func ChannelMenu(customID, placeholder string, current ID, types ...ChannelType) Component {
	return Component{Type: ChannelMenuType, CustomID: customID, Placeholder: placeholder, ChannelTypes: types, DefaultValues: defaultValues(current, "channel")}
}

// RoleMenu lets a user pick one of the server's roles, or none. It shows current, unless that is zero.
func RoleMenu(customID, placeholder string, current ID) Component {
	return Component{Type: RoleMenuType, CustomID: customID, Placeholder: placeholder, MinValues: new(0), DefaultValues: defaultValues(current, "role")}
}

// UserMenu lets a user pick one person.
func UserMenu(customID, placeholder string) Component {
	return Component{Type: UserMenuType, CustomID: customID, Placeholder: placeholder}
}

func defaultValues(id ID, kind string) []DefaultValue {
	if id == 0 {
		return nil
	}
	return []DefaultValue{{id, kind}}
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

// Paragraph gives a TextField that takes several lines.
func (c Component) Paragraph() Component {
	const severalLines Style = 2
	input := *c.Component
	input.Style, c.Component = severalLines, &input
	return c
}

// FileField is an optional input of a form, for one file.
func FileField(customID, label, description string) Component {
	return Component{Type: LabelType, Label: label, Description: description, Component: &Component{
		Type: FileUploadType, CustomID: customID, MinValues: new(0), Required: new(false),
	}}
}

// Prefilled gives a TextField that opens with this text in it, cut to the field's length.
func (c Component) Prefilled(text string) Component {
	input, letters := *c.Component, []rune(text)
	input.Value = string(letters[:min(len(letters), cmp.Or(input.MaxLength, longestInput))])
	c.Component = &input
	return c
}

// DisabledIf gives the control, greyed out when the condition holds.
func (c Component) DisabledIf(condition bool) Component {
	c.Disabled = c.Disabled || condition
	return c
}
