package discordsim

// Embed is a card under a legacy message.
type Embed struct {
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	URL         string `json:"url,omitempty"`
	Color       int    `json:"color,omitempty"`
	Timestamp   string `json:"timestamp,omitempty"`
	Image       Media  `json:"image,omitzero"`
	Thumbnail   Media  `json:"thumbnail,omitzero"`
	Author      struct {
		Name string `json:"name"`
	} `json:"author,omitzero"`
	Footer struct {
		Text string `json:"text"`
	} `json:"footer,omitzero"`
	Fields []struct {
		Name   string `json:"name"`
		Value  string `json:"value"`
		Inline bool   `json:"inline"`
	} `json:"fields,omitempty"`
}

func (c *checker) embeds(embeds []Embed) {
	c.count("embeds", len(embeds), 0, 10)
	total := 0
	measure := func(field, text string, least, most int) {
		c.length(field, text, least, most)
		total += length(text)
	}
	for i, embed := range embeds {
		path := at("embeds", i)
		measure(path+".title", embed.Title, 0, 256)
		measure(path+".description", embed.Description, 0, 4096)
		measure(path+".author.name", embed.Author.Name, 0, 256)
		measure(path+".footer.text", embed.Footer.Text, 0, 2048)
		c.count(path+".fields", len(embed.Fields), 0, 25)
		for j, field := range embed.Fields {
			measure(at(path+".fields", j)+".name", field.Name, 1, 256)
			measure(at(path+".fields", j)+".value", field.Value, 1, 1024)
		}
	}
	c.that(total <= 6000, "embeds", "%d characters in all, over 6000", total)
}
