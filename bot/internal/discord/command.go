package discord

// Command describes a command. One with no Type is a slash command.
type Command struct {
	Type         CommandType       `json:"type,omitempty"`
	Name         string            `json:"name"`
	Names        map[string]string `json:"name_localizations,omitempty"`
	Description  string            `json:"description,omitempty"`
	Descriptions map[string]string `json:"description_localizations,omitempty"`
	Parameters   []Parameter       `json:"options,omitempty"`
	// Needs hides the command from members without these permissions. A server
	// can override that, so the handler must check as well.
	Needs Permissions `json:"-"`
	// ServersOnly offers the command only in servers that have installed the application.
	ServersOnly bool `json:"-"`
}

// ParameterType is the kind of value that an option takes.
type ParameterType int

// The kinds of option that the bot uses.
const (
	StringParameter     ParameterType = 3
	IntegerParameter    ParameterType = 4
	BooleanParameter    ParameterType = 5
	UserParameter       ParameterType = 6
	AttachmentParameter ParameterType = 11
)

// Parameter describes one of a command's options.
type Parameter struct {
	Type         ParameterType     `json:"type"`
	Name         string            `json:"name"`
	Description  string            `json:"description"`
	Descriptions map[string]string `json:"description_localizations,omitempty"`
	Required     bool              `json:"required,omitempty"`
	Choices      []Choice          `json:"choices,omitempty"`
	MinValue     int               `json:"min_value,omitempty"`
	MaxValue     int               `json:"max_value,omitempty"`
}

// Choice is a value that an option offers.
type Choice struct {
	Name  string            `json:"name"`
	Names map[string]string `json:"name_localizations,omitempty"`
	Value string            `json:"value"`
}
