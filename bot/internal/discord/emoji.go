package discord

import (
	"context"
	"encoding/base64"
	"net/http"
	"strings"
)

// Emoji is a Unicode emoji, or with an ID one of the application's own.
type Emoji struct {
	ID   ID     `json:"id,omitempty"`
	Name string `json:"name"`
}

// NewEmoji takes an emoji as it is written in text. It gives nil for the empty
// string, which Discord would refuse.
func NewEmoji(text string) *Emoji {
	if text == "" {
		return nil
	}
	tag, custom := strings.CutPrefix(text, "<:")
	if !custom {
		return &Emoji{Name: text}
	}
	name, id, _ := strings.Cut(strings.TrimSuffix(tag, ">"), ":")
	emoji := &Emoji{Name: name}
	_ = emoji.ID.UnmarshalText([]byte(id)) // Discord will refuse a name with no ID.
	return emoji
}

// String writes the emoji for a message's text, where every character of <:name:id> counts toward the limits.
func (e Emoji) String() string {
	if e.ID == 0 {
		return e.Name
	}
	return "<:" + e.Name + ":" + e.ID.String() + ">"
}

func (a Application) emojiRequest(action, method string) request {
	path := "/applications/" + a.ID.String() + "/emojis"
	return request{action: action, method: method, path: path, bucket: method + " " + path}
}

// Emoji lists the application's own emoji.
func (c *Client) Emoji(ctx context.Context, app Application) ([]Emoji, error) {
	var answer struct {
		Items []Emoji `json:"items"`
	}
	err := c.ask(ctx, app.emojiRequest("list the emoji", http.MethodGet), &answer)
	return answer.Items, err
}

// CreateEmoji uploads a PNG of at most 256 KiB, under a new name of 2 to 32 letters,
// digits or underscores. After a failure that is not sure, list the emoji again.
func (c *Client) CreateEmoji(ctx context.Context, app Application, name string, png []byte) (Emoji, error) {
	call := app.emojiRequest("upload the emoji "+name, http.MethodPost)
	call.once, call.payload = true, struct {
		Name  string `json:"name"`
		Image string `json:"image"`
	}{name, "data:image/png;base64," + base64.StdEncoding.EncodeToString(png)}
	var made Emoji
	err := c.ask(ctx, call, &made)
	return made, err
}
