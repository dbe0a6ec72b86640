package discord

import (
	"encoding/json"
	"fmt"
)

// Controls lists the message's buttons and menus in reading order.
func (m Message) Controls() []Component { return controlsOf(m.Components) }

// Controls lists the controls that the message had when the event was sent. It
// parses them at each call, so that a press which needs none pays nothing.
func (p Posted) Controls() ([]Component, error) {
	if p.Components == nil {
		return nil, nil
	}
	var components []Component
	if err := json.Unmarshal(p.Components, &components); err != nil {
		return nil, fmt.Errorf("read a message's controls: %w", err)
	}
	return controlsOf(components), nil
}

func controlsOf(components []Component) (controls []Component) {
	for _, part := range components {
		if part.Type == RowType {
			controls = append(controls, part.Components...)
		} else {
			controls = append(controls, controlsOf(part.Components)...)
		}
	}
	return controls
}
