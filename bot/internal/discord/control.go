package discord

import (
	"encoding/json"
	"fmt"
)

// Control is a button or a menu, with its place among a message's rows of controls. Both count from zero.
type Control struct {
	Row, Column int
	Component
}

// Face gives the emoji, as it is written in text, and the label or placeholder.
func (c Component) Face() (emoji, words string) {
	if c.Emoji != nil {
		emoji = c.Emoji.String()
	}
	return emoji, c.Label + c.Placeholder
}

// Controls lists the message's controls in reading order.
func (m Message) Controls() []Control { return controlsOf(m.Components) }

// Controls lists the controls that the message had when the event was sent. It
// parses them at each call, so that a press which needs none pays nothing.
func (p Posted) Controls() ([]Control, error) {
	if p.Components == nil {
		return nil, nil
	}
	var components []Component
	if err := json.Unmarshal(p.Components, &components); err != nil {
		return nil, fmt.Errorf("read a message's controls: %w", err)
	}
	return controlsOf(components), nil
}

func controlsOf(components []Component) []Control {
	var controls []Control
	row := 0
	var visit func([]Component)
	visit = func(components []Component) {
		for i := range components {
			part := &components[i]
			if part.Type != RowType {
				visit(part.Components)
				continue
			}
			for column, control := range part.Components {
				controls = append(controls, Control{row, column, control})
			}
			row++
		}
	}
	visit(components)
	return controls
}
