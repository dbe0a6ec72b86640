package storage

func (p *Profile) fields(c *codec) {
	c.text(&p.Name)
	c.text(&p.Locale)
	p.gameFields(c)
	c.flags(&p.PlainFlags, &p.Zoom, &p.HideName)
	c.text(&p.Theme)
	c.optional(1, p.Whole || p.Private, func() { c.flags(&p.Whole, &p.Private) })
	c.optional(2, p.SignInKey != "", func() { c.text(&p.SignInKey) })
	c.optional(3, p.Lessons != "", func() { c.text((*string)(&p.Lessons)) })
	c.optional(4, p.Damaged != Damage{}, func() { c.flags(&p.Damaged.Profile, &p.Damaged.Career) })
}

// gameFields lists the preferences that shape a new game.
func (p *Preferences) gameFields(c *codec) {
	enum(c, &p.Level, levelCodes)
	enum(c, &p.Board, boardCodes)
	enum(c, &p.Display, displayCodes)
	enum(c, &p.Controls, controlsCodes)
}
