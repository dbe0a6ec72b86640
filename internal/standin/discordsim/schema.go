package discordsim

// acceptedPayload is the JSON of a request that the sim took, until Options.Schema has judged it.
type acceptedPayload struct {
	route Route
	json  []byte
}

// keepForSchema puts the check off until its verdict is asked for. It is slow,
// and made before the answer it would use up the bot's three seconds.
func (s *Sim) keepForSchema(c *call) {
	if s.options.Schema != nil && c.body.payload != nil {
		s.unjudged = append(s.unjudged, acceptedPayload{c.route, c.body.payload})
	}
}

func (s *Sim) judgeBySchema() {
	for _, payload := range s.unjudged {
		if err := s.options.Schema(payload.route, payload.json); err != nil {
			s.violate(OffSchema, string(payload.route), "%v", err)
		}
	}
	s.unjudged = nil
}
