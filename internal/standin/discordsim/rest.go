package discordsim

import (
	"net/http"
	"strconv"
	"strings"
)

// Route is a REST endpoint, spelt as in Discord's OpenAPI description.
type Route string

// The routes that the sim serves, under /api/v9 and /api/v10.
const (
	Respond          Route = "POST /interactions/{interaction_id}/{interaction_token}/callback"
	FollowUp         Route = "POST /webhooks/{webhook_id}/{webhook_token}"
	GetByToken       Route = "GET /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"
	EditByToken      Route = "PATCH /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"
	DeleteByToken    Route = "DELETE /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"
	PostInChannel    Route = "POST /channels/{channel_id}/messages"
	GetInChannel     Route = "GET /channels/{channel_id}/messages/{message_id}"
	EditInChannel    Route = "PATCH /channels/{channel_id}/messages/{message_id}"
	DeleteInChannel  Route = "DELETE /channels/{channel_id}/messages/{message_id}"
	OpenDM           Route = "POST /users/@me/channels"
	GetApplication   Route = "GET /applications/@me"
	PutCommands      Route = "PUT /applications/{application_id}/commands"
	PutGuildCommands Route = "PUT /applications/{application_id}/guilds/{guild_id}/commands"
	GetCommands      Route = "GET /applications/{application_id}/commands"
	GetGuildCommands Route = "GET /applications/{application_id}/guilds/{guild_id}/commands"
	EditCommand      Route = "PATCH /applications/{application_id}/commands/{command_id}"
	ListEmoji        Route = "GET /applications/{application_id}/emojis"
	CreateEmoji      Route = "POST /applications/{application_id}/emojis"
	GetInstance      Route = "GET /applications/{application_id}/activity-instances/{instance_id}"
	ListServers      Route = "GET /users/@me/guilds"
	GetServer        Route = "GET /guilds/{guild_id}"
	GetMember        Route = "GET /guilds/{guild_id}/members/{user_id}"
	AddMemberRole    Route = "PUT /guilds/{guild_id}/members/{user_id}/roles/{role_id}"
	RemoveMemberRole Route = "DELETE /guilds/{guild_id}/members/{user_id}/roles/{role_id}"
	ExchangeCode     Route = "POST /oauth2/token"
	GetAuthorization Route = "GET /oauth2/@me"
	GetGateway       Route = "GET /gateway"
	GetGatewayBot    Route = "GET /gateway/bot"
)

// byToken routes need no bot token, and are exempt from the global rate limit.
func (r Route) byToken() bool { return r == Respond || strings.Contains(string(r), " /webhooks/") }

// byOAuth routes have credentials of their own, and are also served with no version.
func (r Route) byOAuth() bool { return strings.Contains(string(r), " /oauth2/") }

// asBot routes count toward the bot's global rate limit.
func (r Route) asBot() bool { return !r.byToken() && !r.byOAuth() && r != Download }

// call is a request being served.
type call struct {
	*http.Request
	route   Route
	body    body
	request Request
	fault   Fault
	// exchange is the one whose token the request bears, or the DM text that it answers.
	exchange *Exchange
	// answers and finishes say what the request did for the exchange. Its waiters
	// hear only once the bot has been told, so that tests do not run ahead of it.
	answers, finishes bool
}

// endpoint runs under sim.mu, and gives a JSON body or nil for 204.
type endpoint func(*call) ([]byte, *refusal)

