package discordsim

import (
	"crypto/rand"
	"net/url"
	"slices"
	"strings"
	"time"
)

const (
	codeLife        = 10 * time.Minute
	accessTokenLife = 7 * 24 * time.Hour
)

// grant is what a code or an access token stands for.
type grant struct {
	user    User
	scopes  []string
	expires time.Time
}

// oauth is guarded by sim.mu, but for the secret, which never changes.
type oauth struct {
	secret        string
	codes, tokens map[string]grant
}

func newOAuth() oauth { return oauth{rand.Text(), map[string]grant{}, map[string]grant{}} }

// ClientSecret is the application's OAuth2 secret. Its client ID is the bot's ID.
func (s *Sim) ClientSecret() string { return s.oauth.secret }

// AuthorizationCode gives the code that a page gets when the user lets it know who they are. It works once.
func (s *Sim) AuthorizationCode(user User) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.issue(s.oauth.codes, grant{user: user, scopes: []string{"identify"}}, codeLife)
}

func (s *Sim) issue(into map[string]grant, g grant, life time.Duration) string {
	secret := rand.Text()
	g.expires = s.clock.now().Add(life)
	into[secret] = g
	return secret
}

func (s *Sim) lookUp(in map[string]grant, secret string) (grant, bool) {
	g, known := in[secret]
	return g, known && s.clock.now().Before(g.expires)
}

func oauthError(code Code, name, reason string) *refusal {
	return &refusal{code: code, field: name, reason: reason, oauth: true}
}

func (b *body) readForm(kind, text string) *refusal {
	var err error
	if b.form, err = url.ParseQuery(text); err != nil || kind != "application/x-www-form-urlencoded" {
		return oauthError(BadRequest, "invalid_request", "the body must be form-encoded")
	}
	return nil
}

func (s *Sim) exchangeCode(c *call) ([]byte, *refusal) {
	form := c.body.form
	id, secret, basic := c.BasicAuth()
	if !basic {
		id, secret = form.Get("client_id"), form.Get("client_secret")
	}
	if id != s.bot.ID.String() || secret != s.oauth.secret {
		// OAuth2 promises 401 only where the secret came in a header.
		code := BadRequest
		if basic {
			code = Unauthorized
		}
		return nil, oauthError(code, "invalid_client", "the client ID or secret is wrong")
	}
	var g grant
	switch form.Get("grant_type") {
	case "authorization_code":
		var valid bool
		g, valid = s.lookUp(s.oauth.codes, form.Get("code"))
		delete(s.oauth.codes, form.Get("code"))
		if !valid { // A code comes from a page, so a server cannot help passing a bad one on.
			return nil, oauthError(BadRequest, "invalid_grant", "the code is unknown, used or expired").excusedIf(true)
		}
	case "client_credentials":
		g = grant{user: s.portal.Owner, scopes: strings.Fields(form.Get("scope"))}
	default:
		return nil, oauthError(BadRequest, "unsupported_grant_type", "the grant_type is missing or not modelled")
	}
	return mustJSON(struct {
		Type        string  `json:"token_type"`
		AccessToken string  `json:"access_token"`
		ExpiresIn   float64 `json:"expires_in"`
		Scope       string  `json:"scope"`
	}{"Bearer", s.issue(s.oauth.tokens, g, accessTokenLife), accessTokenLife.Seconds(), strings.Join(g.scopes, " ")}), nil
}

// wireAuthorization describes an access token, to a server or to a frame.
type wireAuthorization struct {
	Application struct {
		ID          ID     `json:"id"`
		Name        string `json:"name"`
		Description string `json:"description"`
	} `json:"application"`
	Scopes  []string     `json:"scopes"`
	Expires time.Time    `json:"expires"`
	User    *wireProfile `json:"user,omitempty"`
}

func (s *Sim) wireAuthorization(g grant) wireAuthorization {
	w := wireAuthorization{Scopes: orEmpty(g.scopes), Expires: g.expires.UTC()}
	w.Application.ID, w.Application.Name = s.bot.ID, s.bot.Name
	if g.identifies() {
		w.User = &wireProfile{wireUser: g.user.wire()}
	}
	return w
}

type wireProfile struct {
	wireUser
	PublicFlags int `json:"public_flags"`
}

func (g grant) identifies() bool { return slices.Contains(g.scopes, "identify") }

func (s *Sim) getAuthorization(c *call) ([]byte, *refusal) {
	token, bearer := strings.CutPrefix(c.Header.Get("Authorization"), "Bearer ")
	g, valid := s.lookUp(s.oauth.tokens, token)
	if !bearer || !valid {
		return nil, refuse(Unauthorized, "the Bearer token is missing, unknown or expired").excusedIf(bearer)
	}
	return mustJSON(s.wireAuthorization(g)), nil
}
