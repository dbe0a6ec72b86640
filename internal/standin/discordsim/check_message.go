package discordsim

import (
	"slices"
	"strconv"
	"strings"
)

const (
	mostContentLength = 2000
	mostAltTextLength = 1024
	mostV2TextLength  = 4000
	mostV2Components  = 40
	mostLegacyRows    = 5
	mostFiles         = 10
)

func (c *checker) message(m Message) {
	c.count("attachments", len(m.Files), 0, mostFiles)
	c.embeds(m.Embeds)
	layout := layoutChecker{checker: c, files: m.Files, customIDs: map[string]bool{}}
	if m.V2 {
		c.that(m.Content == "" && len(m.Embeds) == 0, "flags", "IS_COMPONENTS_V2 allows no content and no embeds")
		layout.children("components", m.Components, ActionRow, Section, TextDisplay, MediaGallery, FileDisplay, Separator, Container)
		c.that(layout.total <= mostV2Components, "components", "%d components in all, over %d", layout.total, mostV2Components)
		c.that(layout.text <= mostV2TextLength, "components", "%d characters of text in all, over %d", layout.text, mostV2TextLength)
		for _, file := range m.Files {
			c.that(slices.Contains(layout.shown, file.Name), "attachments", "no component shows %s, so it is invisible", file.Name)
		}
	} else {
		c.count("components", len(m.Components), 0, mostLegacyRows)
		layout.children("components", m.Components, ActionRow)
	}
	if c.refused == nil && m.Content == "" && len(m.Components)+len(m.Embeds)+len(m.Files) == 0 {
		c.refused = refuse(EmptyMessage, "the message is empty")
	}
}

// layoutChecker checks a tree of components, and keeps the sums over it.
type layoutChecker struct {
	*checker
	files       []File
	customIDs   map[string]bool
	ids         []int
	shown       []string // the files that components refer to
	total, text int
}

func (c *layoutChecker) children(path string, components []Component, allowed ...ComponentType) {
	for i := range components {
		c.child(at(path, i), &components[i], allowed...)
	}
}

func (c *layoutChecker) child(path string, part *Component, allowed ...ComponentType) {
	if part == nil {
		c.fail(path, "is required")
		return
	}
	if !slices.Contains(allowed, part.Type) {
		c.fail(path+".type", "must be one of %v here, not %d", allowed, part.Type)
		return
	}
	c.total++
	if part.ID != 0 {
		c.that(!slices.Contains(c.ids, part.ID), path+".id", "%d is used twice", part.ID)
		c.ids = append(c.ids, part.ID)
	}
	if key := part.strayKey(); key != "" {
		c.fail(path+"."+key, "a component of type %d has no such field", part.Type)
	}
	switch part.Type {
	case ActionRow:
		c.count(path+".components", len(part.Components), 1, 5)
		if len(part.Components) == 1 {
			c.children(path+".components", part.Components, Button, Menu, UserMenu, RoleMenu, ChannelMenu)
		} else {
			c.children(path+".components", part.Components, Button)
		}
	case Button:
		c.button(path, part)
	case Menu:
		c.menu(path, part)
	case UserMenu:
		c.serverMenu(path, part, "user")
	case RoleMenu:
		c.serverMenu(path, part, "role")
	case ChannelMenu:
		c.serverMenu(path, part, "channel")
	case TextInput:
		c.textInput(path, part)
	case FileUpload:
		c.fileUpload(path, part)
	default:
		c.display(path, part)
	}
}

func (c *layoutChecker) display(path string, part *Component) {
	switch part.Type {
	case TextDisplay:
		c.length(path+".content", part.Content, 1, mostV2TextLength)
		c.text += length(part.Content)
	case Section:
		c.count(path+".components", len(part.Components), 1, 3)
		c.children(path+".components", part.Components, TextDisplay)
		c.child(path+".accessory", part.Accessory, Button, Thumbnail)
	case Container:
		c.count(path+".components", len(part.Components), 1, mostV2Components)
		c.count(path+".accent_color", valueOr(part.AccentColor, 0), 0, 0xFFFFFF)
		c.children(path+".components", part.Components, ActionRow, Section, TextDisplay, MediaGallery, FileDisplay, Separator)
	case Separator:
		c.count(path+".spacing", part.Spacing, 0, 2)
	case Thumbnail:
		c.media(path+".media", valueOr(part.Media, Media{}), true)
		c.length(path+".description", part.Description, 0, mostAltTextLength)
	case FileDisplay:
		c.media(path+".file", valueOr(part.File, Media{}), false)
	case MediaGallery:
		c.count(path+".items", len(part.Items), 1, 10)
		for i, item := range part.Items {
			c.media(at(path+".items", i)+".media", item.Media, true)
			c.length(at(path+".items", i)+".description", item.Description, 0, mostAltTextLength)
		}
	}
}