func (s *Sim) handler() http.Handler {
	mux := http.NewServeMux()
	for route, serve := range map[Route]endpoint{
		Respond: s.respond, FollowUp: s.followUp,
		GetByToken: s.getByToken, EditByToken: s.editByToken, DeleteByToken: s.deleteByToken,
		PostInChannel: s.postInChannel, OpenDM: s.openDM,
		GetInChannel: s.getInChannel, EditInChannel: s.editInChannel, DeleteInChannel: s.deleteInChannel,
		GetApplication: s.getApplication, PutCommands: s.putCommands, PutGuildCommands: s.putCommands,
		GetCommands: s.getCommands, GetGuildCommands: s.getCommands, EditCommand: s.editCommand,
		ListEmoji: s.listEmoji, CreateEmoji: s.createEmoji, GetInstance: s.getInstance,
		ListServers: s.listServers, ExchangeCode: s.exchangeCode, GetAuthorization: s.getAuthorization,
		GetServer: s.getServer, GetMember: s.getMember, AddMemberRole: s.setMemberRole, RemoveMemberRole: s.setMemberRole,
		GetGateway: s.getGateway, GetGatewayBot: s.getGatewayBot,
	} {
		prefixes := []string{" /api/v9", " /api/v10"}
		if route.byOAuth() {
			prefixes = append(prefixes, " /api")
		}
		for _, prefix := range prefixes {
			mux.HandleFunc(strings.Replace(string(route), " ", prefix, 1), func(w http.ResponseWriter, r *http.Request) {
				s.serve(w, &call{Request: r, route: route}, serve)
			})
		}
	}
	for _, path := range []string{gatewayPath, resumePath} {
		mux.HandleFunc("GET "+path, s.serveGateway)
		mux.HandleFunc("GET "+path+"/{$}", s.serveGateway)
	}
	mux.HandleFunc(string(Download), s.serveAttachment)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.violate(NotFound, r.Method+" "+r.URL.Path, "no such route")
		s.mu.Unlock()
		writeJSON(w, http.StatusNotFound, refuse(NotFound, "").answer())
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.enter() {
			defer s.running.Done()
			mux.ServeHTTP(w, r)
		}
	})
}

func (s *Sim) serve(w http.ResponseWriter, c *call, serve endpoint) {
	s.traffic.inFlight.Add(1)
	defer s.traffic.inFlight.Add(-1)
	refused, arrived := c.readBody(s.options.Light)
	if !arrived {
		return
	}
	fault := s.admit(c, w.Header())
	if !s.pause(fault.Travel, c.Context().Done()) {
		s.conclude(c, 0)
		return
	}
	c.fault = fault
	var status int
	var answer []byte
	if s.pause(fault.Delay, nil) && (!fault.fails() || fault.Applied) {
		status, answer = s.apply(c, serve, refused)
	}
	w.Header().Set("Date", s.Now().Format(http.TimeFormat))
	s.pause(fault.Return, c.Context().Done())
	if fault.fails() {
		status = s.fail(w, c, fault)
	} else if status != 0 {
		writeJSON(w, status, answer)
	}
	s.conclude(c, status)
}

func (s *Sim) apply(c *call, serve endpoint, refused *refusal) (status int, answer []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if denied := s.authorize(c); denied != nil {
		refused = denied
	}
	if refused == nil && c.fault.Reject != 0 && c.route != Respond { // A callback must be in time first.
		refused = c.fault.rejection()
	}
	if refused == nil {
		answer, refused = serve(c)
	}
	if refused != nil {
		if !refused.excused {
			s.violate(refused.code, string(c.route), "%s", refused)
		}
		return refused.code.status(), refused.answer()
	}
	s.keepForSchema(c)
	if answer == nil {
		return http.StatusNoContent, nil
	}
	return http.StatusOK, answer
}

func (s *Sim) authorize(c *call) *refusal {
	if !strings.HasPrefix(c.UserAgent(), "DiscordBot (") {
		return refuse(Blocked, "the User-Agent %q is not a bot's", c.UserAgent())
	}
	if c.route.asBot() && c.route != GetGateway && c.Header.Get("Authorization") != "Bot "+s.token {
		return refuse(Unauthorized, "the bot token is missing or wrong")
	}
	return nil
}

func writeJSON(w http.ResponseWriter, status int, body []byte) {
	if body != nil {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	}
	w.WriteHeader(status)
	// A client that has hung up needs no answer.
	_, _ = w.Write(body)
	_ = http.NewResponseController(w).Flush()
}
