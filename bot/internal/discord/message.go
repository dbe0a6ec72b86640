package discord

// Message is a whole message: an edit replaces everything that was there.
type Message struct {
	// Content is the text of a legacy message. A V2 message has none.
	Content    string
	Components []Component
	// V2 lays the message out by its components. It can carry no File, and can
	// never be edited back into a legacy message.
	V2 bool
	// Private shows the message to the asker alone. An edit cannot change it.
	Private bool
	File    *File
	// Ping is the one user whom the message may notify; zero for nobody.
	Ping ID
	// PingRole is the one role that it may notify, if the text mentions it.
	PingRole ID
	// Nonce, of up to 25 characters, makes Send give back the earlier message if
	// it sent the same nonce in the last few minutes, even before a restart.
	Nonce string
}

// File is an upload.
type File struct {
	Name, AltText string
	Data          []byte
}

// Modal is a form.
type Modal struct {
	CustomID   string      `json:"custom_id"`
	Title      string      `json:"title"`
	Components []Component `json:"components"`
}

// Callback is the kind of an interaction's first response.
type Callback int

// The callbacks.
const (
	NewMessage     Callback = 4
	DeferredNew    Callback = 5 // of Message, only Private counts
	DeferredUpdate Callback = 6
	UpdateMessage  Callback = 7
	OpenModal      Callback = 9
	LaunchActivity Callback = 12
)

// Response is an interaction's first response.
type Response struct {
	Callback Callback
	Message  Message
	Modal    Modal
	// WantID asks Discord for a Receipt.
	WantID bool
}

const (
	flagEphemeral = 1 << 6
	flagV2        = 1 << 15
)

type messagePayload struct {
	Content         *string         `json:"content,omitempty"`
	Components      []Component     `json:"components"`
	Flags           int             `json:"flags,omitempty"`
	Attachments     []attachment    `json:"attachments"`
	AllowedMentions allowedMentions `json:"allowed_mentions"`
}

type attachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

type allowedMentions struct {
	Parse []string `json:"parse"`
	Users []ID     `json:"users,omitempty"`
	Roles []ID     `json:"roles,omitempty"`
}

// payload always sends the lists, even empty: Discord reads an absent list as
// "keep what was there", and absent mention rules as "ping".
func (m Message) payload(edit bool) messagePayload {
	p := messagePayload{
		Components:      append([]Component{}, m.Components...),
		Attachments:     []attachment{},
		AllowedMentions: allowedMentions{Parse: []string{}},
	}
	if m.V2 {
		p.Flags |= flagV2
	} else {
		p.Content = &m.Content
	}
	if m.Private && !edit {
		p.Flags |= flagEphemeral
	}
	if m.File != nil {
		p.Attachments = []attachment{{ID: "0", Filename: m.File.Name, Description: m.File.AltText}}
	}
	if m.Ping != 0 {
		p.AllowedMentions.Users = []ID{m.Ping}
	}
	if m.PingRole != 0 {
		p.AllowedMentions.Roles = []ID{m.PingRole}
	}
	return p
}
