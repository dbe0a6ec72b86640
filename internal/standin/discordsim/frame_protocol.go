package discordsim

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The frame protocol's opcodes.
const (
	frameHandshake = iota
	frameCall
	frameClose
)

// The codes with which Discord closes a frame, and those with which it fails a call.
const (
	closeUnsupported = 1003
	closeBadClientID = 4000
	closeBadVersion  = 4004
	closeBadEncoding = 4005

	callBadPayload    = 4000
	callBadCommand    = 4002
	callNotPermitted  = 4006
	callBadClientID   = 4007
	callBadToken      = 4009
	callNotAuthorized = 5000
)

// FrameMessage is a message from a page to Discord.
type FrameMessage struct {
	Opcode int
	// Body is JSON with its keys in order. What differs from run to run is replaced
	// by its name, as in "nonce":"<nonce>", so that two clients can be compared.
	Body string
}

// frameState starts afresh at each handshake, since a page can be reloaded.
type frameState struct {
	ready   bool
	granted grant // once authenticated
	nonces  []string
}

// Received lists the page's messages so far.
func (f *Frame) Received() []FrameMessage {
	f.sim.mu.Lock()
	defer f.sim.mu.Unlock()
	return slices.Clone(f.received)
}

// SignedIn reports whether the page has authenticated since its last handshake.
func (f *Frame) SignedIn() bool {
	f.sim.mu.Lock()
	defer f.sim.mu.Unlock()
	return f.state.granted.user.ID != 0
}

// Post takes a page's message, [opcode, body], and gives Discord's answer, or nil
// for none. A breach of the protocol is a violation.
func (f *Frame) Post(message json.RawMessage) json.RawMessage {
	f.sim.mu.Lock()
	defer f.sim.mu.Unlock()
	defer f.sim.notify()
	var parts []json.RawMessage
	var opcode int
	if json.Unmarshal(message, &parts) != nil || len(parts) != 2 || json.Unmarshal(parts[0], &opcode) != nil {
		return f.shut(closeUnsupported, "a message must be [opcode, body]")
	}
	f.received = append(f.received, FrameMessage{opcode, masked(parts[1])})
	switch {
	case opcode == frameHandshake:
		return f.handshake(parts[1])
	case opcode == frameClose:
		f.state = frameState{}
		return nil
	case opcode == frameCall && f.state.ready:
		return f.call(parts[1])
	}
	return f.shut(closeUnsupported, "opcode %d is unknown, or came before the handshake", opcode)
}

func envelope[T any](opcode int, body T) json.RawMessage {
	return fmt.Appendf(nil, "[%d,%s]", opcode, mustJSON(body))
}

type frameError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

// breach is the page's fault.
func (f *Frame) breach(code int, format string, args ...any) *frameError {
	f.sim.violate(BadFrameMessage, "frame", format, args...)
	return &frameError{code, fmt.Sprintf(format, args...)}
}

func (f *Frame) shut(code int, format string, args ...any) json.RawMessage {
	f.state = frameState{}
	return envelope(frameClose, f.breach(code, format, args...))
}

type frameAnswer struct {
	Command string          `json:"cmd"`
	Event   *string         `json:"evt"`
	Nonce   *string         `json:"nonce"`
	Data    json.RawMessage `json:"data"`
}

func (f *Frame) handshake(body json.RawMessage) json.RawMessage {
	var hello struct {
		Version    int    `json:"v"`
		Encoding   string `json:"encoding"`
		ClientID   string `json:"client_id"`
		FrameID    string `json:"frame_id"`
		SDKVersion string `json:"sdk_version"`
	}
	switch err := decodeStrictly(body, &hello); {
	case err != nil:
		return f.shut(closeUnsupported, "the handshake is malformed: %v", err)
	case hello.Version != 1:
		return f.shut(closeBadVersion, "there is no version %d", hello.Version)
	case hello.Encoding != "json":
		return f.shut(closeBadEncoding, "there is no encoding %q", hello.Encoding)
	case hello.ClientID != f.sim.bot.ID.String():
		return f.shut(closeBadClientID, "the client_id is not the application's")
	case hello.FrameID != f.id:
		return f.shut(closeUnsupported, "the frame_id is not this frame's")
	}
	f.state = frameState{ready: true}
	const ready = `{"v":1,"config":{"cdn_host":"cdn.discordapp.com","api_endpoint":"//discord.com/api","environment":"production"}}`
	return envelope(frameCall, frameAnswer{Command: "DISPATCH", Event: new("READY"), Data: json.RawMessage(ready)})
}

