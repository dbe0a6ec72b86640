package discordsim

import "slices"

// Portal is what the application's owner has set on the developer portal.
type Portal struct {
	// EndpointURL, if set, takes every interaction away from the gateway. The sim never calls it.
	EndpointURL          string
	PrivacyURL, TermsURL string
	// Activities, when switched on, brings an Entry Point command into being.
	Activities bool
	// AddAppOmitsBot is Default Install Settings that lack the bot scope, as a new application's do.
	AddAppOmitsBot    bool
	RequiresCodeGrant bool
	// Owner is someone who never plays, unless set.
	Owner User
	// Team, if it has members, owns the application, and Owner owns the team.
	Team []TeamMember
}

// TeamMember is one of the application's team.
type TeamMember struct {
	User User
	// Role is "admin", "developer" or "read_only".
	Role string
	// Invited members have yet to accept.
	Invited bool
}

const (
	flagEmbedded = 1 << 17

	strangerID ID = 1 << timeShift
	teamID     ID = 2 << timeShift
)

// SetPortal replaces the application's settings.
func (s *Sim) SetPortal(portal Portal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if portal.Owner.ID == 0 {
		portal.Owner = User{ID: strangerID, Name: "Owner"}
	}
	s.portal = portal
	switch exists := slices.ContainsFunc(s.commands[0], Command.isEntryPoint); {
	case portal.Activities && !exists:
		launch := Command{
			ID: s.clock.newID(), Type: entryPoint, Name: "launch", Description: "Launch an activity", Handler: discordLaunches,
			Contexts: []int{0, 1}, IntegrationTypes: []int{guildInstall},
		}
		if !s.options.NoUserInstall {
			launch.Contexts, launch.IntegrationTypes = []int{0, 1, 2}, []int{guildInstall, userInstall}
		}
		s.commands[0] = append(s.commands[0], launch)
	case !portal.Activities && exists:
		s.commands[0] = slices.DeleteFunc(s.commands[0], Command.isEntryPoint)
	}
}

type wireTeam struct {
	ID      ID               `json:"id"`
	OwnerID ID               `json:"owner_user_id"`
	Members []wireTeamMember `json:"members"`
}

type wireTeamMember struct {
	User  wireUser `json:"user"`
	Role  string   `json:"role"`
	State int      `json:"membership_state"`
}

// wireOwner gives, for a team, the stand-in user that Discord shows as the owner.
func (p Portal) wireOwner() (wireUser, *wireTeam) {
	if len(p.Team) == 0 {
		return p.Owner.wire(), nil
	}
	const accepted = 2
	team := &wireTeam{teamID, p.Owner.ID, []wireTeamMember{{p.Owner.wire(), "admin", accepted}}}
	for _, member := range p.Team {
		team.Members = append(team.Members, wireTeamMember{member.User.wire(), member.Role, accepted - when(member.Invited, 1)})
	}
	return wireUser{ID: teamID, Username: "team" + teamID.String(), Discriminator: "0000"}, team
}

type wireInstall struct {
	Params struct {
		Scopes      []string    `json:"scopes"`
		Permissions Permissions `json:"permissions,string"`
	} `json:"oauth2_install_params"`
}

func installWith(scopes ...string) (install wireInstall) {
	install.Params.Scopes = append(scopes, "applications.commands")
	return install
}

func (s *Sim) getApplication(*call) ([]byte, *refusal) {
	installs := map[int]wireInstall{guildInstall: installWith("bot")}
	if s.portal.AddAppOmitsBot {
		installs[guildInstall] = installWith()
	}
	if !s.options.NoUserInstall {
		installs[userInstall] = installWith()
	}
	owner, team := s.portal.wireOwner()
	var endpoint *string
	if s.portal.EndpointURL != "" {
		endpoint = &s.portal.EndpointURL
	}
	return mustJSON(struct {
		ID       ID                  `json:"id"`
		Name     string              `json:"name"`
		Bot      wireUser            `json:"bot"`
		Installs map[int]wireInstall `json:"integration_types_config"`
		Grant    bool                `json:"bot_require_code_grant"`
		Endpoint *string             `json:"interactions_endpoint_url"`
		Privacy  string              `json:"privacy_policy_url,omitempty"`
		Terms    string              `json:"terms_of_service_url,omitempty"`
		Owner    wireUser            `json:"owner"`
		Team     *wireTeam           `json:"team"`
		Flags    int                 `json:"flags"`
	}{
		s.bot.ID, s.bot.Name, s.bot.wire(), installs, s.portal.RequiresCodeGrant, endpoint, s.portal.PrivacyURL, s.portal.TermsURL,
		owner, team, when(s.portal.Activities, flagEmbedded),
	}), nil
}

func (s *Sim) checkApplication(c *call) *refusal {
	if c.PathValue("application_id") != s.bot.ID.String() {
		return refuse(NotTheApplication, "the application ID is wrong")
	}
	return nil
}
