package discordsim

import (
	"regexp"
	"slices"
)

type allowedMentions struct {
	Parse       []string `json:"parse"`
	Users       []ID     `json:"users"`
	Roles       []ID     `json:"roles"`
	RepliedUser bool     `json:"replied_user"`
}

func (c *checker) allowedMentions(allowed *allowedMentions) {
	if allowed == nil {
		return
	}
	c.count("allowed_mentions.users", len(allowed.Users), 0, 100)
	c.count("allowed_mentions.roles", len(allowed.Roles), 0, 100)
	for _, kind := range allowed.Parse {
		fits := kind == "everyone" || kind == "users" && len(allowed.Users) == 0 || kind == "roles" && len(allowed.Roles) == 0
		c.that(fits, "allowed_mentions.parse", "%q is unknown, or clashes with a list of IDs", kind)
	}
}

var mention = regexp.MustCompile(`<@([!&]?)(\d+)>|@everyone|@here`)

// findPings lists the users and roles that a message notifies. Pinging by default,
// or pinging a crowd other than a role named by its ID, is a violation.
func (s *Sim) findPings(m Message, allowed *allowedMentions, how writing) (pinged, roles []ID) {
	if allowed == nil && how == sending && m.ReplyTo != 0 {
		s.violate(UnintendedPing, describe(m), "a reply pings by default")
	}
	for _, match := range mention.FindAllStringSubmatch(m.Text(), -1) {
		id := parseID(match[2])
		switch isRole := match[1] == "&"; {
		case allowed == nil:
			s.violate(UnintendedPing, describe(m), "%s is sent with no allowed_mentions", match[0])
		case id == 0 && slices.Contains(allowed.Parse, "everyone"),
			isRole && slices.Contains(allowed.Parse, "roles"):
			s.violate(UnintendedPing, describe(m), "%s pings a crowd", match[0])
		case isRole && slices.Contains(allowed.Roles, id) && !slices.Contains(roles, id) && s.mayPing(id, m.Place):
			roles = append(roles, id)
		case id != 0 && !isRole && !slices.Contains(pinged, id) && (slices.Contains(allowed.Parse, "users") || slices.Contains(allowed.Users, id)):
			pinged = append(pinged, id)
		}
	}
	return pinged, roles
}