func (f *Frame) call(body json.RawMessage) json.RawMessage {
	var call struct {
		Command string          `json:"cmd"`
		Args    json.RawMessage `json:"args"`
		Nonce   string          `json:"nonce"`
		Event   string          `json:"evt"`
	}
	var data json.RawMessage
	var failure *frameError
	switch err := decodeStrictly(body, &call); {
	case err != nil || call.Nonce == "" || slices.Contains(f.state.nonces, call.Nonce):
		failure = f.breach(callBadPayload, "a call must have cmd, args and a new nonce, and nothing else")
	case call.Command == "AUTHORIZE":
		data, failure = f.authorize(call.Args)
	case call.Command == "AUTHENTICATE":
		data, failure = f.authenticate(call.Args)
	case call.Command == "USER_SETTINGS_GET_LOCALE":
		data, failure = f.locale()
	case call.Command == "CAPTURE_LOG": // The SDK passes on whatever the page logs.
	default:
		failure = f.breach(callBadCommand, "the command %q is unknown, or not modelled", call.Command)
	}
	f.state.nonces = append(f.state.nonces, call.Nonce)
	answer := frameAnswer{Command: call.Command, Nonce: &call.Nonce, Data: data}
	if failure != nil {
		answer.Event, answer.Data = new("ERROR"), mustJSON(failure)
	}
	return envelope(frameCall, answer)
}

// activityScopes are those that an Activity may ask for without Discord's approval.
var activityScopes = strings.Fields("identify guilds guilds.members.read applications.commands rpc.activities.write rpc.voice.read")

func (f *Frame) authorize(args json.RawMessage) (json.RawMessage, *frameError) {
	var asked struct {
		ClientID     string   `json:"client_id"`
		ResponseType string   `json:"response_type"`
		State        string   `json:"state"`
		Prompt       string   `json:"prompt"`
		Scope        []string `json:"scope"`
	}
	unknown := func(scope string) bool { return !slices.Contains(activityScopes, scope) }
	switch err := decodeStrictly(args, &asked); {
	case err != nil || asked.ResponseType != "code" || asked.Prompt != "" && asked.Prompt != "none":
		return nil, f.breach(callBadPayload, "AUTHORIZE has unknown arguments, or asks for no code")
	case asked.ClientID != f.sim.bot.ID.String():
		return nil, f.breach(callBadClientID, "the client_id is not the application's")
	case len(asked.Scope) == 0 || slices.ContainsFunc(asked.Scope, unknown):
		return nil, f.breach(callNotAuthorized, "the scopes %q cannot be granted", asked.Scope)
	case f.state.granted.user.ID != 0:
		return nil, f.breach(callBadCommand, "the page has already authenticated")
	case f.options.Declines:
		return nil, &frameError{callNotAuthorized, "the user declined"}
	}
	return mustJSON(struct {
		Code string `json:"code"`
	}{f.sim.issue(f.sim.oauth.codes, grant{user: f.activity.User, scopes: asked.Scope}, codeLife)}), nil
}

type accessToken struct {
	Value string `json:"access_token"`
}

func (f *Frame) authenticate(args json.RawMessage) (json.RawMessage, *frameError) {
	var token accessToken
	if err := decodeStrictly(args, &token); err != nil {
		return nil, f.breach(callBadPayload, "AUTHENTICATE is malformed: %v", err)
	}
	switch g, valid := f.sim.lookUp(f.sim.oauth.tokens, token.Value); {
	case f.state.granted.user.ID != 0:
		return nil, f.breach(callBadCommand, "the page has already authenticated")
	case !valid || g.user.ID != f.activity.User.ID:
		return nil, f.breach(callBadToken, "the access token is unknown, expired or another user's")
	default:
		f.state.granted = g
		return mustJSON(struct {
			accessToken
			wireAuthorization
		}{token, f.sim.wireAuthorization(g)}), nil
	}
}

func (f *Frame) locale() (json.RawMessage, *frameError) {
	if !f.state.granted.identifies() {
		return nil, f.breach(callNotPermitted, "the locale needs AUTHENTICATE, with the scope identify")
	}
	return mustJSON(struct {
		Locale string `json:"locale"`
	}{f.activity.User.Locale}), nil
}

// masked gives JSON in the form of a FrameMessage's Body.
func masked(value json.RawMessage) string {
	var object map[string]json.RawMessage
	if json.Unmarshal(value, &object) != nil || object == nil {
		return string(mustJSON(value))
	}
	var fields []string
	for _, key := range slices.Sorted(maps.Keys(object)) {
		text := masked(object[key])
		if key == "nonce" || key == "frame_id" || key == "access_token" {
			text = `"<` + key + `>"`
		}
		fields = append(fields, string(mustJSON(key))+":"+text)
	}
	return "{" + strings.Join(fields, ",") + "}"
}