func (c *layoutChecker) media(path string, media Media, mayLink bool) {
	name, attached := strings.CutPrefix(media.URL, "attachment://")
	uploaded := attached && slices.ContainsFunc(c.files, func(f File) bool { return f.Name == name })
	c.that(uploaded || mayLink && isWebAddress(media.URL), path+".url", "%q is not a file of the message", media.URL)
	c.shown = append(c.shown, name)
}

func isWebAddress(url string) bool {
	return strings.HasPrefix(url, "https://") || strings.HasPrefix(url, "http://")
}

func (c *layoutChecker) customID(path, id string) {
	c.length(path+".custom_id", id, 1, 100)
	c.unique(path+".custom_id", id, c.customIDs)
}

func (c *layoutChecker) button(path string, button *Component) {
	c.count(path+".style", button.Style, Primary, Link)
	c.length(path+".label", button.Label, when(button.Emoji == nil, 1), 80)
	c.emoji(path, button.Emoji)
	if button.Style == Link {
		c.that(button.CustomID == "", path+".custom_id", "a link has none")
		c.that(isWebAddress(button.URL) && length(button.URL) <= 512, path+".url", "must be a web address of at most 512 characters")
		return
	}
	if button.URL != "" {
		c.fail(path+".url", "only a link has one")
	}
	c.customID(path, button.CustomID)
}

// anyMenu checks what every kind of menu has, and gives its max_values.
func (c *layoutChecker) anyMenu(path string, menu *Component, offered int) int {
	c.customID(path, menu.CustomID)
	c.length(path+".placeholder", menu.Placeholder, 0, 150)
	least, most := menu.Picks()
	c.count(path+".max_values", most, 1, offered)
	c.count(path+".min_values", least, 0, most)
	return most
}

// serverMenu checks a menu that Discord fills with users, roles or channels.
func (c *layoutChecker) serverMenu(path string, menu *Component, kind string) {
	c.count(path+".default_values", len(menu.DefaultValues), 0, c.anyMenu(path, menu, 25))
	for i, value := range menu.DefaultValues {
		c.that(value.Type == kind && value.ID != 0, at(path+".default_values", i), "must be a %s with an ID", kind)
	}
}

func (c *layoutChecker) menu(path string, menu *Component) {
	c.count(path+".options", len(menu.Options), 1, 25)
	most := c.anyMenu(path, menu, len(menu.Options))
	values, defaults := map[string]bool{}, 0
	for i, option := range menu.Options {
		path := at(path+".options", i)
		c.length(path+".label", option.Label, 1, 100)
		c.length(path+".value", option.Value, 1, 100)
		c.length(path+".description", option.Description, 0, 100)
		c.unique(path+".value", option.Value, values)
		c.emoji(path, option.Emoji)
		defaults += when(option.Default, 1)
	}
	c.that(defaults <= most, path+".options", "%d defaults, over max_values", defaults)
}

func (c *checker) emoji(path string, emoji *Emoji) {
	if emoji != nil && emoji.ID != 0 {
		c.that(emojiName.MatchString(emoji.Name), path+".emoji.name", "%q is not a custom emoji's name", emoji.Name)
	} else if emoji != nil && (emoji.Name == "" || emojiLength(emoji.Name) != len(emoji.Name)) {
		c.fail(path+".emoji.name", "%s is not an emoji", strconv.QuoteToASCII(emoji.Name))
	}
}

// strayKey names a field that is set, but means nothing on this type of component.
func (c *Component) strayKey() string {
	stray := func(set bool, owners ...ComponentType) bool { return set && !slices.Contains(owners, c.Type) }
	switch {
	case stray(c.CustomID != "", Button, Menu, UserMenu, RoleMenu, ChannelMenu, TextInput, FileUpload):
		return "custom_id"
	case stray(c.Values != nil):
		return "values"
	case stray(c.Label != "", Button, TextInput, Label):
		return "label"
	case stray(c.Description != "", Label, Thumbnail):
		return "description"
	case stray(c.Emoji != nil, Button):
		return "emoji"
	case stray(c.Disabled, Button, Menu, UserMenu, RoleMenu, ChannelMenu):
		return "disabled"
	case stray(c.Content != "", TextDisplay):
		return "content"
	case stray(c.Placeholder != "", Menu, UserMenu, RoleMenu, ChannelMenu, TextInput):
		return "placeholder"
	case stray(c.Options != nil, Menu):
		return "options"
	case stray(c.ChannelTypes != nil, ChannelMenu):
		return "channel_types"
	case stray(c.DefaultValues != nil, UserMenu, RoleMenu, ChannelMenu):
		return "default_values"
	case stray(c.Components != nil, ActionRow, Section, Container):
		return "components"
	case stray(c.Component != nil, Label):
		return "component"
	case stray(c.Accessory != nil, Section):
		return "accessory"
	}
	return ""
}
