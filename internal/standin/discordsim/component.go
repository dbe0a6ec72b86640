package discordsim

import (
	"iter"
	"slices"
	"strings"
)

// ComponentType tells the kinds of Component apart.
type ComponentType int

// The components that the sim models. It refuses any other.
const (
	ActionRow    ComponentType = 1
	Button       ComponentType = 2
	Menu         ComponentType = 3
	TextInput    ComponentType = 4
	UserMenu     ComponentType = 5
	RoleMenu     ComponentType = 6
	ChannelMenu  ComponentType = 8
	Section      ComponentType = 9
	TextDisplay  ComponentType = 10
	Thumbnail    ComponentType = 11
	MediaGallery ComponentType = 12
	FileDisplay  ComponentType = 13
	Separator    ComponentType = 14
	Container    ComponentType = 17
	Label        ComponentType = 18
	FileUpload   ComponentType = 19
)

// The button styles.
const (
	Primary = iota + 1
	Secondary
	Success
	Danger
	Link
)

// Component is any part of a message or form, as on the wire.
type Component struct {
	Type          ComponentType  `json:"type"`
	ID            int            `json:"id,omitempty"`
	CustomID      string         `json:"custom_id,omitempty"`
	Style         int            `json:"style,omitempty"`
	Label         string         `json:"label,omitempty"`
	Description   string         `json:"description,omitempty"`
	Emoji         *Emoji         `json:"emoji,omitempty"`
	URL           string         `json:"url,omitempty"`
	Disabled      bool           `json:"disabled,omitempty"`
	Content       string         `json:"content,omitempty"`
	Placeholder   string         `json:"placeholder,omitempty"`
	Options       []MenuOption   `json:"options,omitempty"`
	ChannelTypes  []int          `json:"channel_types,omitempty"`
	DefaultValues []DefaultValue `json:"default_values,omitempty"`
	MinValues     *int           `json:"min_values,omitempty"`
	MaxValues     *int           `json:"max_values,omitempty"`
	MinLength     *int           `json:"min_length,omitempty"`
	MaxLength     *int           `json:"max_length,omitempty"`
	Required      *bool          `json:"required,omitempty"`
	Value         *string        `json:"value,omitempty"`
	Values        []string       `json:"values,omitzero"` // the files of a FileUpload that was sent
	Media         *Media         `json:"media,omitempty"`
	File          *Media         `json:"file,omitempty"`
	Items         []GalleryItem  `json:"items,omitempty"`
	Spoiler       bool           `json:"spoiler,omitempty"`
	Divider       *bool          `json:"divider,omitempty"`
	Spacing       int            `json:"spacing,omitempty"`
	AccentColor   *int           `json:"accent_color,omitempty"`
	Components    []Component    `json:"components,omitempty"`
	Component     *Component     `json:"component,omitempty"`
	Accessory     *Component     `json:"accessory,omitempty"`
}

// Emoji is the picture on a button or an option.
type Emoji struct {
	ID       ID     `json:"id,omitempty"`
	Name     string `json:"name"`
	Animated bool   `json:"animated,omitempty"`
}

// MenuOption is one line of a menu.
type MenuOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Emoji       *Emoji `json:"emoji,omitempty"`
	Default     bool   `json:"default,omitempty"`
}

// DefaultValue is the user, role or channel that a menu shows as picked.
type DefaultValue struct {
	ID   ID     `json:"id"`
	Type string `json:"type"`
}

// Media points at a web address or at attachment://name.
type Media struct {
	URL string `json:"url"`
}

// GalleryItem is one picture of a media gallery.
type GalleryItem struct {
	Media       Media  `json:"media"`
	Description string `json:"description,omitempty"`
	Spoiler     bool   `json:"spoiler,omitempty"`
}

// Face is what a button shows, its emoji before its label, or a menu's placeholder.
func (c Component) Face() string {
	if c.Emoji != nil {
		return strings.TrimSpace(c.Emoji.Name + " " + c.Label)
	}
	return c.Label + c.Placeholder
}

// Picks gives the fewest and the most options that a menu takes, or files that an upload does.
func (c Component) Picks() (least, most int) { return valueOr(c.MinValues, 1), valueOr(c.MaxValues, 1) }

func valueOr[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}

// walk yields every component, each before its children.
func walk(components []Component) iter.Seq[*Component] {
	return func(yield func(*Component) bool) { visitAll(components, yield) }
}

func visitAll(components []Component, yield func(*Component) bool) bool {
	for i := range components {
		if !visit(&components[i], yield) {
			return false
		}
	}
	return true
}

func visit(c *Component, yield func(*Component) bool) bool {
	return c == nil || yield(c) && visitAll(c.Components, yield) && visit(c.Component, yield) && visit(c.Accessory, yield)
}

func ofType(components []Component, kinds ...ComponentType) []Component {
	var found []Component
	for c := range walk(components) {
		if slices.Contains(kinds, c.Type) {
			found = append(found, *c)
		}
	}
	return found
}

// numberComponents gives an id to each component that has none, as Discord does.
func numberComponents(components []Component) {
	highest := 0
	for c := range walk(components) {
		highest = max(highest, c.ID)
	}
	for c := range walk(components) {
		if c.ID == 0 {
			highest++
			c.ID = highest
		}
	}
}
