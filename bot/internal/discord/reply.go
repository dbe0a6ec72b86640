package discord

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
)

const original = "@original"

// Receipt is what Discord made of a first response, or of a follow-up.
type Receipt struct {
	// Message is the one that the response made or updated.
	Message ID `json:"response_message_id"`
	// Private is the true answer: Discord may force a public reply private.
	Private bool `json:"response_message_ephemeral"`
	// Activity is the instance that LaunchActivity opened. It is empty if Discord's answer was lost.
	Activity string `json:"activity_instance_id"`
}

// Answer sends an interaction's first response, retrying for as long as
// Discord's three seconds could last. The receipt is empty without r.WantID.
func (c *Client) Answer(ctx context.Context, i *Interaction, r Response) (Receipt, error) {
	call := request{
		action: "respond", method: http.MethodPost,
		path:   "/interactions/" + i.ID.String() + "/" + url.PathEscape(i.Secret) + "/callback",
		secret: i.Secret, callback: true, doneCode: codeAlreadyAcknowledged,
	}
	call.payload, call.file = r.payload()
	if r.WantID {
		call.path += "?with_response=true"
	}
	body, err := c.do(ctx, call)
	if err != nil || !r.WantID {
		return Receipt{}, err
	}
	if body == nil {
		if r.Callback == OpenModal || r.Callback == LaunchActivity {
			return Receipt{}, nil
		}
		// The response stands, so failing to learn of it must not look like failure.
		var made Posted
		_ = c.ask(ctx, i.Token().request("find the response", http.MethodGet, original), &made)
		return Receipt{Message: made.ID, Private: made.Private()}, nil
	}
	var answer struct {
		Interaction Receipt `json:"interaction"`
	}
	err = call.decode(body, &answer)
	return answer.Interaction, err
}

func (r Response) payload() (any, *File) {
	type flags struct {
		Flags int `json:"flags"`
	}
	callback := struct {
		Type Callback `json:"type"`
		Data any      `json:"data,omitempty"`
	}{Type: r.Callback}
	var file *File
	switch {
	case r.Callback == NewMessage, r.Callback == UpdateMessage:
		callback.Data, file = r.Message.payload(r.Callback == UpdateMessage), r.Message.File
	case r.Callback == OpenModal:
		callback.Data = r.Modal
	case r.Callback == DeferredNew && r.Message.Private:
		callback.Data = flags{flagEphemeral}
	}
	return callback, file
}

// EditOriginal replaces the message that an interaction's response made or updated.
func (c *Client) EditOriginal(ctx context.Context, t Token, m Message) (ID, error) {
	return c.edit(ctx, t.request("edit the response", http.MethodPatch, original), m)
}

// TouchOriginal updates that message without changing it, which clears the picks that its menus show.
func (c *Client) TouchOriginal(ctx context.Context, t Token) error {
	call := t.request("touch the response", http.MethodPatch, original)
	call.payload = struct {
		AllowedMentions allowedMentions `json:"allowed_mentions"`
	}{allowedMentions{Parse: []string{}}}
	_, err := c.do(ctx, call)
	return err
}

// DeleteOriginal deletes the message that an interaction's response made or updated.
func (c *Client) DeleteOriginal(ctx context.Context, t Token) error {
	return c.remove(ctx, t.request("delete the response", http.MethodDelete, original))
}

// FollowUp adds a message after an interaction's response. Discord cannot tell
// a repeat from a new one, so it is retried only when it surely did not arrive.
func (c *Client) FollowUp(ctx context.Context, t Token, m Message) (Receipt, error) {
	call := t.request("follow up", http.MethodPost, "")
	call.payload, call.file, call.once = m.payload(false), m.File, true
	var made Posted
	err := c.ask(ctx, call, &made)
	return Receipt{Message: made.ID, Private: made.Private()}, err
}

// EditFollowUp replaces a message that FollowUp made with the same token.
func (c *Client) EditFollowUp(ctx context.Context, t Token, id ID, m Message) (ID, error) {
	return c.edit(ctx, t.request("edit a follow-up", http.MethodPatch, id.String()), m)
}

// DeleteFollowUp deletes a message that FollowUp made with the same token.
func (c *Client) DeleteFollowUp(ctx context.Context, t Token, id ID) error {
	return c.remove(ctx, t.request("delete a follow-up", http.MethodDelete, id.String()))
}

func (t Token) request(action, method, message string) request {
	path := "/webhooks/" + t.Application.String() + "/" + url.PathEscape(t.Value)
	if message != "" {
		path += "/messages/" + message
	}
	return request{action: action, method: method, path: path, secret: t.Value, bucket: t.Value}
}

// Send posts in a channel where the bot is a member. No such message is private.
func (c *Client) Send(ctx context.Context, channel ID, m Message) (ID, error) {
	const nonceLength = 25
	m.Private = false
	path := "/channels/" + channel.String() + "/messages"
	return c.post(ctx, request{
		action: "send a message", method: http.MethodPost, path: path, bucket: "POST " + path, file: m.File,
		// With a nonce, Discord answers a repeat with the first message.
		payload: struct {
			messagePayload
			Nonce        string `json:"nonce"`
			EnforceNonce bool   `json:"enforce_nonce"`
		}{m.payload(false), cmp.Or(m.Nonce, rand.Text()[:nonceLength]), true},
	})
}

// Edit replaces one of the bot's public messages in a channel that it can see.
func (c *Client) Edit(ctx context.Context, channel, id ID, m Message) (ID, error) {
	path := "/channels/" + channel.String() + "/messages"
	return c.edit(ctx, request{action: "edit a message", method: http.MethodPatch, path: path + "/" + id.String(), bucket: "PATCH " + path}, m)
}

// Delete deletes one of the bot's messages in a channel where it is a member.
func (c *Client) Delete(ctx context.Context, channel, id ID) error {
	path := "/channels/" + channel.String() + "/messages"
	return c.remove(ctx, request{action: "delete a message", method: http.MethodDelete, path: path + "/" + id.String(), bucket: "DELETE " + path})
}

// post makes a call that Discord answers with a message.
func (c *Client) post(ctx context.Context, r request) (ID, error) {
	var message struct {
		ID ID `json:"id"`
	}
	err := c.ask(ctx, r, &message)
	return message.ID, err
}

func (c *Client) edit(ctx context.Context, r request, m Message) (ID, error) {
	r.payload, r.file = m.payload(true), m.File
	return c.post(ctx, r)
}

func (c *Client) remove(ctx context.Context, r request) error {
	r.doneCode = codeUnknownMessage
	_, err := c.do(ctx, r)
	return err
}

func (c *Client) ask(ctx context.Context, r request, answer any) error {
	body, err := c.do(ctx, r)
	if err != nil {
		return err
	}
	return r.decode(body, answer)
}

func (r request) decode(body []byte, answer any) error {
	if err := json.Unmarshal(body, answer); err != nil {
		return fmt.Errorf("%s: the answer is not Discord's: %w", r.action, uncertain{err})
	}
	return nil
}
