package discordsim

const mostInputLength = 4000

func checkForm(form Form) *refusal {
	c := layoutChecker{checker: &checker{}, customIDs: map[string]bool{}}
	c.length("data.custom_id", form.CustomID, 1, 100)
	c.length("data.title", form.Title, 1, 45)
	c.count("data.components", len(form.Components), 1, 5)
	for i, part := range form.Components {
		path := at("data.components", i)
		switch part.Type {
		case Label:
			c.length(path+".label", part.Label, 1, 45)
			c.length(path+".description", part.Description, 0, 100)
			c.child(path+".component", part.Component, TextInput, FileUpload)
			c.that(part.Component == nil || part.Component.Label == "", path+".component.label", "an input in a Label has none of its own")
		case ActionRow:
			c.count(path+".components", len(part.Components), 1, 1)
			c.children(path+".components", part.Components, TextInput)
			for _, input := range part.Components {
				c.length(path+".components.0.label", input.Label, 1, 45)
			}
		default:
			c.child(path, &part, TextDisplay)
		}
	}
	return c.refused
}

func (c *layoutChecker) fileUpload(path string, upload *Component) {
	c.customID(path, upload.CustomID)
	least, most := upload.Picks()
	c.count(path+".max_values", most, 1, mostFiles)
	c.count(path+".min_values", least, when(valueOr(upload.Required, true), 1), most)
}

func (c *layoutChecker) textInput(path string, input *Component) {
	c.customID(path, input.CustomID)
	c.count(path+".style", input.Style, 1, 2)
	most := valueOr(input.MaxLength, mostInputLength)
	c.count(path+".max_length", most, 1, mostInputLength)
	c.count(path+".min_length", valueOr(input.MinLength, 0), 0, most)
	c.length(path+".value", valueOr(input.Value, ""), 0, most)
	c.length(path+".placeholder", input.Placeholder, 0, 100)
}
